n, q = map(int, input().split())
a = [0, *map(int, input().split())]
for _ in range(q):
    kind, lo, hi, *rest = map(int, input().split())
    if kind == 3:
        print(max(a[lo : hi + 1]))
    else:
        for i in range(lo, hi + 1):
            a[i] = a[i] + rest[0] if kind == 1 else rest[0]
