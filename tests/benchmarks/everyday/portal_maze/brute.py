h, w = map(int, input().split())
g = [input() for _ in range(h)]
cells = [(i, j) for i in range(h) for j in range(w) if g[i][j] != "#"]
reached = {(i, j) for i, j in cells if g[i][j] == "S"}
for moves in range(h * w):
    if any(g[i][j] == "G" for i, j in reached):
        print(moves)
        break
    reached = {
        (x, y)
        for x, y in cells
        for i, j in reached
        if abs(x - i) + abs(y - j) <= 1 or (g[i][j] in "abc" and g[i][j] == g[x][y])
    }
else:
    print(-1)
