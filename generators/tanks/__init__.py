"""Tanks: row i of an instance is the row and the column of tank i."""

from generators.space import Space, families_in
from generators.tanks import families, reductions, variation

SPACE = Space(
    sizes=range(reductions.FEWEST_TANKS, 501),
    families=families_in(vars(families)),
    forms=variation.FORMS,
    tiny_cases=variation.TINY_CASES,
    strategy=variation.strategy,
    strategy_sizes=range(reductions.FEWEST_TANKS, 17),
    small_steps=variation.SMALL_STEPS,
    bold_steps=variation.BOLD_STEPS,
    reductions=reductions.PASSES,
    complexity=reductions.complexity,
)
