"""Color Tubes: finish one colour at a time, each in the fewest moves, and choose them with care.

To one colour, a tube has a *shape* such as "xcx": its balls from the bottom up, c for this colour
and x for any other. The *scene* of a colour is the shapes of the tubes that hold it or have room.
There are three of its balls and three free places, so there are just 133 scenes, whatever n is.

Bound: a search back from "ccc" reaches all 133, the farthest in 9 moves. It never takes a ball from
an "xxx", so a finished colour stays finished. Hence at most 9n moves.

Choice: a few promising colours, and a few of the shortest ways to finish each, are scored by their
moves plus the change in an estimate of the work that is left. That makes the balls which are in the
way land where they are of use. O(n), with the same effort on every run.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import islice, product
from typing import NamedTuple

Tube = tuple[int, ...]
Move = tuple[int, int]
Shapes = tuple[str, ...]

COLOURS_TRIED = 3
PLANS_TRIED = 5

# The estimate, in moves. Its terms were fitted together on random inputs, half of them with each
# tube sorted, and mean little alone. They bear on the length of the answer and on nothing else.
WORK_OF_COLOUR = 3.9
WORK_WITH_NO_BOTTOM_BALL = 1.55
WORK_OF_SHAPE = {"c": 1.5, "xc": 0.7, "cx": 0.4, "xcx": 0.5, "cxx": 0.1, "xcc": -0.25, "ccx": -0.85}
WORK_OF_ROOMY_TUBES = {1: 0.3, 2: -0.6, 3: 0.0}

# A set of shapes is coded as a sum, with a base 4 digit that counts each shape.
SHAPES = ["".join(balls) for height in range(4) for balls in product("xc", repeat=height)]
CODE = {shape: 4**digit for digit, shape in enumerate(SHAPES)} | {"xxx": 0}
FINISHED = CODE["ccc"]


class Plan(NamedTuple):
    """A way to finish a colour. Tubes and balls are numbered from 0 within its scene."""

    moves: tuple[Move, ...]
    tubes: tuple[Tube, ...]
    cost: float


def encode(shapes: Iterable[str]) -> int:
    return sum(map(CODE.__getitem__, shapes))


def moved(shapes: Shapes, source: int, target: int) -> Shapes:
    after = list(shapes)
    after[source], after[target] = shapes[source][:-1], shapes[target] + shapes[source][-1]
    return tuple(after)


def moves_of(shapes: Shapes) -> list[Move]:
    targets = [target for target, shape in enumerate(shapes) if len(shape) < 3]
    return [(u, v) for u, shape in enumerate(shapes) if shape for v in targets if u != v]


def measure_scenes() -> dict[int, int]:
    """The fewest moves that finish the colour, by the code of its scene."""
    queue: list[Shapes] = [("ccc", ""), ("ccc", "x", "xx"), ("ccc", "xx", "xx", "xx")]
    distances = {encode(scene): 0 for scene in queue}
    for scene in queue:
        distance, shapes = distances[encode(scene)], (*scene, "xxx")
        for source, target in moves_of(shapes):  # Each undoes a move from target to source.
            before = moved(shapes, source, target)
            if before[target] != "xxx" and (code := encode(before)) not in distances:
                distances[code] = distance + 1
                queue.append(tuple(shape for shape in before if shape != "xxx"))
    return distances


DISTANCE = measure_scenes()


@cache
def best_moves(shapes: Shapes) -> list[tuple[Move, Shapes]]:
    nearer = DISTANCE[encode(shapes)] - 1
    steps = [((u, v), moved(shapes, u, v)) for u, v in moves_of(shapes) if shapes[u] != "xxx"]
    return [(move, after) for move, after in steps if DISTANCE[encode(after)] == nearer]


@cache
def plans(scene: Shapes) -> list[Plan]:
    """Some of the shortest ways to finish the colour, which leave the other balls differently."""
    balls = "".join(scene)
    # The colour's own balls share a number, since it does not matter which of them goes where.
    numbers = (balls.index("c") if ball == "c" else at for at, ball in enumerate(balls))
    start = tuple(tuple(islice(numbers, len(shape))) for shape in scene)
    layer: dict[tuple[Tube, ...], tuple[Shapes, tuple[Move, ...]]] = {start: (scene, ())}
    for _ in range(DISTANCE[encode(scene)]):
        reached = {}
        for tubes, (shapes, moves) in layer.items():
            for (u, v), shapes_after in best_moves(shapes):
                after = list(tubes)
                after[u], after[v] = tubes[u][:-1], tubes[v] + tubes[u][-1:]
                reached[tuple(after)] = shapes_after, (*moves, (u, v))
        layer = dict(islice(reached.items(), 0, None, (len(reached) - 1) // PLANS_TRIED + 1))
    return [
        Plan(moves, tubes, len(moves) + WORK_OF_ROOMY_TUBES[sum(len(tube) < 3 for tube in tubes)])
        for tubes, (_, moves) in layer.items()
    ]


@cache
def work(kind: int) -> float:
    """The estimate for a colour. Its *kind* is the code of the tubes that hold it."""
    if kind == FINISHED:
        return 0.0
    shapes = [shape for digit, shape in enumerate(SHAPES) for _ in range(kind // 4**digit % 4)]
    total = WORK_OF_COLOUR + sum(WORK_OF_SHAPE.get(shape, 0.0) for shape in shapes)
    return total + WORK_WITH_NO_BOTTOM_BALL * all(shape[0] == "x" for shape in shapes)


def shape_of(tube: Tube, colour: int) -> str:
    return "".join(["c" if ball == colour else "x" for ball in tube])


@cache
def shares(tube: Tube) -> list[tuple[int, int]]:
    """The colours in a tube, each with what the tube adds to its kind."""
    return [(colour, CODE[shape_of(tube, colour)]) for colour in set(tube)]


class Rack:
    """The tubes, indexed so that finishing a colour takes constant time."""

    def __init__(self, tubes: list[Tube]) -> None:
        self.tubes: list[Tube] = [()] * len(tubes)
        self.roomy: set[int] = set()
        self.holders: defaultdict[int, set[int]] = defaultdict(set)
        self.kinds: defaultdict[int, int] = defaultdict(int)
        self.unfinished: dict[int, dict[int, None]] = {}  # Colours by kind, the newest last.
        self.replace(dict(enumerate(tubes)))

    def replace(self, changed: dict[int, Tube]) -> None:
        """Gives some tubes new contents, which must be the same balls in all."""
        colours = {colour for tube in changed.values() for colour in tube}
        for colour in colours:
            if alike := self.unfinished.get(self.kinds[colour]):
                del alike[colour]
                if not alike:
                    del self.unfinished[self.kinds[colour]]
        for number, tube in changed.items():
            for colour, share in shares(self.tubes[number]):
                self.kinds[colour] -= share
                self.holders[colour].remove(number)
            for colour, share in shares(tube):
                self.kinds[colour] += share
                self.holders[colour].add(number)
            self.tubes[number] = tube
        self.roomy = {number for number, tube in changed.items() if len(tube) < 3}
        for colour in colours:
            if self.kinds[colour] != FINISHED:
                self.unfinished.setdefault(self.kinds[colour], {})[colour] = None

    def promising_colours(self) -> list[int]:
        """Those that take the fewest moves to finish, against the work estimated for them."""
        roomy = [self.tubes[number] for number in self.roomy]
        near = {colour for tube in roomy for colour in tube}
        room = encode("x" * len(tube) for tube in roomy)
        scenes = {}
        for colour in near:
            beside = encode("x" * len(tube) for tube in roomy if colour not in tube)
            scenes[self.kinds[colour]] = self.kinds[colour] + beside
        ranked = sorted(
            (DISTANCE[scenes.get(kind, kind + room)] - work(kind), kind) for kind in self.unfinished
        )
        colours = (colour for _, kind in ranked for colour in reversed(self.unfinished[kind]))
        return list(islice(colours, COLOURS_TRIED))

    def best_way(self, colour: int) -> tuple[float, list[Move], dict[int, Tube]]:
        """The score of the colour's best plan, its moves, and the tubes that it leaves."""
        involved = self.holders[colour] | self.roomy
        scene, numbers = zip(
            *sorted((shape_of(self.tubes[number], colour), number) for number in involved),
            strict=True,
        )
        balls = [ball for number in numbers for ball in self.tubes[number]]
        elsewhere = {ball: self.kinds[ball] for ball in balls}
        work_before = sum(map(work, elsewhere.values()))
        for number in numbers:
            for ball, share in shares(self.tubes[number]):
                elsewhere[ball] -= share
        scored = []
        for plan in plans(scene):
            tubes = [tuple([balls[at] for at in tube]) for tube in plan.tubes]
            kinds = elsewhere.copy()
            for tube in tubes:
                for ball, share in shares(tube):
                    kinds[ball] += share
            scored.append((plan.cost + sum(map(work, kinds.values())), plan.moves, tubes))
        score, moves, tubes = min(scored)
        renumbered = [(numbers[source], numbers[target]) for source, target in moves]
        return score - work_before, renumbered, dict(zip(numbers, tubes, strict=True))


def solve(tubes: list[Tube]) -> list[Move]:
    rack = Rack(tubes)
    answer = []
    while rack.unfinished:
        ways = map(rack.best_way, rack.promising_colours())
        _, moves, changed = min(ways, key=lambda way: way[0])
        answer += moves
        rack.replace(changed)
    return answer


def main() -> None:
    _, *balls = map(int, sys.stdin.buffer.read().split())
    moves = solve([tuple(filter(None, balls[at : at + 3])) for at in range(0, len(balls), 3)])
    print("\n".join([str(len(moves)), *(f"{u + 1} {v + 1}" for u, v in moves)]))


if __name__ == "__main__":
    main()
