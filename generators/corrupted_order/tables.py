"""What the families, mutations and reductions of Corrupted Order all do to tables."""

import numpy as np

from generators.space import Table


def sorted_table(n: int) -> Table:
    return np.arange(1, n * n + 1).reshape(n, n)


def cycled(table: Table, cells: list[int]) -> Table:
    """Each of these cells, counted row by row from 0, passes its value to the one before."""
    cells = list(dict.fromkeys(cells))
    result = table.copy()
    result.flat[cells] = table.flat[cells[1:] + cells[:1]]
    return result
