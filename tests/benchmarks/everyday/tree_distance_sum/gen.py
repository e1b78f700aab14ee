import random
import sys

random.seed(int(sys.argv[1]))
t = random.randint(1, 3)
print(t)
for _ in range(t):
    n = random.randint(1, 8)
    print(n)
    for v in range(2, n + 1):
        print(random.randint(1, v - 1), v, random.randint(1, 10))
