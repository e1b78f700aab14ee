"""The streams of recipes that a hunt draws from."""

import math
from collections.abc import Callable, Iterator
from itertools import count, cycle

from pipeline.model.cases import Case, case_seed, draw_bits
from pipeline.planning.fixed_plan import Families, narrow

_SMALL_SIZES = 8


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


def spread(total: int, seed: int, skip: int = 0) -> Iterator[int]:
    """Every index once, in an order that spreads any first part over the whole."""
    stride = next(step for step in count(int(total * 0.618) + 1) if math.gcd(step, total) == 1)
    return ((seed + index * stride) % total for index in range(skip, total))
