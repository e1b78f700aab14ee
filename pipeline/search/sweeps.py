"""The streams of recipes that a hunt draws from."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import count, cycle
from typing import Any

from pipeline.model.cases import Case, case_seed, draw_bits
from pipeline.model.records import Record
from pipeline.planning.fixed_plan import Families, narrow, span, tiny_case
from pipeline.problems.interface import OpenProblem

_SMALL_SIZES = 8
_BANDS_KEPT, _COSTLY_BANDS = 10, 3
_OVERHEAD = 0.1
"""What a case with no moves costs, as a share of the one with the most."""
_FATIGUE = 0.85
"""Each try of a family at the largest size leaves it this much of its priority."""
_TIMER_NOISE_S = 0.001
_STEEPEST = 2.5
"""Cost is not taken to grow faster than this power of the size."""


Shape = tuple[str, int]
"""A family, and the number of a symmetric form."""


class Recipes:
    """Names and seeds for one hunt's cases. `first` keeps them apart from an earlier session's."""

    def __init__(self, seed: int, forms: int, first: int) -> None:
        self.forms = forms
        self._seed = seed
        self._numbers = count(first)

    def draw(self, family: str, sizes: range | None, form: int | None = None) -> Case:
        name = f"{family}/hunt-{next(self._numbers)}"
        bits = draw_bits(self._seed, name)
        size = _size(sizes, bits >> 40) if sizes else None
        form = bits >> 32 if form is None else form
        return Case(name, family, size, case_seed(bits, form, self.forms))


def _size(sizes: range, bits: int) -> int:
    """Any of them; in a band that holds a power of two, often that or a neighbour."""
    near = (1 << sizes[-1].bit_length() - 1) + (bits >> 1) % 3 - 1 if sizes[-1] > 0 else 0
    if bits % 2 and len(sizes) > _SMALL_SIZES and near in sizes:
        return near
    return sizes[(bits >> 3) % len(sizes)]


def bands(sizes: range) -> list[range]:
    """The few smallest sizes, then a ladder of octaves, each ending just past a power of two."""
    found = [sizes[:_SMALL_SIZES]]
    while (start := found[-1].stop) < sizes.stop:
        found.append(range(start, min(sizes.stop, (1 << start.bit_length()) + 2)))
    return found


def sweep(recipes: Recipes, families: Families, band: range | None) -> Iterator[Case]:
    """The families in turn, for ever. No band means those that choose their own size."""
    within = {name: s for name, s in narrow(families, band).items() if bool(s) == bool(band)}
    return (recipes.draw(name, sizes) for name, sizes in cycle(within.items()))


def rounds(recipes: Recipes, families: Families, part: slice) -> Iterator[Case]:
    """Every family in turn, for ever, each within that part of its own sizes."""
    return (recipes.draw(name, sizes and sizes[part]) for name, sizes in cycle(families.items()))


def every_band(recipes: Recipes, families: Families) -> Iterator[Case]:
    """The bands of the ladder in turn, for ever, but for the top ones, which cost the most."""
    ladder = bands(sizes)[1:] if (sizes := span(families)) else []
    lower = ladder[: max(_BANDS_KEPT, len(ladder) - _COSTLY_BANDS)]
    sweeps = [sweep(recipes, families, band) for band in lower]
    return (case for cases in zip(*sweeps, strict=False) for case in cases)


def every_tiny(size: int, total: int, seed: int) -> Iterator[Case]:
    """Every instance once, in an order that spreads any first part over the whole."""
    stride = next(step for step in count(int(total * 0.618) + 1) if math.gcd(step, total) == 1)
    return (tiny_case(size, (seed + index * stride) % total) for index in range(total))


def expected_s(timed: Mapping[int, float], size: int, start_s: float) -> float:
    """The time at `size`, if it goes on growing as between the two largest sizes in `timed`."""
    points = [(max(n, 1), max(timed[n] - start_s, 0) + _TIMER_NOISE_S) for n in sorted(timed)]
    (low, low_s), (high, high_s) = points[-2:] if len(points) > 1 else points * 2
    power = math.log(high_s / low_s) / math.log(high / low) if high > low else 1
    return high_s * math.pow(max(size, 1) / high, min(max(power, 1), _STEEPEST))


class LargestCases:
    """Orders the costly cases at the largest size by how smaller ones of each kind fared."""

    def __init__(self, recipes: Recipes, problem: OpenProblem[Any], families: Families) -> None:
        self._recipes = recipes
        self._sizes = {name: sizes for name, sizes in families.items() if sizes}
        self._prior = {name: 2.0 if problem.families[name].worst else 1.0 for name in self._sizes}
        self.shapes = [(name, form) for form in range(recipes.forms) for name in self._sizes]
        self._left, self._tries, self._laps = list(self.shapes), Counter[str](), 0
        self._moves: dict[Shape, float] = {}
        self._cpu_s: dict[Shape, float] = {}
        """What it is expected to take at the largest size."""
        self._timed: dict[Shape, dict[int, float]] = {}
        self._start_s = math.inf
        self._repeats = Counter[Shape]()

    @property
    def counts_moves(self) -> bool:
        return any(self._moves.values())

    def probes(self, part: int = 10) -> Iterator[Case]:
        """Each family in each form, at that part of the largest size."""
        for name, form in sorted(self.shapes, key=lambda shape: -self._prior[shape[0]]):
            size = max(self._sizes[name][0], self._sizes[name][-1] // part)
            yield self._recipes.draw(name, range(size, size + 1), form)

    def smaller_probes(self) -> Iterator[Case]:
        """Where only time tells the shapes apart, a second size shows how fast it grows."""
        if not self.counts_moves:
            yield from self.probes(40)

    def learn(self, records: Iterable[Record], probed: bool = True) -> None:
        """Any case shows what starting costs. Those that `probed` show how the rest grows."""
        for record in records:
            if record.cpu_s is not None and not record.warm:
                self._start_s = min(self._start_s, record.cpu_s)
            if probed and record.size is not None and record.family in self._sizes:
                shape = record.family, (record.seed or 0) % self._recipes.forms
                self._moves[shape] = max(self._moves.get(shape, 0), record.moves or 0)
                timed = self._timed.setdefault(shape, {})
                timed[record.size] = max(timed.get(record.size, 0), record.cpu_s or 0)
                start_s = self._start_s if self._start_s < math.inf else 0
                self._cpu_s[shape] = expected_s(timed, self._sizes[shape[0]][-1], start_s)

    def opening(self) -> Iterator[Case]:
        """Every family once, unless moves are counted, which tell which of them are worth it."""
        for _ in self._sizes:
            if self.counts_moves or self._laps or len(self._tries) == len(self._sizes):
                return
            yield self._take(self._urgency)

    def costly(self) -> Iterator[Case]:
        """In turn: the most moves, the least tried family, the most time, the least tried again."""
        for measure in cycle([self._moves, None, self._cpu_s, None]):
            if measure and not self.counts_moves:
                yield self._steepest()
            else:
                yield self._take(partial(self._priority, measure))

    def cheap(self) -> Iterator[Case]:
        """The families with short answers, which cost little and which `costly` puts last."""
        while True:
            overhead = _OVERHEAD * max(self._moves.values(), default=0) + 1
            thrift = partial(self._thrift, overhead)
            yield self._take(thrift) if self.counts_moves else self._steepest()

    def _urgency(self, shape: Shape) -> tuple[float, ...]:
        prior = self._prior[shape[0]]
        return -self._tries[shape[0]], prior * self._cpu_s.get(shape, 0), prior

    def _steepest(self) -> Case:
        """Another seed of a shape whose cost grows fastest, whatever the lap."""

        def merit(shape: Shape) -> tuple[float, int]:
            repeats = self._repeats[shape]
            return self._cpu_s.get(shape, 0) * _FATIGUE**repeats, -repeats

        name, form = shape = max(self.shapes, key=merit)
        self._repeats[shape] += 1
        return self._recipes.draw(name, self._sizes[name][-1:], form)

    def _thrift(self, overhead: float, shape: Shape) -> tuple[float, ...]:
        """Gives each family about the same time."""
        return (-(self._tries[shape[0]] + 1) * (self._moves.get(shape, 0) + overhead),)

    def _priority(self, measure: Mapping[Shape, float] | None, shape: Shape) -> tuple[float, ...]:
        tries = self._tries[shape[0]]
        if measure:
            return (measure.get(shape, 0) * _FATIGUE**tries,)
        return -tries, self._prior[shape[0]], self._moves.get(shape, 0)

    def _take(self, merit: Callable[[Shape], tuple[float, ...]]) -> Case:
        """Every shape is run at the very largest size before any is run again, or just below it."""
        if not self._left:
            self._left, self._laps = list(self.shapes), self._laps + 1
            self._tries.clear()
        name, form = shape = max(self._left, key=merit)
        self._left.remove(shape)
        self._tries[name] += 1
        sizes = self._sizes[name]
        return self._recipes.draw(name, sizes[-3:] if self._laps % 2 else sizes[-1:], form)
