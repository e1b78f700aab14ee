"""The rule for a condition on positions, such as `a[1] == 1` or `f[i] > f[i + 1]`."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.random import Generator

from generators.chance import seeded
from generators.formats.errors import FormatError
from generators.formats.model.arithmetic import COMPARISONS, FALLING, RISING, STRICT, Op
from generators.formats.model.code import Check, Code, provided
from generators.formats.model.format import Format, Rule, Violation
from generators.formats.model.instances import Instances, bindings, leaves_of
from generators.formats.model.positions import (
    CountOfEach,
    Item,
    Ranged,
    free_indices,
    items_of,
    rewritten,
    slope,
    split_offset,
)
from generators.formats.model.spans import span
from generators.formats.model.terms import AtMost, Expr, Operation, Ref, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Numeric
from generators.formats.rules.conditions import Condition

_MOST_INSTANCES = 10**7


class AtPositions(Rule):
    """It holds for every value of its free indices at which all the positions exist."""

    relies_on_bounds = repairs_last = disturbs_others = True

    def __init__(self, expr: Expr) -> None:
        self.items = items_of(expr)
        indexing = {v for item in self.items for index in item.indices for v in index.variables}
        if counts := [each for each in expr.walk() if isinstance(each, CountOfEach)]:
            cause = "compare this with a bound, as in count(a, c) <= 3 for c = 1..n"
            raise FormatError(counts[0].place, cause)
        if idle := sorted(each.name for each in free_indices(expr) - indexing):
            cause = f"{idle[0]} picks no position here; give an index its range as in "
            raise FormatError(expr.place, cause + "a[i] < a[i + 1] for i = 1..k")
        super().__init__(expr)

    @classmethod
    def recognises(cls, expr: Expr) -> bool:
        truth = expr
        while isinstance(truth, Ranged):
            truth = truth.term
        compares = isinstance(truth, Operation) and truth.op in COMPARISONS
        indexed = items_of(expr) or free_indices(expr)
        return bool(indexed) and (compares or Condition.recognises(truth))

    def check(self, parsed: Format, values: Values) -> Violation:
        instances, bad = Instances(values, self.expr), np.zeros(values.rows(self.table), bool)
        if not len(failing := np.flatnonzero(instances.failing())):
            return Violation(self.table, bad)
        bad[instances.rows[failing]] = True
        facts = list(instances.facts(int(failing[0])))
        cells = [(variable, row) for _, variable, row in facts if row is not None]
        return Violation(self.table, bad, ", ".join(text for text, _, _ in facts), cells)

    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        """As `Instances` has it."""
        at, truth, within, sense = code.at(self.table), self.expr, list[str](), list[str]()
        for index, item, level, offset in bindings(self.expr):
            place, exists = code.locate(item, at, level)
            rows = f"upto({code.length(item, place, level)})"
            shift = code.of(item.firsts[level] - (1 + offset), at)
            rows = rows if shift == "0" else f"shifted({rows}, {shift})"
            within += *provided(exists), f"for {code.name_of(index)} in {rows}"
        while isinstance(truth, Ranged):
            sense.append(" <= ".join(code.of(e, at) for e in (truth.low, truth.index, truth.high)))
            truth = truth.term
        for leaf in leaves_of(truth):
            place, inside = at, code.pointing_inside(leaf, at)
            if isinstance(leaf, Item):
                place, exists = code.locate(leaf, at, len(leaf.indices))
                sense += () if leaf.pointers else exists
            for present in code.present(Ref(leaf.variable), place):
                sense.append(f"(not ({' and '.join(inside)}) or {present})" if inside else present)
        yield Check(self.table, code.of(truth, at), (*within, *provided(sense)))

    def repair(self, parsed: Format, values: Values, rng: Generator | None) -> None:
        """A name that points is moved. If it has nowhere to go, what it points at is changed."""
        # Most formats have no positions, and need not wait for these imports.
        from generators.formats.rules.pointers import move_pointers, pointers_of
        from generators.formats.rules.settling import settle

        known = [
            rule
            for rule in parsed.rules
            if isinstance(rule, AtPositions) and rule.last.number <= self.last.number
        ]
        if pointers_of(parsed, self):
            move_pointers(parsed, values, self, rng or seeded(0))
            target = next(item.variable for item in self.items if self.last in item.pointers)
            settle(parsed, values, target, [r for r in known if target in r.expr.variables], rng)
            return
        together = [r for r in known if r.last is self.last and not pointers_of(parsed, r)]
        if self is together[-1]:
            settle(parsed, values, self.last, together, rng)

    def redrawn(self, turn: int) -> Sequence[Variable]:
        return ()

    def bounds(self, rules: Sequence[Rule]) -> Iterator[AtMost]:
        """`s[a] == "."` keeps a inside s, and `a[i] <= i` keeps each a below the last i."""
        if not (isinstance(self.expr, Operation) and self.expr.op in COMPARISONS):
            return
        for item in self.items:
            if item.pointers and not items_of(item.indices[0]) and not free_indices(item):
                yield item.firsts[0], item.indices[0]
                yield item.indices[0], item.last_index(0)
        item, (left, right), op = self.items[0], self.expr.args, self.expr.op
        runs = item.indices == tuple(map(Ref, free_indices(self.expr))) and len(item.indices) == 1
        if runs and len(self.items) == 1 and isinstance(item.variable, Numeric):
            if op in (*RISING, Op.EQUAL):
                yield from _at_any_position(item, left, right)
            if op in (*FALLING, Op.EQUAL):
                yield from _at_any_position(item, right, left)

    def count_bounds(self, parsed: Format) -> Iterator[AtMost]:
        """Values that rise from row to row need room to do so."""
        self._require_few_instances()
        match self.expr:
            case Operation(op, (Item(_, (here,)) as a, Item(_, (there,)) as b)):
                (index, start), (other, stop) = split_offset(here), split_offset(there)
                if index != other or abs(start - stop) != 1 or not free_indices(index):
                    return
                first, second = sorted((a.variable, b.variable), key=lambda each: each.number)
                whole = isinstance(first, Numeric) and not self.expr.first_not_whole()
                low, high = first.common_bounds()[0], second.common_bounds()[1]
                count = first.table.count
                one_chain = first is second or first in second.floored_by
                if whole and one_chain and low and high and count and not self.expr.optional:
                    between, within = op in STRICT, Ref(first) + 1 in second.bounds.lows
                    if op in (*RISING, *FALLING) and (between or within):
                        yield count * (between + within), high - low + int(between)

    def _require_few_instances(self) -> None:
        """As in `a[i] != a[j]`, a line can have many more instances than the input has values."""
        depth = max(len(item.variable.table.path) + item.is_letter for item in self.items)
        if len(self.table.path) + len(free := free_indices(self.expr)) <= depth or not free:
            return
        lengths = [
            span(item.last_index(level))[1]
            for item in self.items
            for level in range(len(item.indices))
        ]
        outer = min(len(item.scope.path) for item in self.items)
        rows = math.prod(span(each.count)[1] for each in self.table.path[outer:] if each.count)
        if rows * max(lengths) ** len(free) > _MOST_INSTANCES:
            cause = f"this would compare more than {_MOST_INSTANCES:,} combinations of positions; "
            raise FormatError(self.expr.place, cause + "say it with distinct, sorted, min or max")


def _at_any_position(item: Item, low: Expr, high: Expr) -> Iterator[AtMost]:
    """`low <= high` for the item's whole list, with the index at the end that asks least."""
    index = item.indices[0]
    if (growth := slope(Operation(Op.SUBTRACT, (high, low)), index)) is not None:
        plain = {item: item.of, index: item.last_index(0) if growth > 0 else item.firsts[0]}
        yield rewritten(low, plain.get), rewritten(high, plain.get)
