# The width is not in the input: it is chosen when generating, and read off the first string.
let width: 1..20
line n: 1..1000
repeat n { line s: /[0-9]{width}/ }
