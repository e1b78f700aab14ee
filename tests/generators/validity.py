"""What makes an instance valid, written apart from the product's own validators."""

import numpy as np

from generators import color_tubes, corrupted_order, tanks

SPACES = {
    "color_tubes": color_tubes.SPACE,
    "corrupted_order": corrupted_order.SPACE,
    "tanks": tanks.SPACE,
}


def assert_valid(name, table):
    """Returns its size."""
    assert table.dtype == np.int64
    n = len(table) - (name == "color_tubes")
    assert n in SPACES[name].sizes
    if name == "color_tubes":
        assert sorted(table.ravel().tolist()) == sorted([*range(n + 1)] * 3)
        assert all(not any(tube[tube.index(0) :]) for tube in table.tolist() if 0 in tube)
    elif name == "corrupted_order":
        assert table.shape == (n, n)
        assert (np.sort(table, axis=None) == np.arange(1, n * n + 1)).all()
    else:
        squares = {(row, column) for row, column in table.tolist()}
        assert len(squares) == n
        assert 1 <= table.min() <= table.max() <= n
    return n
