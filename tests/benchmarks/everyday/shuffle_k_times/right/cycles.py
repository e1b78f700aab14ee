n, k = map(int, input().split())
p = [0, *map(int, input().split())]
seat = [0] * (n + 1)
for start in range(1, n + 1):
    if seat[start]:
        continue
    cycle = [start]
    while p[cycle[-1]] != start:
        cycle.append(p[cycle[-1]])
    for i, v in enumerate(cycle):
        seat[v] = cycle[(i + k) % len(cycle)]
print(" ".join(map(str, seat[1:])))
