"""Tanks: row i of a table is the row and the column of tank i."""

from generators.space import Space
from generators.tanks import families, reductions, variation

SPACE = Space.of(
    families,
    variation,
    reductions,
    sizes=range(reductions.FEWEST_TANKS, 501),
    strategy_sizes=range(reductions.FEWEST_TANKS, 17),
)
