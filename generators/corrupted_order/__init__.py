"""Corrupted Order: a table is a permutation of 1 to n²."""

from generators.corrupted_order import families, reductions, variation
from generators.space import Space

SPACE = Space.of(families, variation, reductions, sizes=range(1, 1001), strategy_sizes=range(1, 8))
