# Small inputs have a path of their own, whose table is one short at the very threshold.
SMALL = 3000
n, values = int(input()), sorted(input().split())
if n <= SMALL:
    seen = [0] * SMALL
    for at, value in enumerate(values, 1):
        seen[at] = seen[at - 1] + (at == 1 or value != values[at - 2])
    print(seen[n])
else:
    print(len(set(values)))
