# It reads like the output, and may use the input's names. The checker follows from it.
line k: 1..n
line box[n]: 1..k
require sum(weight by box) <= capacity else "box {box} is too full"
score jury(k) / k
