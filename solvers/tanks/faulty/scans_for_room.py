# hardcase: expect TLE
"""Drives each tank toward the line of its rank until it is blocked, and tries again later.

Mistake: it looks through the list of all tanks before every step, so it takes O(nk).
Exposed by: a few hundred tanks in one corner, where k is 30 times that of a random board.
"""

n = int(input())
tanks = [list(map(int, input().split())) for _ in range(n)]
moves = []
for axis, (back, forth) in enumerate([("U", "D"), ("L", "R")]):
    ranked = sorted((tank[axis], index) for index, tank in enumerate(tanks))
    trips = [(index, goal) for goal, (_, index) in enumerate(ranked, 1)]
    while trips := [(index, goal) for index, goal in trips if tanks[index][axis] != goal]:
        for index, goal in trips:
            step = 1 if goal > tanks[index][axis] else -1
            while tanks[index][axis] != goal:
                ahead = tanks[index].copy()
                ahead[axis] += step
                if tanks.count(ahead):
                    break
                tanks[index] = ahead
                moves.append(f"{index + 1} {forth if step > 0 else back}")
print("\n".join([str(len(moves)), *moves]))
