n, m = map(int, input().split())
roads = [tuple(map(int, input().split())) for _ in range(m)]
distance, before = {1: 0}, None
while distance != before:
    before = dict(distance)
    for u, v, w in roads:
        if u in distance and (v not in distance or distance[u] + w < distance[v]):
            distance[v] = distance[u] + w
print(distance.get(n, -1))
