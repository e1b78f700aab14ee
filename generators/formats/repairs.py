"""Changes a column that has just been drawn until the conditions on it hold, if that is easy."""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.formats.arithmetic import calculate
from generators.formats.checking import ranks, violations
from generators.formats.model import GRAPH_RULES, Expr, Format, Kind, Variable, of
from generators.formats.values import Mask, Values
from generators.formats.words import spelled
from generators.shapes.slots import Slots

_ROUNDS = 24


def slots_of(values: Values, variable: Variable, rng: Generator) -> Slots:
    low, high = values.bounds(variable)
    return Slots(rng, low, high, values.owners[variable.table.number])


def repair(parsed: Format, values: Values, variable: Variable, rng: Generator) -> None:
    """Sees to the conditions whose last name this is. `check` finds what it could not mend."""
    rules = [
        each for each in parsed.conditions if each.last is variable and each.op not in GRAPH_RULES
    ]
    for rule in rules:
        if rule.op == "permutation" or (
            rule.op == "distinct" and len(rule.args) == 1 and not variable.letters
        ):
            values[variable] = _apart(
                slots_of(values, variable, rng), values[variable], rule.op == "permutation"
            )
        elif (
            variable.kind is Kind.NUMBER
            and (bad := _bad_sums(parsed, values, variable, rule)) is not None
        ):
            _reach_sum(values, variable, rule, bad, rng)
    # A bound holds already, unless it left no room; and then only drawing again can help.
    others = [
        each
        for each in rules
        if each.table is variable.table and each.op != "sorted" and not _is_bound(each, variable)
    ]
    if variable.kind is Kind.NUMBER and not any(each.op == "permutation" for each in rules):
        others += [each for each in rules if _is_remainder_of_total(each, variable)]
    for turn in range(_ROUNDS if others else 0):
        failing = [
            (rule, bad) for rule in others if (bad := violations(parsed, values, rule)[1]).any()
        ]
        if not failing:
            break
        for rule, bad in failing:
            own = sorted(
                (v for v in rule.variables if v.table is variable.table), key=lambda v: v.number
            )
            rows = bad if rule.table is variable.table else _one_of_each(values, variable, bad, rng)
            for each in own if turn % 3 == 2 and rule.op == "distinct" else [variable]:
                _redraw(values, each, rows, turn, rng)
    for rule in rules:
        if rule.op == "sorted":
            columns = [values[arg.value] for arg in rule.args]
            order = ranks([values.owners[variable.table.number], *columns]).argsort(kind="stable")
            for arg in rule.args:
                for each in filter(None, (arg.value, arg.value.length)):
                    values[each] = values[each][order]


def _is_bound(rule: Expr, variable: Variable) -> bool:
    sides = [side for side in rule.args if variable in side.variables]
    return rule.op in ("<", "<=", ">", ">=") and sides == [of(variable)] and not variable.tokens


def _is_remainder_of_total(rule: Expr, variable: Variable) -> bool:
    """As in `sum(a) % 2 == 0`, which a change to one item can mend."""
    return rule.table is variable.table.parent and any(each.op == "%" for each in rule.walk())


def _one_of_each(values: Values, variable: Variable, lists: Mask, rng: Generator) -> Mask:
    """One item of each of these lists."""
    table = variable.table
    owners, chosen = values.owners[table.number], rng.integers(np.maximum(values.counts(table), 1))
    return np.asarray(lists[owners] & (values.positions(table) == chosen[owners]))


def _apart(slots: Slots, column: NDArray[Any], consecutive: bool) -> NDArray[Any]:
    """Different values in each list, in the same order and as near to the old ones as can be."""
    order = ranks([slots.lists, column, slots.rng.random(len(slots))]).argsort()
    position = slots.array(slots.position)
    rising = slots.array(slots.low) if consecutive else column[order] - position
    if not consecutive:
        for own in np.split(rising, np.flatnonzero(slots.position == 0)[1:]):
            np.maximum.accumulate(own, out=own)
        rising = np.minimum(rising, slots.high - slots.array(slots.count - 1))
    return np.asarray((rising + position)[order.argsort()])


def _bad_sums(parsed: Format, values: Values, variable: Variable, rule: Expr) -> Mask | None:
    """For a rule such as `sum(a) == k`, the lists that break it."""
    sides = [side for side in rule.args if variable in side.variables]
    if (
        sides != [Expr("sum", (of(variable),))]
        or rule.op in ("!=", "or", "not", "in")
        or rule.table is not variable.table.parent
    ):
        return None
    bad = violations(parsed, values, rule)[1]
    return bad if bad.any() else None


def _reach_sum(values: Values, variable: Variable, rule: Expr, bad: Mask, rng: Generator) -> None:
    """Moves the items one after another toward their bounds, until the sum is on the mark."""
    assert rule.table
    total, mark = rule.args if variable in rule.args[0].variables else rule.args[::-1]
    gap = calculate(
        "*",
        calculate("-", values.evaluate(mark, rule.table), values.evaluate(total, rule.table)),
        10**variable.decimals,
    )
    gaps = [round(each) for each in values.whole(gap, rule.table).tolist()]
    strict = (rule.op in ("<", ">")) * (1 if (rule.op == ">") == (total is rule.args[0]) else -1)
    share, values.share = values.share, None
    slots, values.share = slots_of(values, variable, rng), share
    column, lows, highs = (
        slots.array(each).tolist() for each in (values[variable], slots.low, slots.high)
    )
    for row in rng.permutation(np.flatnonzero(bad[slots.lists])).tolist():
        owner = slots.lists[row]
        moved = min(max(column[row] + gaps[owner] + strict, lows[row]), highs[row])
        gaps[owner] -= moved - column[row]
        column[row] = moved
    values[variable] = np.array(column, slots.kind)


def _redraw(values: Values, variable: Variable, bad: Mask, turn: int, rng: Generator) -> None:
    """Near the old values at first, so that the shape is kept, and then from ever further."""
    column, rows = values[variable].copy(), np.flatnonzero(bad)
    if variable.length:
        lengths = values[variable.length][rows]
        column[rows] = spelled(rng.choice([*map(ord, variable.letters)], lengths.sum()), lengths)
    elif variable.kind is not Kind.INDEX:
        every = slots_of(values, variable, rng)
        slots = Slots(
            rng, every.array(every.low)[rows], every.array(every.high)[rows], every.lists[rows]
        )
        reach = min(
            slots.most - slots.least,
            1 + int(1.5**turn * len(rows) ** 0.5)
            if turn < _ROUNDS // 2
            else slots.most - slots.least,
        )
        column[rows] = slots.between(
            slots.array(column[rows]) - reach, slots.array(column[rows]) + reach
        )
    values[variable] = column
