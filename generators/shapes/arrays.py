"""Shapes for the order of the numbers in a list."""

import numpy as np

from generators.shapes import Fills, numbers, shape
from generators.shapes.slots import Numbers, Slots


@shape(Fills.LIST)
def all_equal(slots: Slots) -> Numbers:
    """One value throughout a list."""
    return _any_values(slots)[np.arange(len(slots)) - slots.position]


@shape(Fills.LIST, least_room=3)
def few_distinct(slots: Slots) -> Numbers:
    """Two to five different values, each many times."""
    first = np.arange(len(slots)) - slots.position
    picks = slots.rng.integers(slots.random.randint(2, 5), size=len(slots)) % slots.count
    return _any_values(slots)[first + picks]


@shape(Fills.LIST, worst=True)
def ascending(slots: Slots) -> Numbers:
    """Sorted lists: the worst for a first or last pivot, a plain search tree and a stack."""
    return slots.in_order(_spread(slots))


@shape(Fills.LIST, worst=True)
def descending(slots: Slots) -> Numbers:
    """Lists sorted backward, with the most inversions."""
    return slots.backward(slots.in_order(_spread(slots)))


@shape(Fills.LIST, worst=True, least_room=100)
def up_to_the_bound(slots: Slots) -> Numbers:
    """Consecutive values that end at the greatest: all different, all large, and all close."""
    return slots.clip(slots.high - slots.array(slots.count - 1 - slots.position))


@shape(Fills.LIST)
def nearly_sorted(slots: Slots) -> Numbers:
    """Sorted but for a value or two."""
    strays, values = _spread(slots), ascending(slots)
    return slots.either(strays, values, slots.rng.random(len(slots)) * slots.count < 1.5)


@shape(Fills.LIST)
def mountain(slots: Slots) -> Numbers:
    """Up and then down, or down and then up."""
    values = slots.random.choice((ascending, descending))(slots)
    rank = np.minimum(2 * slots.position, 2 * (slots.count - slots.position) - 1)
    return values[np.arange(len(slots)) - slots.position + rank]


@shape(Fills.LIST)
def alternating(slots: Slots) -> Numbers:
    """Low and high values in turn."""
    values = ascending(slots)
    rank = np.where(slots.position % 2, slots.count - 1 - slots.position // 2, slots.position // 2)
    return values[np.arange(len(slots)) - slots.position + rank]


@shape(Fills.LIST)
def one_outlier(slots: Slots) -> Numbers:
    """All low but for one high value, or the other way round: first, last or anywhere."""
    usual, odd = slots.random.sample([slots.zero, slots.high], 2)
    at = slots.random.choice((0, -1, slots.random.getrandbits(30)))
    return slots.either(odd, usual, slots.position == at % slots.count)


def _any_values(slots: Slots) -> Numbers:
    choices = (numbers.uniform, numbers.small_values, numbers.small_values, numbers.any_magnitude)
    return slots.array(slots.random.choice(choices)(slots))


def _spread(slots: Slots) -> Numbers:
    """Mostly different values: consecutive ones, from zero or up to the bound, or of any kind."""
    chance, is_long = slots.random.random(), slots.count.max() > 20
    if chance < 0.4:
        return slots.clip(slots.zero + slots.array(slots.position))
    if chance < 0.65 and is_long:
        return up_to_the_bound(slots)
    return numbers.uniform(slots) if is_long else _any_values(slots)
