# It reads like the output, and may use the input's names. The checker follows from it.
impossible "-1"                          # right only where the jury says so too
line i: 1..n, j: 1..n
require i != j else "place {i} is given twice"
require a[i] + a[j] == x
