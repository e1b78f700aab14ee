"""The rules that keep some values apart: those of one row, or those of a list that meet a test."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
from numpy.random import Generator

from generators.chance import pick
from generators.formats.errors import FormatError
from generators.formats.model.arithmetic import Mask, Op, Rows, ranks, repeats
from generators.formats.model.code import Check, Code
from generators.formats.model.format import Format, Rule, Violation
from generators.formats.model.positions import Only
from generators.formats.model.terms import AtMost, Expr, Number, Operation, Ref, RuleCall, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Index, Numeric, Word
from generators.formats.rules.named import NamedRule
from generators.shapes import Trait
from generators.shapes.slots import Slots


class Different(NamedRule):
    """No two of the names are equal, in any row. `distinct` of single values says the same."""

    spelling = "different"
    arguments = range(2, 10)
    takes_text = True

    def __init__(self, expr: Expr) -> None:
        Rule.__init__(self, expr)
        for arg in expr.parts:
            if not (isinstance(arg, Ref) and arg.table in self.table.path):
                raise FormatError(arg.place, "this needs names, from one row or the rows around it")
            if arg.is_text != expr.parts[0].is_text:
                raise FormatError(arg.place, "this compares text with a number")
        self.names = sorted(expr.variables, key=lambda each: each.number)
        if len(self.names) < len(expr.parts):
            raise FormatError(expr.place, "a name stands twice here, and cannot differ from itself")

    def implied(self, rules: Sequence[Rule]) -> Iterator[Rule]:
        """Each name is set apart as soon as it is drawn."""
        for count in range(2, len(self.names)):
            assert isinstance(self.expr, RuleCall)
            yield Different(replace(self.expr, args=tuple(map(Ref, self.names[:count]))))

    def check(self, parsed: Format, values: Values) -> Violation:
        bad = np.zeros(values.rows(self.table), bool)
        for pair in combinations(self.names, 2):
            bad |= self._equal(values, *pair)
        return Violation(self.table, bad)

    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        for first, second in combinations(map(Ref, self.names), 2):
            yield code.holds(Operation(Op.UNEQUAL, (first, second)), self.table)

    def edge_traits(self, ends: frozenset[Variable]) -> Trait:
        return Trait.NO_LOOPS if ends <= self.expr.variables else Trait(0)

    def count_bounds(self, parsed: Format) -> Iterator[AtMost]:
        """Names with the same bounds need as many values between those."""
        ranges = {(*each.bounds.lows, None, *each.bounds.highs) for each in self.names}
        if len(ranges) == 1 and not (self.expr.first_not_whole() or self.expr.optional):
            for low in self.last.bounds.lows:
                yield from ((low + (len(self.names) - 1), high) for high in self.last.bounds.highs)

    def repair(self, parsed: Format, values: Values, rng: Generator | None) -> None:
        """Counts on from a value that is taken, round to the lower bound if need be."""
        last = self.last
        if isinstance(last, Word | Index) or last.table is not self.table:
            return
        for _ in self.names[1:]:
            taken = np.any([self._equal(values, each, last) for each in self.names[:-1]], axis=0)
            if not taken.any():
                return
            (low, high), column = values.bounds(last), values[last]
            values[last] = np.where(taken, np.where(column < high, column + 1, low), column)

    def _equal(self, values: Values, first: Variable, second: Variable) -> Mask:
        same = Operation(Op.EQUAL, (Ref(first), Ref(second)))
        return np.asarray(values.column(same, self.table) & values.present(same, self.table), bool)


class DistinctIf(NamedRule):
    """As `distinct(p if p != -1)`."""

    spelling = "distinct"
    arguments = range(1, 10)
    takes_text = True
    repairs_last = disturbs_others = True

    def __init__(self, expr: Expr) -> None:
        assert isinstance(expr, RuleCall)
        *names, only = expr.args
        super().__init__(replace(expr, args=tuple(names)))
        self.test = only.parts[0]
        if self.test.table not in self.table.path:
            raise FormatError(only.place, "this must be a test of the names in the same rows")
        Rule.__init__(self, expr)
        self.exempt = None
        """The value that may come again, if the test names just one."""
        match self.test:
            case Operation(Op.UNEQUAL, (Ref(variable), Number(int(value)))) if [
                variable
            ] == self.names:
                self.exempt = value

    @classmethod
    def recognises(cls, expr: Expr) -> bool:
        return super().recognises(expr) and isinstance(expr.parts[-1], Only)

    def check(self, parsed: Format, values: Values) -> Violation:
        rows, bad = self._tested(values), np.zeros(values.rows(self.table), bool)
        lists = values.owners[self.table.number][rows]
        bad[rows] = repeats([lists, *(values[each][rows] for each in self.names)])
        return Violation(self.table, bad, "has come before")

    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        yield self.call(code, only=[code.of(self.test, code.at(self.table))])

    def repair(self, parsed: Format, values: Values, rng: Generator | None) -> None:
        """Pushes equal numbers apart. Those that find no room become exempt, as some do anyway."""
        variable = self.names[0]
        if len(self.names) > 1 or not isinstance(variable, Numeric) or variable.decimals:
            return
        low, high = (values.whole(each, self.table) for each in values.bounds(variable))
        column = values[variable].astype(np.result_type(low, high, values[variable]))
        can_be_exempt = self.exempt is not None and (low <= self.exempt) & (self.exempt <= high)
        if rng and self.exempt is not None:
            share = pick(rng, (0, 0, 0.1, 0.5, 0.5, 0.9))
            column[can_be_exempt & (rng.random(len(column)) < share)] = self.exempt
        values[variable] = column
        if not self.check(parsed, values).rows.any():
            return
        rows = self._tested(values)
        lists = values.owners[self.table.number][rows]
        pushed = pushed_apart(lists, column[rows], high[rows])
        # Labels start from 1, and what lies below that usually has a meaning of its own.
        lost = pushed < np.maximum(low[rows], np.minimum(column[rows], 1))
        if self.exempt is not None:
            pushed[lost & np.asarray(can_be_exempt)[rows]] = self.exempt
        values[variable] = column = column.copy()
        column[rows] = pushed

    def redrawn(self, turn: int) -> Sequence[Variable]:
        return () if isinstance(self.last, Numeric) and self.names == [self.last] else self.names

    def _tested(self, values: Values) -> Rows:
        present = values.present(self.expr, self.table)
        return np.flatnonzero(values.column(self.test, self.table).astype(bool) & present)


def pushed_apart(lists: Rows, column: Rows, high: Rows, copies: Rows | int = 1) -> Rows:
    """The nearest values up to `high`, in the same order, with only so many copies in a list."""
    order = ranks([lists, column]).argsort(kind="stable")
    slots = Slots(np.random.default_rng(0), 0, 0, lists)
    before, after = slots.position // copies, (slots.count - 1) // copies
    rising = column[order] - before
    for own in np.split(rising, np.flatnonzero(slots.position == 0)[1:]):
        np.maximum.accumulate(own, out=own)
    return np.asarray((np.minimum(rising, high[order] - after) + before)[order.argsort()])
