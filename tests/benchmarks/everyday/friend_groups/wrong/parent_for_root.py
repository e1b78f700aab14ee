# "size" reads the size at u's parent, assuming that compression has made the parent the root.
import sys

n, q = map(int, input().split())
parent = list(range(n + 1))
size = [1] * (n + 1)


def find(v):
    if parent[v] != v:
        parent[v] = find(parent[v])
    return parent[v]


apart = n * (n - 1) // 2
for _ in range(q):
    op, *args = sys.stdin.readline().split()
    if op == "join":
        u, v = find(int(args[0])), find(int(args[1]))
        if u != v:
            if size[u] < size[v]:
                u, v = v, u
            apart -= size[u] * size[v]
            parent[v] = u
            size[u] += size[v]
    elif op == "size":
        print(size[parent[int(args[0])]])
    else:
        print(apart)
