# The end of a cycle is found with `in` on a list: quadratic in the cycle's length.
n, k = map(int, input().split())
p = [0, *map(int, input().split())]
seat = [0] * (n + 1)
for start in range(1, n + 1):
    if seat[start]:
        continue
    cycle = []
    v = start
    while v not in cycle:
        cycle.append(v)
        v = p[v]
    for i, v in enumerate(cycle):
        seat[v] = cycle[(i + k) % len(cycle)]
print(*seat[1:])
