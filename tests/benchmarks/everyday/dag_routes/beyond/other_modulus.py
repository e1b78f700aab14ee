# The modulus is the template's 10^9 + 7 instead of 998244353.
import sys

MOD = 10**9 + 7
n, m = map(int, input().split())
adj = [[] for _ in range(n + 1)]
indeg = [0] * (n + 1)
for _ in range(m):
    u, v = map(int, sys.stdin.readline().split())
    adj[u].append(v)
    indeg[v] += 1
ways = [0] * (n + 1)
ways[1] = 1
ready = [v for v in range(1, n + 1) if indeg[v] == 0]
while ready:
    u = ready.pop()
    for v in adj[u]:
        ways[v] = (ways[v] + ways[u]) % MOD
        indeg[v] -= 1
        if indeg[v] == 0:
            ready.append(v)
print(ways[n])
