n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
INF = 10**30
best = INF
for cheap in range(m):
    d = [INF] * (n + 1)
    d[1] = 0
    for _ in range(n):
        for i, (u, v, w) in enumerate(edges):
            d[v] = min(d[v], d[u] + (w // 2 if i == cheap else w))
    best = min(best, d[n])
print(best if best < INF else -1)
