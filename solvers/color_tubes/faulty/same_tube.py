# hardcase: expect WA
"""Keeps one tube empty, and gathers one colour after another into it.

Mistake: it forgets that the second ball of a colour may lie in the tube of the first.
Exposed by: a tube with two balls of one colour.
"""

n = int(input())
tubes = [[ball for ball in map(int, input().split()) if ball] for _ in range(n + 1)]
moves: list[str] = []


def move(source: int, target: int) -> None:
    tubes[target].append(tubes[source].pop())
    moves.append(f"{source + 1} {target + 1}")


def find(colour: int, *skipped: int) -> int:
    return next(tube for tube in range(n + 1) if colour in tubes[tube] and tube not in skipped)


def empty_one(among: list[int]) -> int:
    spare = min(among, key=lambda tube: len(tubes[tube]))
    for tube in among:
        while tube != spare and len(tubes[tube]) < 3:
            move(spare, tube)
    return spare


def gather(first: int, home: int) -> int:
    colour = tubes[first][-1]
    move(first, home)
    second = find(colour, home)
    covers = tubes[second][::-1].index(colour)
    for source, target in [(second, home)] * covers + [(second, first)] + [(home, second)] * covers:
        move(source, target)
    move(first, home)
    third = find(colour, home)
    for hole in first, second:
        if hole != third and tubes[third][-1] != colour:
            move(third, hole)
    move(third, home)
    return empty_one([first, second, third])


spare = empty_one(list(range(n + 1)))
for tube in range(n + 1):
    while len(set(tubes[tube])) > 1:
        spare = gather(tube, spare)
print("\n".join([str(len(moves)), *moves]))
