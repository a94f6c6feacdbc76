"""gen N SEED: N negative numbers. The same arguments must always give the same bytes."""

import random
import sys

n: int = int(sys.argv[1])
random.seed(int(sys.argv[2]))
print(n)
print(*(-1 - int(random.random() * 1000) for _ in range(n)))
