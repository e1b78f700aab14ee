from itertools import combinations

for _ in range(int(input())):
    n, m = map(int, input().split())
    segs = [tuple(map(int, input().split())) for _ in range(n)]
    good = [
        k
        for k in range(1, n + 1)
        for pick in combinations(segs, k)
        if all(any(a <= x <= b for a, b in pick) for x in range(1, m + 1))
    ]
    print(min(good, default=-1))
