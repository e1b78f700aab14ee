"""The streams of recipes that a hunt draws from."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count, cycle

from pipeline.model.cases import Case, case_seed, draw_bits
from pipeline.model.records import Record
from pipeline.planning.fixed_plan import Families, narrow, tiny_case

_SMALL_SIZES = 8
_DECAY = 0.85
"""Each try of a family at the largest size leaves it this much of its priority."""
_TIMER_NOISE_S = 0.001
_STEEPEST = 2.5
"""Cost is not taken to grow faster than this power of the size."""

_Kind = tuple[str, int]
"""A family, and the number of a symmetry."""


class Recipes:
    """Names and seeds for one hunt's cases. `first` keeps them apart from those before a resume."""

    def __init__(
        self,
        seed: int,
        symmetries: int,
        first: int,
        affordable: Callable[[str, int], int] = lambda family, size: size,
    ) -> None:
        self._affordable = affordable
        self.symmetries = symmetries
        self._seed = seed
        self._numbers = count(first)

    def draw(self, family: str, sizes: range | None, symmetry: int | None = None) -> Case:
        name = f"{family}/hunt-{next(self._numbers)}"
        bits = draw_bits(self._seed, name)
        size = self._affordable(family, _size(sizes, bits >> 40)) if sizes else None
        symmetry = bits >> 32 if symmetry is None else symmetry
        return Case(name, family, size, case_seed(bits, symmetry, self.symmetries))

    def within(self, families: Families, band: range) -> Iterator[Case]:
        """Those of the families that have sizes in the band, in turn and for ever."""
        sized = {name: sizes for name, sizes in narrow(families, band).items() if sizes}
        return self.rounds(sized)

    def rounds(self, families: Families, part: slice = slice(None)) -> Iterator[Case]:
        """Every family in turn, for ever, each within that part of its own sizes."""
        return (self.draw(name, sizes and sizes[part]) for name, sizes in cycle(families.items()))

    def largest(self, family: str, sizes: range | None) -> Iterator[Case]:
        """Every symmetry at the very largest size, and then at the last few sizes, for ever."""
        first = draw_bits(self._seed, family)
        for turn in count():
            last = 3 if turn // self.symmetries % 2 else 1
            yield self.draw(family, sizes and sizes[-last:], first + turn)


def _size(sizes: range, bits: int) -> int:
    """Any of them; in a band that holds a power of two, often that or a neighbour."""
    near = (1 << sizes[-1].bit_length() - 1) + (bits >> 1) % 3 - 1 if sizes[-1] > 0 else 0
    if bits % 2 and len(sizes) > _SMALL_SIZES and near in sizes:
        return near
    return sizes[(bits >> 3) % len(sizes)]


def bands(sizes: range) -> list[range]:
    """The few smallest sizes, then a ladder of doublings, each ending just past a power of two."""
    found = [sizes[:_SMALL_SIZES]]
    while (start := found[-1].stop) < sizes.stop:
        found.append(range(start, min(sizes.stop, (1 << start.bit_length()) + 2)))
    return found


def every_tiny(size: int, total: int, seed: int) -> Iterator[Case]:
    """Every input once, in an order that spreads any first part over the whole."""
    stride = next(step for step in count(int(total * 0.618) + 1) if math.gcd(step, total) == 1)
    return (tiny_case(size, (seed + index * stride) % total) for index in range(total))


def expected_s(timed: Mapping[int, float], size: int, start_s: float) -> float:
    """The time at `size`, if it goes on growing as between the two largest sizes in `timed`."""
    points = [(max(n, 1), max(timed[n] - start_s, 0) + _TIMER_NOISE_S) for n in sorted(timed)]
    (low, low_s), (high, high_s) = points[-2:] if len(points) > 1 else points * 2
    power = math.log(high_s / low_s) / math.log(high / low) if high > low else 1
    return high_s * math.pow(max(size, 1) / high, min(max(power, 1), _STEEPEST))


class Costliest:
    """Few of the largest cases fit in a hunt, so smaller ones tell which kinds should go first."""

    def __init__(self, recipes: Recipes, sizes: Mapping[str, range]) -> None:
        self._recipes, self._sizes = recipes, sizes
        self._kinds = [(name, each) for each in range(recipes.symmetries) for name in sizes]
        self._moves: dict[_Kind, float] = defaultdict(float)
        self._cpu_s: dict[_Kind, float] = defaultdict(float)
        """What it is expected to take at the largest size."""
        self._timed: dict[_Kind, dict[int, float]] = defaultdict(dict)
        self._start_s = math.inf

    def probes(self) -> Iterator[Case]:
        """Where only time tells the kinds apart, a second size shows how fast it grows."""
        for part in (10, 40):
            for name, symmetry in self._kinds:
                size = max(self._sizes[name][0], self._sizes[name][-1] // part)
                yield self._recipes.draw(name, range(size, size + 1), symmetry)
            if any(self._moves.values()):
                return

    def learn(self, probes: Iterable[Record]) -> None:
        for record in (each for each in probes if each.size is not None and each.cpu_s is not None):
            size, cpu_s = record.size or 0, record.cpu_s or 0
            kind = record.family, (record.seed or 0) % self._recipes.symmetries
            self._start_s = min(self._start_s, cpu_s)
            self._moves[kind] = max(self._moves[kind], record.moves or 0)
            self._timed[kind][size] = max(self._timed[kind].get(size, 0), cpu_s)
        for kind, timed in self._timed.items():
            self._cpu_s[kind] = expected_s(timed, self._sizes[kind[0]][-1], self._start_s)

    def cases(self) -> Iterator[Case]:
        """The most moves and the most time in turn. A family uses each symmetry once in a lap."""
        tries, repeats = Counter[str](), Counter[_Kind]()
        for cost in cycle(
            [self._moves, self._cpu_s] if any(self._moves.values()) else [self._cpu_s]
        ):
            lap = self._recipes.symmetries
            due = (each for each in self._kinds if repeats[each] == tries[each[0]] // lap)
            name, symmetry = kind = max(due, key=lambda k: cost[k] * _DECAY ** tries[k[0]])
            tries[name] += 1
            repeats[kind] += 1
            yield self._recipes.draw(name, self._sizes[name][-1:], symmetry)
