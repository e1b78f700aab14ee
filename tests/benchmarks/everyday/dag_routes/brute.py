n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]


def walk(x):
    if x == n:
        return 1
    return sum(walk(v) for u, v in edges if u == x)


print(walk(1) % 998244353)
