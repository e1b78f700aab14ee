"""The rule about how often each number of a range occurs."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from generators.formats.errors import FormatError
from generators.formats.model.arithmetic import FALLING, RISING, STRICT, Mask, Op, Rows, ranks
from generators.formats.model.code import Check, Code, provided
from generators.formats.model.format import Format, Rule, Violation
from generators.formats.model.positions import CountOfEach, Ranged
from generators.formats.model.terms import Expr, Number, Operation, Ref, RowTable, Sum
from generators.formats.model.values import Values
from generators.formats.model.variables import Numeric
from generators.formats.rules.apart import pushed_apart


class _Tally(NamedTuple):
    rows: Rows
    """Those that have the counted name."""
    lists: Rows
    """For each of those, the row of the rule's table in which it is counted."""
    held: Rows
    inside: Mask
    """Whether it is in the range."""
    low: Rows
    high: Rows
    wanted: Rows
    """This and the two ends of the range are given for each row of the rule's table."""


class Occurrences(Rule):
    """As `count(a, c) == 3 for c = 1..n`. Each `sum` around the count takes in one more level."""

    relies_on_bounds = disturbs_others = True

    def __init__(self, expr: Expr) -> None:
        super().__init__(expr)
        assert isinstance(expr, Ranged)
        assert isinstance(expr.term, Operation)
        self._ends, op, (total, self._bound) = (expr.low, expr.high), expr.term.op, expr.term.args
        self._has_least, self._has_most = op not in RISING, op not in FALLING
        if not _count_in(total):
            total, self._bound = self._bound, total
            self._has_least, self._has_most = self._has_most, self._has_least
        if op in STRICT:
            self._bound += 1 if self._has_least else -1
        count = _count_in(total)
        assert count
        if not isinstance(count.term, Ref) or expr.first_not_whole() or not count.term.table.parent:
            raise FormatError(count.place, "this needs the name of a list of whole numbers")
        self._counted, self.table = count.term.variable, self._scope(total, count)
        for each in (*self._ends, self._bound):
            if each.table not in (None, *self.table.path) or expr.index.variable in each.variables:
                raise FormatError(each.place, "this must be one number for the whole list")

    @classmethod
    def recognises(cls, expr: Expr) -> bool:
        match expr:
            case Ranged(Operation(op, sides), index) if op in (*RISING, *FALLING, Op.EQUAL):
                return any((count := _count_in(side)) and count.index == index for side in sides)
        return False

    def check(self, parsed: Format, values: Values) -> Violation:
        tally, name = self._tally(values), self._counted.name
        lists, held = tally.lists[tally.inside], tally.held[tally.inside]
        keys = _keys(tally)
        times, wanted = np.bincount(keys)[keys], tally.wanted[lists]
        bad = np.zeros(len(tally.wanted), bool)
        if self._has_most and (over := np.flatnonzero(times > wanted)).size:
            bad[lists[over]], at = True, over[0]
            row = tally.rows[tally.inside][keys == keys[at]][max(wanted[at], 0)]
            cause = f"{name} = {held[at]} occurs {times[at]} times"
            return Violation(self.table, bad, cause, [(self._counted, row)])
        if self._has_least:
            met = np.bincount(lists, (times >= wanted) / times, len(bad)).round()
            bad = (met <= tally.high - tally.low) & (tally.wanted > 0)
            bad &= values.taken(self._counted.table.path[len(self.table.path)].branches)
        if not bad.any():
            return Violation(self.table, bad)
        at = int(bad.argmax())
        enough = set(held[(lists == at) & (times >= wanted)].tolist())
        rare = next(each for each in range(tally.low[at], tally.high[at] + 1) if each not in enough)
        cause = f"{name} = {rare} occurs {np.sum(held[lists == at] == rare)} times"
        last = tally.rows[tally.lists == at][-1:]
        return Violation(self.table, bad, cause, [(self._counted, row) for row in last])

    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        counted, at = self._counted, code.at(self._counted.table)
        levels = counted.table.path[len(self.table.path) :]
        only = provided(code.present(Ref(counted), at))
        values = " ".join([code.held(counted, at), *map(code.loop, levels), *only])
        args = ", ".join(code.of(each, code.at(self.table)) for each in (*self._ends, self._bound))
        if self._has_most:
            yield Check(self.table, f"occurs_at_most([{values}], {args})")
        if self._has_least:
            within = provided(code.taken(levels[0].branches, at))
            yield Check(self.table, f"occurs_at_least([{values}], {args})", within)

    def redrawn(self, turn: int) -> tuple[()]:
        return ()

    def repair(self, parsed: Format, values: Values, rng: Generator | None) -> None:
        """Spare values become those that are missing, and the rest leave the range."""
        counted, tally = self._counted, self._tally(values)
        if not isinstance(counted, Numeric) or not len(tally.rows):
            return
        if self._has_least:
            held, surplus = _filled(tally, rng)
            surplus &= self._has_most
        else:
            held, inside, lists = tally.held.copy(), tally.inside, tally.lists[tally.inside]
            copies = np.maximum(tally.wanted, 1)[lists]
            held[inside] = pushed_apart(lists, held[inside], tally.high[lists], copies)
            surplus = inside & ((held < tally.low[tally.lists]) | (tally.wanted[tally.lists] < 1))
        least = values.whole(values.bounds(counted)[0], counted.table)[tally.rows]
        below, above = tally.low[tally.lists] - 1, tally.high[tally.lists] + 1
        values[counted] = values[counted].copy()
        values[counted][tally.rows] = np.where(surplus, np.where(below < least, above, below), held)

    def _scope(self, total: Expr, count: CountOfEach) -> RowTable:
        """A list of a fixed length cannot hold n values, so there the range sets the level."""
        assert total.table
        assert count.term.table
        tables = [end.table for end in self._ends if end.table]
        if total is count and isinstance(count.term.table.count, Number) and tables:
            deepest = max(tables, key=lambda table: len(table.path))
            return deepest if deepest in total.table.path else total.table
        return total.table

    def _tally(self, values: Values) -> _Tally:
        counted = Ref(self._counted)
        rows = values.rows_with(counted, counted.table)
        lists = values.ancestors(counted.table, self.table)[rows]
        held = values.column(counted, counted.table)[rows]
        low, high, wanted = (values.column(each, self.table) for each in (*self._ends, self._bound))
        inside = (low[lists] <= held) & (held <= high[lists])
        return _Tally(rows, lists, held, inside, low, high, wanted.astype(np.int64))


