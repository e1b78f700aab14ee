# hardcase: expect RE
"""Gathers one colour after another into an empty tube, taking tubes that share colours together.

Mistake: it orders the tubes by a recursive search, with a limit just enough for random input.
Exposed by: n above 925, with tubes that form one long chain.
"""

import sys

sys.setrecursionlimit(1850)
n = int(input())
tubes = [[ball for ball in map(int, input().split()) if ball] for _ in range(n + 1)]
moves: list[str] = []
order: dict[int, None] = {}
holders: list[list[int]] = [[] for _ in tubes]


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
    second = find(colour, home, first)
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


def visit_tube(tube: int) -> None:
    order[tube] = None
    for colour in tubes[tube]:
        visit_colour(colour)


def visit_colour(colour: int) -> None:
    for tube in holders[colour]:
        if tube not in order:
            visit_tube(tube)


spare = empty_one(list(range(n + 1)))
for tube, balls in enumerate(tubes):
    for colour in balls:
        holders[colour].append(tube)
for tube in range(n + 1):
    if tube not in order:
        visit_tube(tube)
for tube in order:
    while len(set(tubes[tube])) > 1:
        spare = gather(tube, spare)
print("\n".join([str(len(moves)), *moves]))
