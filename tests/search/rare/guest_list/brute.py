n, q = map(int, input().split())
places = {}
for place in range(1, n + 1):
    places.setdefault(input(), place)
print(*(places.get(input(), 0) for _ in range(q)))
