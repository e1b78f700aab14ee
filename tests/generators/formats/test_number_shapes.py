"""A name's room says which shapes fit it, but other values may leave a slot far less."""

import numpy as np
import pytest

from generators.chance import seeded
from generators.shapes import Fills
from generators.shapes.catalogue import ALL_SHAPES
from generators.shapes.slots import Slots

ENDS = -(10**30), -(10**9), -1, 0, 1, 2, 10**9, 10**30
OF_NUMBERS = [each for each in ALL_SHAPES if each.fills in (Fills.NUMBERS, Fills.LIST)]


@pytest.mark.parametrize("shape", OF_NUMBERS, ids=lambda each: each.name)
def test_a_shape_fills_any_range(shape):
    for low, high in ((a, b) for a in ENDS for b in ENDS if a <= b):
        for lists in [0], [0, 0, 0, 0, 0, 1, 2, 2]:
            slots = Slots(seeded(1), low, high, np.array(lists))
            filled = slots.array(slots.clip(shape(slots)))
            assert len(filled) == len(lists)
            assert low <= filled.min() <= filled.max() <= high
