import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 8)
q = random.randint(1, 10)
print(n, q)
print(*[random.randint(-10, 10) for _ in range(n)])
for _ in range(q):
    kind = random.randint(1, 3)
    lo = random.randint(1, n)
    hi = random.randint(lo, n)
    if kind == 3:
        print(kind, lo, hi)
    else:
        print(kind, lo, hi, random.randint(-10, 10))
