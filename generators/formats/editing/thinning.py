"""Keeps an input's size and makes its other counts tiny, so that a brute force can answer it."""

from heapq import nlargest

import numpy as np

from generators.formats.model.arithmetic import maximum, minimum
from generators.formats.model.terms import Ref, Variable
from generators.formats.model.values import Values
from generators.formats.roles import Roles
from generators.formats.rules.fitting import refitted

_KEPT_ROWS = 3


def other_counts(roles: Roles) -> list[Variable]:
    """Such as the q of q queries, and the k of `k <= n`. The first graph keeps its edges."""
    if not (size := roles.size):
        return []
    edges = (each.edge_count.variables for each in roles.format.graphs[:1] if each.edge_count)
    kept = {size}.union(*edges, *roles.journeys)
    beside = (each for each in roles.numbers if each.table is size.table and each not in kept)
    return [
        each for each in beside if each.room and (each in roles.sizes or size in each.capped_by)
    ]


def thinned(roles: Roles, values: Values, output: bytes) -> Values:
    """Where `output` has a line for each query, those with the longest and greatest lines stay.

    Raises `Mismatch` if a rule cannot be repaired.
    """
    values, lines = values.copy(), output.splitlines()
    for count in other_counts(roles):
        tables = [each for each in roles.format.tables if each.count == Ref(count)]
        for table in tables:
            if values.rows(table) == len(lines) and values.rows(count.table) == 1:
                rows = nlargest(_KEPT_ROWS, range(len(lines)), lambda i: (len(lines[i]), lines[i]))
                values.select(roles.format.steps, table, np.array(sorted(rows), np.intp))
        few = maximum(values.bounds(count)[0], _KEPT_ROWS if tables else 1)
        values[count] = minimum(values[count], few)
    return refitted(roles.format, values)
