n, k = map(int, input().split())
a = list(map(int, input().split()))
seconds = 0
while sum(seconds // x for x in a) < k:
    seconds += 1
print(seconds)
