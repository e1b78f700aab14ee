"""Shapes for a permutation, by its cycles. Each gives the image of 0 to n - 1."""

from collections.abc import Iterable
from itertools import count

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.chance import below, pick
from generators.shapes import Fills, shape

Images = NDArray[np.int64]


@shape(Fills.PERMUTATION, worst=True)
def one_cycle(n: int, rng: Generator) -> Images:
    """A permutation that is a single cycle."""
    return _cycles(n, [n], rng)


@shape(Fills.PERMUTATION)
def short_cycles(n: int, rng: Generator) -> Images:
    """A permutation of swaps, or of other short cycles of one length."""
    return _cycles(n, [pick(rng, (2, 2, 3, 2 + below(rng, 6)))] * n, rng)


@shape(Fills.PERMUTATION, worst=True)
def coprime_cycles(n: int, rng: Generator) -> Images:
    """Cycles of lengths 2, 3, 5, 7 and so on, which gives a huge order."""
    return _cycles(n, (p for p in count(2) if all(p % d for d in range(2, int(p**0.5) + 1))), rng)


@shape(Fills.PERMUTATION)
def every_cycle_length(n: int, rng: Generator) -> Images:
    """Cycles of lengths 1, 2, 3 and so on."""
    return _cycles(n, count(1), rng)


def _cycles(n: int, lengths: Iterable[int], rng: Generator) -> Images:
    images, start = np.arange(1, n + 1), 0
    for length in lengths:
        if start >= n:
            break
        images[min(start + length, n) - 1], start = start, start + length
    labels = rng.permutation(n) if rng.random() < 0.7 else np.arange(n)
    return labels[images[labels.argsort()]]
