"""Color Tubes: a row of a table is a tube from bottom to top, with 0 for an empty place."""

from generators.color_tubes import families, reductions, variation
from generators.space import Space

SPACE = Space.of(families, variation, reductions, sizes=range(1, 1001), strategy_sizes=range(1, 13))
