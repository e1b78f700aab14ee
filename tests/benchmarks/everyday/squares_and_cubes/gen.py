import random
import sys

random.seed(int(sys.argv[1]))
t = random.randint(1, 5)
print(t)
for _ in range(t):
    lo = random.randint(1, 1000)
    print(lo, random.randint(lo, 1000))
