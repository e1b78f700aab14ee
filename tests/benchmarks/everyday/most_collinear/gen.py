import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(2, 8)
pts = set()
while len(pts) < n:
    pts.add((random.randint(-5, 5), random.randint(-5, 5)))
print(n)
for x, y in pts:
    print(x, y)
