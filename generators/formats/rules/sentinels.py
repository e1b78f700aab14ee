"""Keeps each turn of a `repeat ... until` from beginning like the line that ends it.

Solvers read tokens and not lines, so the tokens of a turn are compared across its lines.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain
from typing import NamedTuple

import numpy as np

from generators.formats.errors import FormatError, Mismatch
from generators.formats.model.arithmetic import Mask, Op
from generators.formats.model.code import Check, Code
from generators.formats.model.format import Format, Rule, Violation
from generators.formats.model.layout import (
    Either,
    InputLine,
    LineItem,
    Repeat,
    Until,
    ValueList,
    is_same_token,
    without_point,
)
from generators.formats.model.parts import Parts
from generators.formats.model.spans import span
from generators.formats.model.terms import (
    AtMost,
    Expr,
    Number,
    Operation,
    Ref,
    RowTable,
    Text,
    Variable,
)
from generators.formats.model.values import Values
from generators.formats.model.variables import Choice, Numeric, Token, Word

_NO_TOKEN = ("",)
"""Stands for the end of the input. Only a turn without tokens begins like it."""


class _Lookalike(NamedTuple):
    """One way in which a turn can begin like the sentinel."""

    conditions: tuple[Expr, ...] = ()
    first_of: tuple[RowTable, ...] = ()
    """The inner lists and `repeat`s, of which only the first row counts."""
    in_list: tuple[tuple[Expr, ...], ...] = ()
    """The conditions on each of the first items of a list."""
    is_blank: bool = True

    def given(self, *conditions: Expr) -> "_Lookalike":
        return self._replace(conditions=(*self.conditions, *conditions))


class UnlikeSentinel(Rule):
    def __init__(self, parsed: Format, repeat: Repeat, until: Until, way: _Lookalike) -> None:
        terms = [*way.conditions, *chain(*way.in_list)]
        if all(isinstance(each, Choice) for term in terms for each in term.variables):
            raise FormatError(until.place, "its lines can begin just like the line that ends them")
        every = reduce(lambda left, right: Operation(Op.AND, (left, right)), terms)
        super().__init__(Operation(Op.NOT, (every,), place=until.place))
        self._way, self._turns = way, repeat.table
        # A name that a list has been opened for cannot be drawn again.
        self._names: list[Variable] = []
        for step in parsed.steps[parsed.steps.index(self.last) :: -1]:
            if isinstance(step, RowTable | Choice) or step.table is not self.table:
                break
            if step in self.expr.variables:
                self._names.insert(0, step)

    @classmethod
    def recognises(cls, expr: Expr) -> bool:
        return False

    def check(self, parsed: Format, values: Values) -> Violation:
        way, table = self._way, self.table
        alike = self._all(values, way.conditions)
        for inner in (each for each in way.first_of if each in table.path):
            alike &= (values.positions(inner) == 0)[values.ancestors(table, inner)]
        for position, conditions in enumerate(way.in_list):
            owners = values.owners[table.number]
            differs = (values.positions(table) == position) & ~self._all(values, conditions)
            alike &= ~np.isin(owners, owners[differs])
        if way.is_blank and self._turns in table.path:
            is_last = np.diff(values.owners[self._turns.number], append=-1) != 0
            alike &= is_last[values.ancestors(table, self._turns)]
        return Violation(table, alike, "would be taken for the end")

    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        """The validator sees to it while it reads, in `Text.until`."""
        return ()

    def bounds(self, rules: Sequence[Rule]) -> Iterator[AtMost]:
        """Under `until 0` and `0 <= n`, n is at least 1."""
        match self._way:
            case _Lookalike((Operation(_, (Ref(variable) as own, Number(value))),), (), (), False):
                is_whole = isinstance(variable, Numeric) and not variable.decimals
                if is_whole and value <= variable.bounds.least and value < variable.bounds.most:
                    yield Number(value + 1, place=self.expr.place), own

    def redrawn(self, turn: int) -> Sequence[Variable]:
        return self._names if turn % 2 else self._names[-1:]

    def _all(self, values: Values, conditions: Sequence[Expr]) -> Mask:
        found = np.ones(values.rows(self.table), bool)
        for each in conditions:
            found &= values.column(each, self.table).astype(bool)
        return found


def sentinel_rules(parsed: Format, repeat: Repeat, until: Until) -> list[Rule]:
    """The variables must have their bounds."""
    ways = _lookalikes(repeat.body, until.sentinel or _NO_TOKEN, _Lookalike())
    return [UnlikeSentinel(parsed, repeat, until, each) for each in ways]


def _lookalikes(
    ahead: Sequence[InputLine | Repeat | Either | LineItem], tokens: Sequence[str], way: _Lookalike
) -> Iterator[_Lookalike]:
    """The ways in which what is ahead and the tokens agree until one of the two runs out."""
    if not ahead or not tokens:
        yield way
        return
    first, *rest = ahead
    if isinstance(first, InputLine):
        yield from _lookalikes([*first.items, *rest], tokens, way)
    elif isinstance(first, Either):
        for number, branch in enumerate(first.branches):
            taken = _equal(Ref(first.choice), Number(number))
            yield from _lookalikes([*branch, *rest], tokens, way.given(taken))
    elif isinstance(first, Repeat):
        inside = way._replace(first_of=(*way.first_of, first.table))
        yield from _lookalikes(first.body, tokens, inside)
        sentinel = first.until.sentinel if first.until else ()
        yield from _if_empty(first.table.count, [*sentinel, *rest], tokens, way)
    elif isinstance(first, ValueList):
        table, spelled = first.item.table, [_spelling(first.item, each) for each in tokens]
        if spelled[0]:
            never = (_equal(Number(0), Number(1)),)
            in_list = tuple(each or never for each in spelled)
            yield _Lookalike(way.conditions, (*way.first_of, table), in_list, is_blank=False)
        yield from _if_empty(table.count, rest, tokens, way)
    else:
        if (conditions := _spelling(first, tokens[0])) is not None:
            matched = way.given(*conditions)._replace(is_blank=False)
            yield from _lookalikes(rest, tokens[1:], matched)
        if isinstance(first, Word):
            yield from _if_empty(Ref(first.length), rest, tokens, way)


def _if_empty(
    count: Expr | None,
    ahead: Sequence[InputLine | Repeat | Either | LineItem],
    tokens: Sequence[str],
    way: _Lookalike,
) -> Iterator[_Lookalike]:
    if count and span(count)[0] <= 0:
        yield from _lookalikes(ahead, tokens, way.given(_equal(count, Number(0))))


def _spelling(item: str | Variable | Parts, token: str) -> tuple[Expr, ...] | None:
    """The conditions under which an item is this token. None if it never is."""
    if isinstance(item, str) or not token:
        return () if isinstance(item, str) and is_same_token(item, token) else None
    try:
        if isinstance(item, Parts):
            pairs = zip((each.variable for each in item.parts), item.split([token]), strict=True)
            return tuple(_has(variable, column[0]) for variable, column in pairs)
        return (_has(item, item.parse([token if item.is_text else without_point(token)])[0]),)
    except Mismatch:
        return None


def _has(variable: Variable, held: str | int) -> Expr:
    """`held` is as its column holds it."""
    value = variable.tokens[int(held)] if isinstance(variable, Token) else held
    if isinstance(value, str):
        return _equal(Ref(variable), Text(value))
    return _equal(
        Ref(variable), Number(value / 10**variable.decimals if variable.decimals else value)
    )


def _equal(left: Expr, right: Expr) -> Expr:
    return Operation(Op.EQUAL, (left, right))
