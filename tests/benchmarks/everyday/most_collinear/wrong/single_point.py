# With a single point there are no pairs, and max() of nothing raises.
from collections import Counter
from math import gcd

n = int(input())
pts = sorted(tuple(map(int, input().split())) for _ in range(n))
counts = []
for i in range(1, n):
    a, b = pts[i]
    lines = Counter()
    for x, y in pts[:i]:
        g = gcd(a - x, b - y)
        lines[(a - x) // g, (b - y) // g] += 1
    counts.append(max(lines.values()))
print(max(counts) + 1)
