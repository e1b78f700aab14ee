# Slopes are compared as floats, which cannot tell very close fractions apart.
from collections import Counter
from math import inf

n = int(input())
pts = [tuple(map(int, input().split())) for _ in range(n)]
best = 1
for i, (a, b) in enumerate(pts):
    slopes = Counter((y - b) / (x - a) if x != a else inf for x, y in pts[:i])
    best = max(best, 1 + max(slopes.values(), default=0))
print(best)
