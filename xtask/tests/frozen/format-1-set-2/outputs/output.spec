line k: 1..2*n
score k / jury(k)
