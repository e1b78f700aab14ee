"""Color Tubes: a row of an instance is a tube from bottom to top, with 0 for an empty place."""

from generators.color_tubes import families, reductions, variation
from generators.space import Space, families_in

SPACE = Space(
    sizes=range(1, 1001),
    families=families_in(vars(families)),
    forms=variation.FORMS,
    tiny_cases=variation.TINY_CASES,
    strategy=variation.strategy,
    strategy_sizes=range(1, 13),
    small_steps=variation.SMALL_STEPS,
    bold_steps=variation.BOLD_STEPS,
    reductions=reductions.PASSES,
    complexity=reductions.complexity,
)
