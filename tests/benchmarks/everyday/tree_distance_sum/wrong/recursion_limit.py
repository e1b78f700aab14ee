# The recursive DFS runs into Python's default recursion limit on a deep tree.
import sys


def dfs(adj, u, parent):
    size, total = 1, 0
    for v, w in adj[u]:
        if v != parent:
            s, below = dfs(adj, v, u)
            size += s
            total += below + s * (len(adj) - s) * w
    return size, total


for _ in range(int(sys.stdin.readline())):
    n = int(sys.stdin.readline())
    adj = [[] for _ in range(n)]
    for _ in range(n - 1):
        u, v, w = map(int, sys.stdin.readline().split())
        adj[u - 1].append((v - 1, w))
        adj[v - 1].append((u - 1, w))
    print(dfs(adj, 0, -1)[1] % (10**9 + 7))
