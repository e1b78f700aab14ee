"""Makes a long input of a few queries, by repeating one of them again and again.

What piles up then overflows, while the size stays so small that a brute force can answer.
"""

import numpy as np
from numpy.random import Generator

from generators.chance import below, pick
from generators.formats.model.terms import Ref, RowTable, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Choice, Word
from generators.formats.roles import Roles
from generators.formats.rules.fitting import refitted

_LEAST_BOUND, _FEWEST, _MOST_ITEMS = 300, 3000, 500_000
_OVERFLOW = 1 << 32


def query_lists(roles: Roles) -> dict[RowTable, Variable]:
    """The top-level lists whose rows are of several kinds, each with its count."""
    counts: dict[object, Variable] = {
        Ref(each): each for each in roles.sizes if not each.table.parent and each is not roles.tests
    }
    tables = (each.table for each in roles.format.variables if isinstance(each, Choice))
    found = {each: counts[each.count] for each in tables if each.count in counts}
    return {table: count for table, count in found.items() if count.bounds.most >= _LEAST_BOUND}


def stretched(roles: Roles, values: Values, rng: Generator) -> Values:
    """The repeated query mostly has its values at a bound. With room, their sum passes 32 bits."""
    table, count = pick(rng, list(query_lists(roles).items()))
    if not (rows := values.rows(table)):
        return values
    row, side = below(rng, (rows + 1) // 2), pick(rng, (0, 1, 1, 1))
    free = [each for each in roles.values if each.table is table and each not in roles.positions]
    for each in free if rng.random() < 0.8 else ():
        bound = values.whole(values.bounds(each)[side], table)
        values[each] = np.where(np.arange(rows) == row, bound, values[each])
    largest = max((max(each.bounds.most, -each.bounds.least) for each in free), default=_OVERFLOW)
    room = min(_MOST_ITEMS // _items_in(roles, values, table, row), count.bounds.most - rows)
    times = min(max(_FEWEST, _OVERFLOW // max(largest, 1)), room)
    order = np.insert(np.arange(rows), row, np.full(max(0, int(times)), row))
    values.select(roles.format.steps, table, order)
    values[count] = np.array([len(order)])
    return refitted(roles.format, values)


def _items_in(roles: Roles, values: Values, table: RowTable, row: int) -> int:
    """Its numbers and letters, with those of the lists inside it."""
    items = 0
    for each in (each for each in roles.format.variables if table in each.table.path):
        own = values.ancestors(each.table, table) == row
        items += int(values[each.length][own].sum() if isinstance(each, Word) else own.sum())
    return items
