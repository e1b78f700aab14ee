# hardcase: expect WA
"""Sends the i-th tank from the top to row i, and the i-th from the left to column i.

Mistake: the count is minimal, but a tank drives into one that has yet to get out of its way.
Exposed by: two tanks of one column that both go down.
"""

n = int(input())
tanks = [tuple(map(int, input().split())) for _ in range(n)]
moves = []
for axis, (back, forth) in enumerate([("U", "D"), ("L", "R")]):
    ranked = sorted((tank[axis], number) for number, tank in enumerate(tanks, 1))
    for goal, (line, number) in enumerate(ranked, 1):
        moves += [f"{number} {forth if goal > line else back}"] * abs(goal - line)
print("\n".join([str(len(moves)), *moves]))
