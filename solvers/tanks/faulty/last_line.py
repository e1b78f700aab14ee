# hardcase: expect RE
"""Ranks the tanks by a bucket sort, and drives each to the line of its rank.

Mistake: there are 500 buckets, for lines that count from 1.
Exposed by: n = 500, with a tank in the last row or column.
"""

MAX_N = 500

n = int(input())
tanks = [tuple(map(int, input().split())) for _ in range(n)]
moves = []
for axis, (back, forth) in enumerate([("U", "D"), ("L", "R")]):
    buckets: list[list[int]] = [[] for _ in range(MAX_N)]
    for number, tank in enumerate(tanks, 1):
        buckets[tank[axis]].append(number)
    ranked = [(line, number) for line, bucket in enumerate(buckets) for number in bucket]
    for goal in range(1, n + 1):
        line, number = ranked[goal - 1]
        moves += [f"{number} {back}"] * (line - goal)
    for goal in range(n, 0, -1):
        line, number = ranked[goal - 1]
        moves += [f"{number} {forth}"] * (goal - line)
print("\n".join([str(len(moves)), *moves]))
