"""Chooses the branches of an `either` that fills and drains pools."""

import numpy as np

from generators.formats.model.arithmetic import Rows
from generators.formats.model.pools import PoolEither
from generators.shapes.pools import PoolUse
from generators.shapes.slots import Slots


def draw_branches(either: PoolEither, use: PoolUse, branches: Rows, slots: Slots) -> Rows:
    """Those of the `branches` that leave the pools as they are stay. `use` divides the rest."""
    growths = np.array(either.growths)
    if not {-1, 1} <= {*either.growths}:
        return branches
    fills = slots.rng.random(len(slots)) < use.growth((slots.position + 0.5) / slots.count)
    filling, draining = (
        slots.rng.choice(np.flatnonzero(growths == each), len(slots)) for each in (1, -1)
    )
    return np.where(growths[branches] == 0, branches, np.where(fills, filling, draining))
