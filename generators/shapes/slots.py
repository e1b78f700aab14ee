"""What a shape of numbers is given to fill."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Numbers = Any
"""An array with a value for each slot, or one integer for all. Wide ones are Python's own."""

_WIDEST = 1 << 62


@dataclass
class Slots:
    """The places of one name in all the lists of an input. Whatever a shape gives is clipped."""

    rng: Generator
    low: Numbers
    high: Numbers
    lists: NDArray[np.intp]
    """The list that each slot is in, rising."""

    def __len__(self) -> int:
        return len(self.lists)

    @cached_property
    def least(self) -> int:
        return int(self.low.min() if isinstance(self.low, np.ndarray) else self.low)

    @cached_property
    def most(self) -> int:
        return max(
            self.least, int(self.high.max() if isinstance(self.high, np.ndarray) else self.high)
        )

    @cached_property
    def kind(self) -> type:
        return object if max(-self.least, self.most) >= _WIDEST else np.int64

    @cached_property
    def position(self) -> NDArray[np.intp]:
        """Each slot's place in its list, from 0."""
        return np.arange(len(self)) - self.lists.searchsorted(self.lists)

    @cached_property
    def count(self) -> NDArray[np.intp]:
        """The length of each slot's list."""
        return np.bincount(self.lists)[self.lists]

    @cached_property
    def zero(self) -> Numbers:
        """The allowed value that is nearest to 0."""
        return self.clip(0)

    @cached_property
    def random(self) -> Random:
        """For single draws of any width."""
        return Random(int(self.rng.integers(_WIDEST)))

    def array(self, values: Numbers) -> NDArray[Any]:
        if isinstance(values, np.ndarray):
            return values.astype(self.kind, copy=False)
        return np.full(len(self), values, self.kind)

    def clip(self, values: Numbers) -> NDArray[Any]:
        if not isinstance(values, np.ndarray):
            values = min(max(values, self.least), self.most)
        return np.maximum(np.minimum(self.array(values), self.high), self.low)  # type: ignore[no-any-return]

    def between(self, low: Numbers, high: Numbers) -> NDArray[Any]:
        """Evenly drawn from the part of this range that is allowed."""
        low, high = self.clip(low), self.clip(high)
        if self.kind is object:
            return np.array(
                [self.random.randint(a, max(a, b)) for a, b in zip(low, high, strict=True)], object
            )
        return np.asarray(self.rng.integers(low, np.maximum(low, high), endpoint=True))

    def among(self, pool: Sequence[int]) -> NDArray[Any]:
        allowed = [each for each in pool if self.least <= each <= self.most] or [self.most]
        return np.array(allowed, self.kind)[self.rng.integers(len(allowed), size=len(self))]

    def either(self, first: Numbers, second: Numbers, where: Any) -> NDArray[Any]:
        return np.where(where, self.array(first), self.array(second))

    def coin(self, chance: float) -> NDArray[np.bool_]:
        return self.rng.random(len(self)) < chance

    def in_order(self, values: Numbers) -> NDArray[Any]:
        """Sorted within each list."""
        order = np.argsort(values, kind="stable")
        return np.asarray(values[order[self.lists[order].argsort(kind="stable")]])

    def backward(self, values: Numbers) -> NDArray[Any]:
        return np.asarray(values[np.arange(len(self)) + self.count - 1 - 2 * self.position])

    def magnitudes(self, count: int) -> list[int]:
        """Magnitudes of every size, half of them close to the greatest."""
        top, random = max(-self.least, self.most, 1), self.random
        found = [
            random.randint(top - top // random.choice((2, 100, 10**6)), top)
            if turn % 2
            else random.getrandbits(random.randint(1, top.bit_length()))
            for turn in range(count)
        ]
        return [top, *found]
