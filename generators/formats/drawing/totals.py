"""Sets a single number to what some items of a list add up to, as a capacity or a target."""

import numpy as np
from numpy.random import Generator

from generators.chance import pick
from generators.formats.model.terms import Ref, Variable
from generators.formats.model.values import Values
from generators.formats.roles import Roles


def set_totals(roles: Roles, values: Values, rng: Generator) -> None:
    """Drawn by itself, a capacity nearly always holds everything or nothing."""
    for total, lists in roles.totals.items():
        listed = pick(rng, [*lists, *[max(lists, key=lambda each: each.bounds.most)] * 3])
        if not len(rows := values.rows_with(Ref(listed), listed.table)):
            continue
        owners, items = values.owners[listed.table.number][rows], values[listed][rows]
        chosen = _some_of(values, listed, rng)[rows]
        sums = np.zeros(values.rows(total.table), object)
        np.add.at(sums, owners[chosen], items[chosen].astype(object))
        sums += pick(rng, (0, 0, 0, 1, -1))
        for capped in (each for each in lists if total in each.capped_by):
            np.maximum.at(sums, values.owners[capped.table.number], values[capped].astype(object))
        slots = values.slots(total, rng)
        values[total] = slots.clip(sums.clip(slots.least, slots.most))


def _some_of(values: Values, listed: Variable, rng: Generator) -> np.ndarray:
    """Items by chance, or a stretch of each list."""
    table, share = listed.table, pick(rng, (0.15, 0.3, 0.3, 0.5, 0.5, 0.8))
    if rng.random() < 0.6:
        return np.asarray(rng.random(values.rows(table)) < share)
    places = (values.positions(table) + 0.5) / values.counts(table)[values.owners[table.number]]
    start = rng.random() * (1 - share)
    return np.asarray((start <= places) & (places <= start + share))
