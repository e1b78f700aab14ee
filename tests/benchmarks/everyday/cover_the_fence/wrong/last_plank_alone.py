# The loop stops when the first unpainted plank is m, so that plank may stay unpainted.
import sys

for _ in range(int(sys.stdin.readline())):
    n, m = map(int, sys.stdin.readline().split())
    segs = sorted(tuple(map(int, sys.stdin.readline().split())) for _ in range(n))
    first, used, i = 1, 0, 0
    while True:
        best = 0
        while i < n and segs[i][0] <= first:
            best = max(best, segs[i][1])
            i += 1
        if best < first:
            used = -1
            break
        first = best + 1
        used += 1
        if first >= m:
            break
    print(used)
