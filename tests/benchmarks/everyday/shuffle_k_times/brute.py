n, k = map(int, input().split())
p = list(map(int, input().split()))
seat = list(range(1, n + 1))
for _ in range(k):
    seat = [p[s - 1] for s in seat]
print(*seat)
