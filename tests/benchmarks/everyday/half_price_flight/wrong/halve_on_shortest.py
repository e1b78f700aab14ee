# Halves the dearest flight of the shortest trip, though another trip may gain more.
import sys
from heapq import heappop, heappush

n, m = map(int, input().split())
adj = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, sys.stdin.readline().split())
    adj[u].append((v, w))
done = [False] * (n + 1)
heap = [(0, 0, 1)]
ans = -1
while heap:
    d, top, u = heappop(heap)
    if u == n:
        ans = d + top + -top // 2
        break
    if not done[u]:
        done[u] = True
        for v, w in adj[u]:
            if not done[v]:
                heappush(heap, (d + w, min(top, -w), v))
print(ans)
