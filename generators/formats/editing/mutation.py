"""Small changes to an input that keep it valid and keep its sizes, for climbing."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.chance import below, pick, span
from generators.formats.drawing import odds
from generators.formats.errors import Mismatch
from generators.formats.model.values import Values
from generators.formats.model.variables import Index, Word
from generators.formats.roles import Roles
from generators.formats.rules.fitting import refitted
from generators.shapes import SHAPES, Fills, arrays, numbers

_TRIES = 12
_WHOLE_WORDS = 0.4
_OF_NUMBERS = SHAPES[Fills.NUMBERS]


def mutate(roles: Roles, values: Values, rng: Generator) -> Values:
    """The same input, if no change could be found."""
    free = [
        each
        for each in roles.format.variables
        if not isinstance(each, Index) and each not in roles.sizes and values.rows(each.table)
    ]
    for _ in range(_TRIES if free else 0):
        variable, changed = pick(rng, free), values.copy()
        column = values[variable]
        if isinstance(variable, Word) and len(column) > 1 and rng.random() < _WHOLE_WORDS:
            rows = np.arange(len(column))
            lenders = _changed(rows, rng.choice(rows, len(rows)), rng)
            for each in variable, variable.length:
                changed[each] = values[each][lenders]
        elif isinstance(variable, Word):
            row = below(rng, len(column))
            word = np.array(list(column[row]), object)
            letter = pick(
                rng,
                pick(rng, (variable.letters[:2], variable.letters, column[row]))
                or variable.letters,
            )
            other = np.full(len(word), letter, object)
            changed[variable] = column.copy()
            changed[variable][row] = "".join(_changed(word, other, rng))
        else:
            slots = values.slots(variable, rng)
            shapes = numbers.uniform, pick(rng, _OF_NUMBERS), arrays.ascending, arrays.all_equal
            shape = pick(rng, (None, None, *shapes))
            other = shape(slots) if shape else slots.array(column) + pick(rng, (-1, 1))
            changed[variable] = _changed(slots.array(column), slots.clip(other), rng)
        with suppress(Mismatch):
            refitted(roles.format, changed, start=variable)
            if not np.array_equal(changed[variable], column):
                return changed
    return values


def revalued(roles: Roles, values: Values, examples: Sequence[Values], rng: Generator) -> Values:
    """With all of one name's values drawn anew. Raises `Mismatch`."""
    variable, changed = pick(rng, roles.free_values), values.copy()
    if values.rows(variable.table):
        slots = values.slots(variable, rng)
        shape = pick(rng, pick(rng, (odds.LARGE_CASES.values, _OF_NUMBERS, SHAPES[Fills.LIST])))
        changed[variable] = slots.clip(shape(slots))
    return refitted(roles.format, changed, start=variable)


def _changed(items: NDArray[Any], other: NDArray[Any], rng: Generator) -> NDArray[Any]:
    """Takes an item or a stretch from `other`, swaps or copies two, or reverses a stretch."""
    items = items.copy()
    if not len(items):
        return items
    here, there, stretch = below(rng, len(items)), below(rng, len(items)), span(rng, len(items))
    match below(rng, 7):
        case 0:
            items[[here, there]] = items[[there, here]]
        case 1:
            items[here] = items[there]
        case 2:
            items[stretch] = items[stretch][::-1].copy()
        case 3:
            items[stretch] = other[stretch]
        case _:
            items[here] = other[here]
    return items
