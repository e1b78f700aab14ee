# Relies on IndexError at the borders, but the index -1 wraps round to the other side.
from collections import deque

h, w = map(int, input().split())
g = [list(input()) for _ in range(h)]
where = {c: [] for c in "abcSG"}
for i, row in enumerate(g):
    for j, c in enumerate(row):
        if c in where:
            where[c].append((i, j))
i, j = where.pop("S")[0]
g[i][j] = "#"
todo = deque([(i, j, "S", 0)])
ans = -1
while todo:
    i, j, c, d = todo.popleft()
    if c == "G":
        ans = d
        break
    for x, y in [(i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1), *where.pop(c, [])]:
        try:
            cell = g[x][y]
        except IndexError:
            continue
        if cell != "#":
            g[x][y] = "#"
            todo.append((x, y, cell, d + 1))
print(ans)
