"""What the families, mutations and reductions of Color Tubes all do to tubes."""

import numpy as np

from generators.space import Table


def balls(n: int) -> Table:
    """1, 1, 1, 2, 2, 2 and so on up to n."""
    return np.arange(3, 3 * n + 3) // 3


def settled(tubes: Table) -> Table:
    """The same tubes after every ball has fallen as far as it can."""
    result = np.zeros(tubes.shape, np.int64)
    filled = tubes > 0
    result[np.sort(filled, axis=1)[:, ::-1]] = tubes[filled]
    return result


def poured(tubes: Table, source: int, target: int) -> Table:
    """The tubes after a top ball has moved, or as they were if it cannot."""
    result = tubes.copy()
    top, room = np.count_nonzero(tubes[source]) - 1, np.count_nonzero(tubes[target])
    if source != target and top >= 0 and room < 3:
        result[target, room], result[source, top] = tubes[source, top], 0
    return result
