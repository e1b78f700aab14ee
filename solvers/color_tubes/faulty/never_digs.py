# hardcase: expect WA
"""Tops up tubes of one colour from the tops of mixed tubes, for as long as it can.

Mistake: it never lifts a ball merely to reach the one below, and takes being stuck for being done.
Exposed by: nearly any input with a buried ball.
"""

n = int(input())
tubes = [[ball for ball in map(int, input().split()) if ball] for _ in range(n + 1)]
moves: list[str] = []
while True:
    homes = [tube for tube, balls in enumerate(tubes) if len(balls) < 3 and len(set(balls)) < 2]
    options = (
        (source, home)
        for home in homes
        for source, balls in enumerate(tubes)
        if balls and tubes[home][:1] in ([], balls[-1:])
        if len(set(balls)) > 1 or (len(balls), source) < (len(tubes[home]), home)
    )
    if (option := next(options, None)) is None:
        break
    source, home = option
    tubes[home].append(tubes[source].pop())
    moves.append(f"{source + 1} {home + 1}")
print("\n".join([str(len(moves)), *moves]))
