n, a = int(input()), input().split()
stretches = (a[i:j] for i in range(n) for j in range(i + 2, n + 1))
print(max((len(s) for s in stretches if s[0] != s[1] and s[2:] == s[:-2]), default=1))
