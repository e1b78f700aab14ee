"""Shapes for a tree. Each gives the parents of the vertices 1 to n - 1; a parent comes earlier."""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.chance import pick
from generators.shapes import Counts, Fills, shape

Parents = NDArray[np.int64]


@shape(Fills.TREE, counts=Counts.SPARSE)
def random_tree(n: int, rng: Generator) -> Parents:
    """Each vertex hangs from any earlier one."""
    return (rng.random(n - 1) * np.arange(1, n)).astype(np.int64)


@shape(Fills.TREE, counts=Counts.SPARSE, worst=True)
def path(n: int, rng: Generator) -> Parents:
    """One long path: the deepest recursion and the greatest distances."""
    return np.arange(n - 1)


@shape(Fills.TREE, counts=Counts.SPARSE, worst=True)
def star(n: int, rng: Generator) -> Parents:
    """One vertex that is joined to all the others."""
    parents = np.zeros(n - 1, np.int64)
    parents[1:] = pick(rng, (0, 0, 1))
    return parents


@shape(Fills.TREE, counts=Counts.SPARSE)
def caterpillar(n: int, rng: Generator) -> Parents:
    """A path with a leaf on every vertex."""
    return np.arange(n - 1) // 2 * 2


@shape(Fills.TREE, counts=Counts.SPARSE, worst=True)
def broom(n: int, rng: Generator) -> Parents:
    """A path with a star at its far end: deep and wide at once."""
    return np.minimum(np.arange(n - 1), n // 2)


@shape(Fills.TREE, counts=Counts.SPARSE)
def binary_tree(n: int, rng: Generator) -> Parents:
    """A full binary tree, the worst for merging small into large."""
    return np.arange(n - 1) // 2


@shape(Fills.TREE, counts=Counts.SPARSE, worst=True)
def binomial_tree(n: int, rng: Generator) -> Parents:
    """Two equal halves, each made of two equal halves, as the worst merges of sets make them."""
    children = np.arange(1, n)
    return children & (children - 1)


@shape(Fills.TREE, counts=Counts.SPARSE)
def deep_tree(n: int, rng: Generator) -> Parents:
    """Each vertex hangs from one of the last few."""
    back: Parents = rng.integers(pick(rng, (2, 3, 10)), size=n - 1)
    return np.asarray(np.maximum(np.arange(n - 1) - back, 0))


@shape(Fills.TREE, counts=Counts.SPARSE)
def spider(n: int, rng: Generator) -> Parents:
    """A few long legs, or about √n, from one centre."""
    return np.maximum(np.arange(1, n) - pick(rng, (2, 3, math.isqrt(n))), 0)
