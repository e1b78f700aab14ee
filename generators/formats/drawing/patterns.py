"""A pattern is a few rows that grow into a list of any length.

Each row starts at some value, and may move on by a step each time that it comes round. So `1 2`,
`2 3` can grow into a path, and `a`, `b` into `abab…` or `aa…bb…`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from generators.choices import Choices
from generators.shapes import numbers
from generators.shapes.slots import Numbers, Slots

_LENGTHS = (1, 1, 2, 2, 2, 3, 3, 4, 6)
_ENDS = ((), (), (0,), (-1,), (0, -1))
_STARTS = ("low", "low", "low", "high", "high", "zero", "middle", "any", "scattered")


def grow(choices: Choices, table: str, column: str, slots: Slots) -> Numbers:
    """The columns of one table share a layout, so that the values of a row stay together."""
    length, rows, laps = _layout(choices, table, slots)
    values = slots.array(0)
    for row in np.unique(rows).tolist():
        cell = f"{column}, row {row}"
        random = choices.random(f"start of {cell}")
        start, direction = _start(random.choice(_STARTS), random.getrandbits(200), slots)
        offset = random.choice((0, 0, 1, random.randint(0, length)))
        spread = max(1, (slots.most - slots.least) // (int(laps.max()) + 1))
        random = choices.random(f"step of {cell}", f"step of {column}", f"step of {table}")
        step = random.choice((0, 0, 0, 1, 1, 2, max(1, length - 1), length, spread))
        grown = slots.array(start) + direction * (offset + slots.array(laps) * step)
        values = slots.either(grown, values, rows == row)
    return slots.clip(values)


def _layout(choices: Choices, table: str, slots: Slots) -> tuple[int, NDArray[Any], NDArray[Any]]:
    """The pattern's length, the row that each slot takes, and how often that has come before."""
    length = choices.random(f"length of {table}").choice(_LENGTHS)
    if choices.random(f"order of {table}").random() < 0.5:
        laps, rows = np.divmod(slots.position, length)
    else:
        rows = slots.position * length // slots.count
        laps = slots.position + rows * slots.count // -length
    # The first and the last may be rows of their own, as in `aaa…b`.
    for end in choices.random(f"ends of {table}").choice(_ENDS):
        is_end = slots.position == end % slots.count
        rows, laps = np.where(is_end, end - 1, rows), np.where(is_end, 0, laps)
    return length, rows, laps


def _start(kind: str, bits: int, slots: Slots) -> tuple[Numbers, int]:
    """With the direction in which there is room."""
    room = slots.most - slots.least
    match kind:
        case "low":
            return slots.low, 1
        case "high":
            return slots.high, -1
        case "zero":
            return slots.zero, 1
        case "middle":
            return slots.least + room // 2, 1 if bits % 2 else -1
        case "any":
            return slots.least + (bits * (room + 1) >> 200), 1
    return numbers.uniform(slots), 0
