import random
import sys

random.seed(int(sys.argv[1]))
t = random.randint(1, 3)
print(t)
for _ in range(t):
    n = random.randint(1, 7)
    m = random.randint(1, 10)
    print(n, m)
    for _ in range(n):
        print(*sorted([random.randint(1, m), random.randint(1, m)]))
