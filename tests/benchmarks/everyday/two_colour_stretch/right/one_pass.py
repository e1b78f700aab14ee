n, a = int(input()), input().split()
best = length = 1
for i in range(1, n):
    if a[i] == a[i - 1]:
        length = 1
    elif i > 1 and a[i] == a[i - 2]:
        length += 1
    else:
        length = 2
    best = max(best, length)
print(best)
