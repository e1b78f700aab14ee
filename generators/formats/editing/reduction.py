"""Shrinking by structure. Each pass proposes inputs lazily; one that cannot be repaired raises."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from generators.formats.editing.removal import without
from generators.formats.model.arithmetic import add, maximum, minimum, ranks, subtract
from generators.formats.model.terms import Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Choice, Index, Length, Numeric, Token
from generators.formats.roles import Roles
from generators.formats.rules.fitting import refitted
from generators.reduce.steps import halves, spans, toward

Proposals = Iterator[Callable[[], Values]]

_SINGLY_UP_TO = 300
"""In a longer column, values are changed only in runs."""


def drop_things(roles: Roles, values: Values) -> Proposals:
    """Drops tests, items, letters, edges and vertices, and lowers their counts."""
    for size in (each for each in roles.sizes if values.rows(each.table)):
        of_graph = any(size in graph.high.variables for graph in roles.format.graphs)
        spare = subtract(values[size], values.bounds(size)[0]).tolist()
        for row, count in enumerate(values[size].tolist()):
            for span in halves(count, spare[row]):
                for contract in (True, False) if of_graph else (False,):
                    yield partial(without, roles, values, size, row, span, contract)


def lower_counts_together(roles: Roles, values: Values) -> Proposals:
    """Caps a size that many rows have, such as the lengths of the words in a list."""
    for size in roles.sizes:
        if values.rows(size.table) > 1:
            for cap in toward(int(values[size].max()), 0):
                yield _with(roles, values, {size: np.minimum(values[size], cap)})


def flatten_runs(roles: Roles, values: Values) -> Proposals:
    """Sets whole runs of a name to its simplest value, or replaces its values by their ranks."""
    for variable in _changeable(roles, values):
        column, simplest = values[variable], _simplest(values, variable)
        left = np.flatnonzero(column != simplest)
        for span in spans(len(left)):
            if len(span) > max(1, len(left) // _SINGLY_UP_TO):
                rows = left[span.start : span.stop]
                yield _with(roles, values, {variable: _put(column, rows, simplest)})
        if len(left) > 1 and isinstance(variable, Numeric):
            yield _with(roles, values, {variable: add(ranks([column]), simplest)})


def divide_values(roles: Roles, values: Values) -> Proposals:
    """Makes all values smaller at once, so that they keep their order and their ratios."""
    free = _free(roles, _changeable(roles, values))
    for chosen in (free, *([each] for each in free if len(free) > 1)):
        for divisor in (10**9, 10**6, 1000, 10, 2):
            yield _with(roles, values, {each: -(-values[each] // divisor) for each in chosen})
        if chosen and (floor := min(values[each].min() for each in chosen)) > 1:
            yield _with(roles, values, {each: values[each] - (floor - 1) for each in chosen})


def lower_values(roles: Roles, values: Values) -> Proposals:
    """Lowers equal values together, under whatever names, and then each alone."""
    short = [each for each in _changeable(roles, values) if len(values[each]) <= _SINGLY_UP_TO]
    free = _free(roles, short)
    different = {value for each in free for value in values[each].tolist()}
    for value in sorted(different, key=abs, reverse=True):
        if sum(int((values[each] == value).sum()) for each in free) > 1:
            for lower in toward(value, 0):
                lowered = {each: _put(values[each], values[each] == value, lower) for each in free}
                yield _with(roles, values, lowered)
    for variable in short:
        goals = _simplest(values, variable).tolist()
        for row, value in enumerate(values[variable].tolist()):
            positive = [-value] if value < 0 else []
            for lower in (*toward(value, goals[row]), *positive):
                yield _with(roles, values, {variable: _put(values[variable], row, lower)})


def lower_letters(roles: Roles, values: Values) -> Proposals:
    """Renames the letters in their order of appearance, and sets runs of them to the first."""
    for variable in roles.words:
        words, letters = values[variable], sorted(variable.letters)
        used = "".join(dict.fromkeys("".join(words)))
        for old, new in (
            (used, "".join(letters[: len(used)])),
            *((a, b) for a in used for b in letters[:2] if b < a),
        ):
            names = str.maketrans(old, new)
            renamed = np.array([each.translate(names) for each in words], object)
            yield _with(roles, values, {variable: renamed})
        for row, word in enumerate(words[:_SINGLY_UP_TO]):
            for span in spans(len(word)):
                for letter in letters[:2] if len(span) >= len(word) // _SINGLY_UP_TO else ():
                    if (flat := word[: span.start] + letter * len(span) + word[span.stop :]) < word:
                        yield _with(roles, values, {variable: _put(words, row, flat)})


def reorder(roles: Roles, values: Values) -> Proposals:
    """Sorts rows, turns edges, and swaps labels, for the plainest way to write the same thing."""
    for table in roles.format.tables[1:]:
        own = [
            values[each]
            for each in roles.format.variables
            if each.table is table and not isinstance(each, Index | Length)
        ]
        order = ranks([values.owners[table.number], *own]).argsort(kind="stable")
        swapped_rows = range(1, len(order)) if len(order) < 30 else ()
        swaps = [np.r_[: row - 1, row, row - 1, row + 1 : len(order)] for row in swapped_rows]
        for rows in (order, *swaps):
            if (np.diff(values.owners[table.number][rows]) >= 0).all():
                changed = values.copy()
                changed.select(roles.format.steps, table, rows)
                yield partial(refitted, roles.format, changed)
    for graph in roles.format.graphs:
        first, second = graph.ends
        a, b = values[first], values[second]
        yield _with(roles, values, {first: np.minimum(a, b), second: np.maximum(a, b)})
        labels = sorted({*a.tolist(), *b.tolist()})
        pointing = [each for each, size in roles.positions.items() if size in graph.high.variables]
        for low, high in combinations(labels, 2) if len(labels) < 12 else ():
            swapped = {each: _swapped(values[each], low, high) for each in pointing}
            yield _with(roles, values, swapped)


def shrink_by_rules(roles: Roles, values: Values) -> Proposals:
    """Tries what each rule knows to be simpler."""
    for rule in roles.format.rules:
        for columns in rule.shrink(values) if values.rows(rule.last.table) else ():
            yield _with(roles, values, columns)


PASSES = (
    drop_things,
    lower_counts_together,
    flatten_runs,
    divide_values,
    lower_values,
    lower_letters,
    reorder,
    shrink_by_rules,
)


def _free(roles: Roles, variables: list[Variable]) -> list[Variable]:
    """The numbers that neither count nor point at anything."""
    return [each for each in variables if each in roles.values and each not in roles.positions]


def _swapped(column: NDArray[Any], first: int, second: int) -> NDArray[Any]:
    return np.where(column == first, second, np.where(column == second, first, column))


def _changeable(roles: Roles, values: Values) -> list[Variable]:
    choices = [each for each in roles.format.variables if isinstance(each, Token | Choice)]
    return [each for each in (*roles.values, *choices) if values.rows(each.table)]


def _simplest(values: Values, variable: Variable) -> NDArray[Any]:
    low, high = values.bounds(variable)
    return values.whole(maximum(minimum(0, high), low), variable.table)


def _put(column: NDArray[Any], rows: Any, value: Any) -> NDArray[Any]:
    column = column.copy()
    column[rows] = value[rows] if isinstance(value, np.ndarray) else value
    return column


def _with(
    roles: Roles, values: Values, columns: Mapping[Variable, NDArray[Any]]
) -> Callable[[], Values]:
    changed = values.copy()
    for variable, column in columns.items():
        changed[variable] = column
    return partial(refitted, roles.format, changed)
