# The prefix is recorded before the look-up, so empty subarrays count when k is 0.
from collections import Counter

for _ in range(int(input())):
    n, k = map(int, input().split())
    seen = Counter([0])
    total = ans = 0
    for x in map(int, input().split()):
        total += x
        seen[total] += 1
        ans += seen[total - k]
    print(ans)
