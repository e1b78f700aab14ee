# Lists with different values are told apart at once. For the others it builds every rotation.
n, a, b = int(input()), input().split(), input().split()
if sorted(a) != sorted(b):
    print("NO")
else:
    print("YES" if any(a[at:] + a[:at] == b for at in range(n)) else "NO")
