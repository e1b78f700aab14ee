"""Lists every valid input of a tiny size, with the few simplest values of each name.

All of them are built at once, as the rows of the top level: each value in turn multiplies the rows
by its choices.
"""

from itertools import product

import numpy as np

from generators.formats.arithmetic import WIDEST, TooLarge, calculate
from generators.formats.checking import violations
from generators.formats.drawing import open_table
from generators.formats.errors import Mismatch
from generators.formats.model import GRAPH_RULES, Kind, RowTable, Variable, of
from generators.formats.roles import Roles
from generators.formats.values import Rows, Values
from generators.formats.words import count_rules

MAX_CASES = 20_000
CHOICES = 3
"""Of a number that is no position. A word has two letters, and those that a condition counts."""
_MOST_ITEMS = 16


def tiny_inputs(roles: Roles, size: int) -> Values | None:
    """None if there are too many. `one_of` takes an input out of them."""
    values, parsed = Values(), roles.format
    try:
        for step in parsed.steps:
            if isinstance(step, RowTable):
                open_table(values, step)
            elif step.kind is Kind.INDEX:
                values.number_rows(step)
            else:
                _multiply(roles, values, step, size)
                _keep_valid(roles, values, step)
            if not values.rows(parsed.tables[0]):
                break
    except (TooLarge, Mismatch):
        return None
    return values


def one_of(roles: Roles, many: Values, index: int) -> Values:
    values = many.copy()
    values.select(roles.format, roles.format.tables[0], np.array([index]))
    return values


def _multiply(roles: Roles, values: Values, variable: Variable, size: int) -> None:
    top, table = roles.format.tables[0], variable.table
    values[variable] = np.zeros(values.rows(table), object if variable.letters else np.int64)
    for turn in range(_MOST_ITEMS + 1):
        inputs = values.ancestors(table, top)
        rows = np.flatnonzero(np.arange(len(inputs)) - inputs.searchsorted(inputs) == turn)
        if not len(rows):
            return
        first, choices = _choices(roles, values, variable, size)
        copies = np.ones(values.rows(top), np.intp)
        copies[inputs[rows]] = np.where(
            values.whole(values.present(of(variable), table), table), choices, 1
        )[rows]
        if copies.sum() > MAX_CASES:
            break
        values[variable] = _put(values[variable], rows, first)
        values.select(roles.format, top, np.repeat(np.arange(len(copies)), copies))
        picks = np.arange(copies.sum()) - np.repeat(copies.cumsum() - copies, copies)
        inputs = values.ancestors(table, top)
        rows = np.flatnonzero(np.arange(len(inputs)) - inputs.searchsorted(inputs) == turn)
        if variable.length:
            lengths, letters = values[variable.length][rows].tolist(), _letters(roles, variable)
            words = {n: list(map("".join, product(letters, repeat=n))) for n in set(lengths)}
            values[variable][rows] = [
                words[n][pick] for n, pick in zip(lengths, picks[inputs[rows]], strict=True)
            ]
        else:
            values[variable][rows] += picks[inputs[rows]]
    raise TooLarge


def _choices(roles: Roles, values: Values, variable: Variable, size: int) -> tuple[Rows, Rows]:
    """For each row, its first value and how many consecutive ones it can have."""
    table = variable.table
    if variable.length:
        lengths = values[variable.length]
        if lengths.max() > _MOST_ITEMS:
            raise TooLarge
        return values[variable], np.minimum(
            float(len(_letters(roles, variable))) ** lengths, MAX_CASES + 1
        ).astype(np.intp)
    low, high = values.bounds(variable)
    if variable is roles.size:
        low, high = calculate("max", low, size), calculate("min", high, size)
    elif variable is roles.tests:
        low = high = calculate("min", calculate("max", low, 1), high)
    elif variable in roles.sizes:
        high = calculate("min", high, calculate("+", low, CHOICES - 1))
    elif variable.kind is Kind.NUMBER and variable not in roles.positions:
        reach = CHOICES if roles.size else 2 * size + 1
        low = calculate(
            "max", low, calculate("min", -(reach // 2), calculate("-", high, reach - 1))
        )
        high = calculate("min", high, calculate("+", low, reach - 1) if roles.size else size)
    low, high = values.whole(low, table), values.whole(high, table)
    if low.dtype == object and max(map(abs, low)) >= WIDEST:
        raise TooLarge
    return low.astype(np.int64), np.clip(high - low + 1, 0, MAX_CASES + 1).astype(np.intp)


def _letters(roles: Roles, variable: Variable) -> list[str]:
    counted = [letter for letter, _, _ in count_rules(roles.format, variable)]
    return [
        *[each for each in variable.letters if each not in counted][:2],
        *dict.fromkeys(counted),
    ]


def _put(column: Rows, rows: Rows, first: Rows) -> Rows:
    column = column.copy()
    column[rows] = first[rows]
    return column


def _keep_valid(roles: Roles, values: Values, variable: Variable) -> None:
    top = roles.format.tables[0]
    for rule in sorted(roles.format.conditions, key=lambda each: each.op in GRAPH_RULES):
        # A tree's cycles are looked for only once all that is left is connected.
        for _ in range(2 if rule.last is variable and values.rows(top) else 0):
            table, bad, _cause = violations(roles.format, values, rule)
            if bad.any():
                values.select(
                    roles.format,
                    top,
                    np.setdiff1d(np.arange(values.rows(top)), values.ancestors(table, top)[bad]),
                )
