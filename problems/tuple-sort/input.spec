line n: 1..10^6, m: 1..10
repeat n { line x[m]: 1..9 }
