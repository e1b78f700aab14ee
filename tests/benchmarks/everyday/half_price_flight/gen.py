import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(2, 6)
m = random.randint(1, 10)
print(n, m)
for _ in range(m):
    u, v = random.sample(range(1, n + 1), 2)
    print(u, v, random.randint(1, 20))