def _count_in(total: Expr) -> CountOfEach | None:
    if isinstance(total, Sum):
        return _count_in(total.term)
    return total if isinstance(total, CountOfEach) else None


def _keys(tally: _Tally) -> Rows:
    """For the values inside the range: small numbers that are equal for equal values of a list."""
    lists, held = tally.lists[tally.inside], tally.held[tally.inside]
    sizes = np.maximum(tally.high - tally.low + 1, 0)
    if sizes.sum(dtype=float) > len(tally.held):
        return ranks([lists, held])
    return np.asarray((sizes.cumsum() - sizes - tally.low)[lists] + held, np.intp)


def _filled(tally: _Tally, rng: Generator | None) -> tuple[Rows, Mask]:
    """The values with none missing, and which of them are more than is wanted."""
    held, lists, wanted = tally.held.copy(), tally.lists, np.maximum(tally.wanted, 0)
    sizes, surplus = np.maximum(tally.high - tally.low + 1, 0), np.zeros(len(held), bool)
    if (np.maximum(wanted, 1.0) * sizes > np.bincount(lists, minlength=len(sizes))).any():
        return held, surplus
    sizes, keys, inside = sizes.astype(np.intp), _keys(tally), np.flatnonzero(tally.inside)
    owners = np.repeat(np.arange(len(sizes)), sizes)
    times = np.bincount(keys, minlength=len(owners))
    order = rng.permutation(len(keys)) if rng and rng.random() < 0.7 else np.arange(len(keys))
    order = order[keys[order].argsort(kind="stable")]
    turn = np.arange(len(order)) - np.repeat(times.cumsum() - times, times)
    spare = inside[order[turn >= wanted[owners[keys[order]]]]]
    surplus[spare] = True
    spare = np.concatenate([spare, np.flatnonzero(~tally.inside)])
    spare = spare[lists[spare].argsort(kind="stable")]
    missing = np.repeat(np.arange(len(owners)), np.maximum(wanted[owners] - times, 0))
    needy = owners[missing]
    firsts = lists[spare].searchsorted(np.arange(len(sizes)))
    taken = spare[firsts[needy] + np.arange(len(needy)) - needy.searchsorted(needy)]
    held[taken], surplus[taken] = missing - (sizes.cumsum() - sizes - tally.low)[needy], False
    return held, surplus
