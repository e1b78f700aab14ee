n, q = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(q):
    p, k = map(int, input().split())
    print(sum(a[max(0, p - k) : p]))
