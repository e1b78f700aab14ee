import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 6)
print(n, random.randint(1, 30))
print(*[random.randint(1, 10) for _ in range(n)])
