# hardcase: expect RE
"""In round d, every tank that is at least d lines from its goal takes a step, the front one first.

Mistake: it takes the longest trip to count the rounds, and there may be no trip at all.
Exposed by: a board that is solved already.
"""

n = int(input())
tanks = [tuple(map(int, input().split())) for _ in range(n)]
phases = []
for axis, (back, forth) in enumerate([("U", "D"), ("L", "R")]):
    ranked = sorted((tank[axis], number) for number, tank in enumerate(tanks, 1))
    trips = [(number, goal - line) for goal, (line, number) in enumerate(ranked, 1)]
    phases.append([(f"{number} {back}", -steps) for number, steps in trips if steps < 0])
    phases.append([(f"{number} {forth}", steps) for number, steps in trips[::-1] if steps > 0])
rounds = max(steps for phase in phases for _, steps in phase)
moves = [move for phase in phases for d in range(rounds) for move, steps in phase if steps > d]
print("\n".join([str(len(moves)), *moves]))
