"""Lists every valid input of a format that has few, or those of a tiny size with simple values.

All of them are built at once, as the rows of the top level: each value in turn multiplies the rows
by its choices.
"""

from itertools import product

import numpy as np

from generators.formats.drawing.inputs import open_table
from generators.formats.errors import Mismatch
from generators.formats.model.arithmetic import (
    WIDEST,
    Column,
    Rows,
    TooLarge,
    add,
    maximum,
    minimum,
    subtract,
)
from generators.formats.model.format import Format, Violation
from generators.formats.model.terms import Ref, RowTable, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Index, Numeric, Word
from generators.formats.roles import Roles
from generators.formats.rules.letters import letter_counts

MAX_CASES = 20_000
CHOICES = 3
"""The values of a number that is no position. A word gets two letters, and the counted ones."""
_MOST_ITEMS = 16


def tiny_inputs(roles: Roles, size: int) -> Values | None:
    """None if there are too many. `one_of` takes an input out of them."""
    values = _listed(roles, size)
    if values is not None and not roles.size and values.rows(roles.format.tables[0]):
        _keep_size(roles, values, size)
    return values


def every_input(roles: Roles) -> Values | None:
    """With none left out, or else None."""
    return _listed(roles, None)


def _listed(roles: Roles, size: int | None) -> Values | None:
    values, parsed = Values(), roles.format
    try:
        for step in parsed.steps:
            if isinstance(step, RowTable):
                if values.wanted_counts(step).max(initial=0) > _MOST_ITEMS:
                    raise TooLarge
                open_table(values, step)
            elif isinstance(step, Index):
                values.number_rows(step)
            else:
                _multiply(roles, values, step, size)
                _keep_valid(parsed, values, step)
            if not values.rows(parsed.tables[0]):
                break
        else:
            for rule in parsed.final_rules:
                _drop(parsed, values, rule.check_made(parsed, values))
    except (TooLarge, Mismatch):
        return None
    return values


def one_of(roles: Roles, many: Values, index: int) -> Values:
    values = many.copy()
    values.select(roles.format.steps, roles.format.tables[0], np.array([index]))
    return values


def _multiply(roles: Roles, values: Values, variable: Variable, size: int | None) -> None:
    top, table = roles.format.tables[0], variable.table
    values[variable] = np.zeros(values.rows(table), variable.dtype)
    for turn in range(_MOST_ITEMS + 1):
        inputs, rows = _nth_rows(values, table, turn)
        if not len(rows):
            return
        first, choices = _choices(roles, values, variable, size)
        copies = np.ones(values.rows(top), np.intp)
        present = values.whole(values.present(Ref(variable), table), table)
        copies[inputs[rows]] = np.where(present, choices, 1)[rows]
        if copies.sum() > MAX_CASES:
            break
        values[variable] = values[variable].copy()
        values[variable][rows] = first[rows]
        values.select(roles.format.steps, top, np.repeat(np.arange(len(copies)), copies))
        picks = np.arange(copies.sum()) - np.repeat(copies.cumsum() - copies, copies)
        inputs, rows = _nth_rows(values, table, turn)
        if isinstance(variable, Word):
            lengths = values[variable.length][rows].tolist()
            letters = _letters(roles, variable, size)
            words = {n: list(map("".join, product(letters, repeat=n))) for n in set(lengths)}
            values[variable][rows] = [
                words[n][pick] for n, pick in zip(lengths, picks[inputs[rows]], strict=True)
            ]
        else:
            values[variable][rows] += picks[inputs[rows]]
    raise TooLarge


def _choices(
    roles: Roles, values: Values, variable: Variable, size: int | None
) -> tuple[Rows, Rows]:
    """For each row, its first value and how many consecutive ones it can have."""
    table = variable.table
    if isinstance(variable, Word):
        lengths = values[variable.length]
        if lengths.max() > _MOST_ITEMS:
            raise TooLarge
        words = float(len(_letters(roles, variable, size))) ** lengths
        return values[variable], np.minimum(words, MAX_CASES + 1).astype(np.intp)
    low, high = (
        values.bounds(variable) if size is None else _simplest(roles, values, variable, size)
    )
    low, high = values.whole(low, table), values.whole(high, table)
    if low.dtype == object and max(map(abs, low)) >= WIDEST:
        raise TooLarge
    choices = values.whole(add(subtract(high, low), 1), table)
    return low.astype(np.int64), np.clip(choices, 0, MAX_CASES + 1).astype(np.intp)


def _simplest(roles: Roles, values: Values, variable: Variable, size: int) -> tuple[Column, Column]:
    """The bounds of its few simplest values."""
    low, high = values.bounds(variable)
    if variable is roles.size:
        low, high = maximum(low, size), minimum(high, size)
    elif variable is roles.tests:
        low = high = minimum(maximum(low, 1), high)
    elif variable in roles.sizes:
        high = minimum(high, add(low, CHOICES - 1))
    elif isinstance(variable, Numeric) and variable not in roles.positions:
        reach = CHOICES if roles.size else 2 * size + 1
        low = maximum(low, minimum(-(reach // 2), subtract(high, reach - 1)))
        high = minimum(high, add(low, reach - 1) if roles.size else size)
    return low, high


def _nth_rows(values: Values, table: RowTable, n: int) -> tuple[Rows, Rows]:
    """The input that each row of a table belongs to, and the nth row of each input."""
    inputs = values.ancestors(table, table.path[0])
    return inputs, np.flatnonzero(np.arange(len(inputs)) - inputs.searchsorted(inputs) == n)


def _letters(roles: Roles, word: Word, size: int | None) -> list[str]:
    if size is None:
        return list(word.letters)
    counted = list(dict.fromkeys(rule.letter for rule in letter_counts(roles.format, word)))
    return [each for each in word.letters if each not in counted][:2] + counted


def _keep_size(roles: Roles, values: Values, size: int) -> None:
    """Where the size is the largest number, the other inputs belong to smaller sizes."""
    top = roles.format.tables[0]
    largest = np.zeros(values.rows(top), np.int64)
    for each in roles.values:
        whole = np.abs(values[each]).astype(np.int64) // 10**each.decimals
        np.maximum.at(largest, values.ancestors(each.table, top), whole)
    values.select(roles.format.steps, top, np.flatnonzero(largest == size))


def _keep_valid(parsed: Format, values: Values, variable: Variable) -> None:
    top = parsed.tables[0]
    for rule in parsed.checking_order:
        # A check may tell only of the first kind of fault that it finds.
        while rule in parsed.rules_ending_at[variable] and values.rows(top):
            if not (violation := rule.check(parsed, values)).rows.any():
                break
            _drop(parsed, values, violation)


def _drop(parsed: Format, values: Values, violation: Violation) -> None:
    top = parsed.tables[0]
    broken = values.ancestors(violation.table, top)[violation.rows]
    values.select(parsed.steps, top, np.setdiff1d(np.arange(values.rows(top)), broken))
