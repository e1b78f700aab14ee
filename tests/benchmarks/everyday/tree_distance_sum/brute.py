for _ in range(int(input())):
    n = int(input())
    d = [[0 if i == j else 10**30 for j in range(n)] for i in range(n)]
    for _ in range(n - 1):
        u, v, w = map(int, input().split())
        d[u - 1][v - 1] = d[v - 1][u - 1] = w
    for k in range(n):
        for i in range(n):
            for j in range(n):
                d[i][j] = min(d[i][j], d[i][k] + d[k][j])
    print(sum(d[i][j] for i in range(n) for j in range(i)) % (10**9 + 7))
