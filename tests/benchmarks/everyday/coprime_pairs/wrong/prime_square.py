# Trial division stops at p * p >= x, so a remaining square of a prime is taken for a prime.
from collections import Counter
from functools import cache

PRIMES = [p for p in range(2, 1010) if all(p % d for d in range(2, p))]


@cache
def divisors(x):
    res = [1]
    for p in PRIMES:
        if p * p >= x:
            break
        if x % p == 0:
            res += [-d * p for d in res]
            while x % p == 0:
                x //= p
    if x > 1:
        res += [-d * x for d in res]
    return res


for _ in range(int(input())):
    input()
    cnt = Counter()
    for x in map(int, input().split()):
        cnt.update(divisors(x))
    print(sum(c * (c - 1) // 2 * (1 if d > 0 else -1) for d, c in cnt.items()))
