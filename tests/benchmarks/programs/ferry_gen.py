"""Small inputs of ../package, for the shell loop. The hunt has to do without."""

import random
import sys

random.seed(int(sys.argv[1]))
n, capacity = random.randint(1, 12), random.randint(1, 100)
print(n, capacity)
print(*(random.randint(1, capacity) for _ in range(n)))
