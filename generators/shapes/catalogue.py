"""All the shapes, by what they fill."""

from generators.shapes import (
    SHAPES,
    arrays,
    brackets,
    graphs,
    grids,
    list_attacks,
    numbers,
    pairs,
    permutations,
    polygons,
    pools,
    primality,
    strings,
    trees,
    whole,
)

MODULES = (
    numbers,
    primality,
    arrays,
    list_attacks,
    pairs,
    polygons,
    permutations,
    strings,
    brackets,
    grids,
    trees,
    graphs,
    pools,
    whole,
)
"""Importing a module enters its shapes."""
ALL_SHAPES = [each for shapes in SHAPES.values() for each in shapes]
