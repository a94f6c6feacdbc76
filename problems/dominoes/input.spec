line n: 1..1000, m: 1..1000
repeat n { line row[m]: /[01]{2}/ }
