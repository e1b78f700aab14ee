from math import isqrt


def icbrt(n):
    x = round(n ** (1 / 3))
    while x**3 > n:
        x -= 1
    while (x + 1) ** 3 <= n:
        x += 1
    return x


def count(n):
    return isqrt(n) + icbrt(n) - icbrt(isqrt(n))


for _ in range(int(input())):
    lo, hi = map(int, input().split())
    print(count(hi) - count(lo - 1))
