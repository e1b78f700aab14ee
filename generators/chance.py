"""Random draws for the per-case path, where NumPy's usual calls cost more than the case."""

from collections.abc import Sequence
from hashlib import shake_128
from typing import Any, TypeVar

import numpy as np
from numpy.random import PCG64, Generator
from numpy.random.bit_generator import ISeedSequence
from numpy.typing import NDArray

Item = TypeVar("Item")


class _HashedSeed(ISeedSequence):
    """Spreads a seed as `SeedSequence` does, in a fraction of its time."""

    def __init__(self, seed: int) -> None:
        self._hash = shake_128(b"%d" % seed)

    def generate_state(self, n_words: int, dtype: Any = np.uint32) -> NDArray[Any]:
        return np.frombuffer(self._hash.digest(8 * n_words), dtype, n_words)


def seeded(seed: int) -> Generator:
    """The same stream for the same integer, of any sign or size."""
    return Generator(PCG64(_HashedSeed(seed)))  # type: ignore[arg-type]


def below(rng: Generator, stop: int) -> int:
    """One of 0 to `stop` - 1, or 0 if there is none."""
    return int(rng.random() * stop)


def pick(rng: Generator, choices: Sequence[Item]) -> Item:
    return choices[below(rng, len(choices))]


def edge_or_inside(rng: Generator, stop: int) -> int:
    """Like `below`, but each end comes up a third of the time: that is where loops go wrong."""
    return pick(rng, (0, stop - 1, below(rng, stop)))


def span(rng: Generator, stop: int) -> slice:
    """A non-empty stretch of 0 to `stop` - 1."""
    first, last = sorted((below(rng, stop), below(rng, stop)))
    return slice(first, last + 1)
