n = int(input())
pts = [tuple(map(int, input().split())) for _ in range(n)]
best = 1
for i, (ax, ay) in enumerate(pts):
    for bx, by in pts[:i]:
        best = max(best, sum((bx - ax) * (y - ay) == (by - ay) * (x - ax) for x, y in pts))
print(best)
