repeat n { line got[m]: /[01]{2}/ }
let had[i in 1..n*m] = count(row[i], "1")
let has[i in 1..n*m] = count(got[i], "1")
require sort(has) == sort(had) else "these are not the input's dominoes"
let load[j in 1..m, h in 1..2] = count(i in 1..n, got[i, j][h] == "1")
require load <= (sum(had) + 2*m - 1) / (2*m) else "column {2*j + h - 2} has sum {load}"
