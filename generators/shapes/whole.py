"""Shapes for all the names of an input that they fit."""

import numpy as np

from generators.shapes import Fills, numbers, shape
from generators.shapes.slots import Numbers, Slots


@shape(Fills.KINDS)
def some_kinds(slots: Slots) -> Numbers:
    """Some kinds of query, letters or values are left out, so that none undoes the others' work."""
    kinds = range(slots.least, slots.most + 1)
    most = min(len(kinds) - 1, slots.random.choice((4, 6, len(kinds))))
    count = slots.random.randint(2, max(2, most))
    return slots.among(slots.random.sample(kinds, min(count, len(kinds))))


@shape(Fills.COPY, worst=True)
def copied_parts(slots: Slots) -> Numbers:
    """A part is taken from an earlier one: a pattern from its text, or queries from the list."""
    length = slots.high + 1
    start = slots.random.choice((0, slots.random.getrandbits(30), slots.random.getrandbits(30)))
    shuffled = np.lexsort((slots.rng.random(len(slots)), slots.lists)) - np.arange(len(slots))
    order = (slots.position, slots.position, -1 - slots.position, slots.position + shuffled)
    return (start + slots.random.choice((*order, numbers.uniform(slots)))) % length
