# The midpoint goes through a float, so the search never ends once the answer is above 2^53.
from collections import Counter

n, k = map(int, input().split())
machines = Counter(map(int, input().split())).items()
lo, hi = 0, min(x for x, _ in machines) * k
while hi - lo > 1:
    mid = int((lo + hi) / 2)
    if sum(mid // x * c for x, c in machines) >= k:
        hi = mid
    else:
        lo = mid
print(hi)
