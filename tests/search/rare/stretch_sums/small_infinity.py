"""Its "infinity" is below the greatest sum."""

import sys
from itertools import accumulate

numbers = map(int, sys.stdin.read().split())
n, q = next(numbers), next(numbers)
sums = [0, *accumulate(next(numbers) for _ in range(n))]
for p, k in zip(numbers, numbers, strict=True):
    print(min(5 * 10**13, sums[p] - sums[max(0, p - k)]))
