s, t = input(), input()
print(sum(s.startswith(t, at) for at in range(len(s))))
