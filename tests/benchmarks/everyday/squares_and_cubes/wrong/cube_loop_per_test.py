# Every test walks through all the cubes up to r: up to 10^6 steps, t times.
from math import isqrt


def count(n):
    res = isqrt(n)
    x = 1
    while x * x * x <= n:
        if isqrt(x) ** 2 != x:
            res += 1
        x += 1
    return res


for _ in range(int(input())):
    lo, hi = map(int, input().split())
    print(count(hi) - count(lo - 1))
