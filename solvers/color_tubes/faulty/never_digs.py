# hardcase: expect WA
"""Tops up tubes of one colour from the tops of mixed tubes, for as long as it can.

Mistake: it never lifts a ball merely to reach the one below, and takes being stuck for being done.
Exposed by: nearly any input with a buried ball.
"""

n = int(input())
tubes = [[ball for ball in map(int, input().split()) if ball] for _ in range(n + 1)]
moves: list[str] = []
tops = [balls[-1] if balls else 0 for balls in tubes]  # 0 where there is nothing to take
homes = [tube for tube, balls in enumerate(tubes) if len(set(balls)) < 2]
homes.sort(key=lambda tube: -len(tubes[tube]))
for home in homes:
    tops[home] = 0
    while len(tubes[home]) < 3:
        colour = tubes[home][0] if tubes[home] else max(tops)
        if not colour or colour not in tops:
            break
        source = tops.index(colour)
        tubes[home].append(tubes[source].pop())
        moves.append(f"{source + 1} {home + 1}")
        tops[source] = tubes[source][-1] if tubes[source] else 0
        if len(set(tubes[source])) < 2:
            homes.append(source)
print("\n".join([str(len(moves)), *moves]))
