"""Shapes for two numbers that belong together: the ends of a range, or a point.

Each gives both columns. The slots have the widest bounds of the two.
"""

import math

import numpy as np

from generators.shapes import Fills, numbers, shape
from generators.shapes.slots import Numbers, Slots

Pair = tuple[Numbers, Numbers]


@shape(Fills.RANGES)
def random_ranges(slots: Slots) -> Pair:
    """Ranges whose two ends are drawn evenly."""
    first, second = numbers.uniform(slots), numbers.uniform(slots)
    return np.minimum(first, second), np.maximum(first, second)


@shape(Fills.RANGES, worst=True)
def widest_ranges(slots: Slots) -> Pair:
    """Ranges that cover all, or nearly all."""
    slack = slots.random.choice((0, 0, 1, 1 + (slots.most - slots.least) // 20))
    first = slots.between(slots.low, slots.low + slack)
    return first, slots.between(slots.high - slack, slots.high)


@shape(Fills.RANGES)
def short_ranges(slots: Slots) -> Pair:
    """Ranges of one to a few values, anywhere."""
    first = slots.random.choice((numbers.uniform, numbers.near_bounds, numbers.near_squares))(slots)
    before, after = (
        slots.array(slots.rng.integers(slots.random.choice((1, 3, 9)), size=len(slots)))
        for _ in range(2)
    )
    return first - before, first + after


@shape(Fills.RANGES)
def nested_ranges(slots: Slots) -> Pair:
    """Each range inside the last, or around it."""
    depth = slots.array(slots.random.choice((slots.position, slots.count - 1 - slots.position)))
    depth = np.minimum(depth, (slots.high - slots.low) // 2)
    return slots.low + depth, slots.high - depth


@shape(Fills.RANGES, worst=True)
def touching_ranges(slots: Slots) -> Pair:
    """A row of ranges from one end to the other, which meet, overlap by one or just miss."""
    width = np.maximum(slots.array((slots.high - slots.low + 1) // slots.array(slots.count)), 1)
    first = slots.low + slots.array(slots.position) * width % (slots.high - slots.low + 1)
    last = first + width - slots.random.choice((0, 1, 1, 2))
    return first, slots.either(slots.high, last, slots.position == slots.count - 1)


@shape(Fills.POINTS)
def collinear(slots: Slots) -> Pair:
    """Points on one line, upright, level or slanted, with a few beside it."""
    reach = max(1, (slots.most - slots.least) // int(slots.count.max() + 1))
    random, reach = slots.random, slots.random.choice((min(reach, 2), reach))
    steps = random.choice(
        ((0, 1), (1, 0), (1, 1), (1, -1), (random.randint(1, reach), random.randint(-reach, reach)))
    )
    along = slots.array(slots.position - slots.count // 2)
    stray = slots.array(slots.coin(random.choice((0, 0.2))).astype(int))
    middle = (slots.least + slots.most) // 2
    return middle + along * steps[0], middle + along * steps[1] + stray


@shape(Fills.POINTS, least_room=1000)
def nearly_collinear(slots: Slots) -> Pair:
    """Far points whose slopes from a corner differ by less than floating point can tell."""
    back = slots.array(slots.position)
    x, y = slots.high - back, slots.high - back - slots.random.randint(1, 2)
    corner = slots.position == slots.random.choice((0, slots.count - 1, slots.count - 1))
    origin = slots.random.choice((slots.low, slots.zero))
    return slots.either(origin, x, corner), slots.either(origin, y, corner)


@shape(Fills.POINTS)
def lattice(slots: Slots) -> Pair:
    """Points that fill a square, with many equal distances."""
    side = math.isqrt(int(slots.count.max()) - 1) + 1
    step = slots.random.choice((1, max(1, (slots.most - slots.least) // side)))
    row, column = np.divmod(slots.position, side)
    return slots.low + slots.array(row) * step, slots.low + slots.array(column) * step


@shape(Fills.POINTS, least_room=100)
def circle(slots: Slots) -> Pair:
    """Points round the largest circle, all on their convex hull."""
    radius, middle = min((slots.most - slots.least) // 2, 1 << 60), (slots.least + slots.most) // 2
    angle = 2 * np.pi * slots.position / slots.count
    x, y = (np.cos(angle) * radius).astype(np.int64), (np.sin(angle) * radius).astype(np.int64)
    return middle + slots.array(x), middle + slots.array(y)
