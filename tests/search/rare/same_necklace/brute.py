_, a, b = input(), input(), input()
print("YES" if f" {b} " in f" {a} {a} " else "NO")
