# hardcase: expect TLE
"""Keeps one tube empty, and gathers into it what lies on colour 1, then on colour 2, and so on.

Mistake: after every move it checks whether all tubes are sorted. That stops at the first mixed
tube, which is early only while the sorted ones are scattered.
Exposed by: a large input whose colours are laid out in order, so that it is sorted from the front.
"""

import sys
from collections import Counter

n = int(input())
tubes = [[ball for ball in map(int, input().split()) if ball] for _ in range(n + 1)]
moves: list[str] = []


def stop_if_sorted() -> None:
    if all(count == 3 for balls in tubes for count in Counter(balls).values()):
        print("\n".join([str(len(moves)), *moves]))
        sys.exit()


def move(source: int, target: int) -> None:
    tubes[target].append(tubes[source].pop())
    moves.append(f"{source + 1} {target + 1}")
    stop_if_sorted()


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


stop_if_sorted()
spare = empty_one(list(range(n + 1)))
for colour in range(1, n + 1):
    while len(set(tubes[tube := find(colour)])) > 1:
        spare = gather(tube, spare)
