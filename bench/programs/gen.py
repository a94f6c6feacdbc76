"""A domino board of at most 5 by 5, from a seed."""

import random
import sys

random.seed(int(sys.argv[1]))
n: int = random.randint(1, 5)
m: int = random.randint(1, 5)
print(n, m)
for _ in range(n):
    print(*random.choices(["00", "01", "10", "11"], k=m))
