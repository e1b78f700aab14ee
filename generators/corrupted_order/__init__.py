"""Corrupted Order: an instance is the table itself, a permutation of 1 to n²."""

from generators.corrupted_order import families, reductions, variation
from generators.space import Space, families_in

SPACE = Space(
    sizes=range(1, 1001),
    families=families_in(vars(families)),
    forms=variation.FORMS,
    tiny_cases=variation.TINY_CASES,
    strategy=variation.strategy,
    strategy_sizes=range(1, 8),
    small_steps=variation.SMALL_STEPS,
    bold_steps=variation.BOLD_STEPS,
    reductions=reductions.PASSES,
    complexity=reductions.complexity,
)
