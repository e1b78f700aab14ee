for _ in range(int(input())):
    lo, hi = map(int, input().split())
    found = set()
    x = 1
    while x * x <= hi:
        for y in (x**2, x**3):
            if lo <= y <= hi:
                found.add(y)
        x += 1
    print(len(found))
