import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(2, 7)
pairs = [(u, v) for u in range(1, n + 1) for v in range(u + 1, n + 1)]
edges = random.sample(pairs, random.randint(0, len(pairs)))
print(n, len(edges))
for u, v in edges:
    print(u, v)
