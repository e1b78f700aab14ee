from math import gcd

for _ in range(int(input())):
    n = int(input())
    a = list(map(int, input().split()))
    print(sum(gcd(a[i], a[j]) == 1 for i in range(n) for j in range(i)))
