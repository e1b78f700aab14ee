"""The plain conditions that a set of valid inputs all meet."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product

import numpy as np

from generators.chance import seeded
from generators.formats.drafting.draft import number_text
from generators.formats.drawing.families import FormatFamily
from generators.formats.drawing.inputs import draw_input
from generators.formats.errors import FormatError, Mismatch
from generators.formats.model.format import Format
from generators.formats.model.terms import Expr, Ref, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Numeric, Token, Word
from generators.formats.roles import Roles
from generators.formats.syntax.parsing import parse_format
from generators.shapes import numbers as number_shapes

_FORMULAS: dict[str, Callable[[Expr], Expr]] = {
    "{0}": lambda y: y,
    "{0} - 1": lambda y: y - 1,
    "{0} + 1": lambda y: y + 1,
    "2 * {0}": lambda y: y * 2,
    "{0} * ({0} - 1) // 2": lambda y: y * (y - 1) // 2,
}
_TRIED_SHAPES = (number_shapes.uniform, number_shapes.least, number_shapes.tiny_values)
_OUTLINES = (
    "convex({})",
    'convex({}, "clockwise")',
    'convex({}, "either")',
    'convex({}, "collinear")',
    'polygon({}, "counterclockwise")',
    'polygon({}, "clockwise")',
    "polygon({})",
)


parse_once = lru_cache(maxsize=256)(parse_format)
"""Drafting looks at the same few texts again and again."""


def extremes(variable: Variable, inputs: Sequence[Values]) -> tuple[int, int] | None:
    """The least and the greatest value in its column, over all the inputs."""
    columns = [each[variable][each.rows_with(Ref(variable), variable.table)] for each in inputs]
    ends = [int(end) for column in columns if len(column) for end in (column.min(), column.max())]
    return (min(ends), max(ends)) if ends else None


def rounded_out(low: int, high: int) -> tuple[int, int]:
    """Bounds that a statement might give for values that were seen to span these."""
    top = max(abs(low), abs(high), 1)
    unit = 10 ** (len(str(top)) - 1)
    top = next(unit * step for step in (1, 2, 5, 10) if unit * step >= top)
    return min(low, 1) if low >= 0 else -top, top if high > 0 else 0 if high == 0 else -1


def value_text(variable: Variable, scaled: int) -> str:
    whole, rest = divmod(scaled, 10**variable.decimals)
    return variable.spell([scaled])[0].rstrip("0") if rest else number_text(whole)


@dataclass
class _Gaps:
    """Between a name and a formula, over the inputs that have been `seen`."""

    seen: int = 0
    least: float = math.inf
    most: float = -math.inf
    met: int = 0
    """In how many inputs the greatest was 0."""


class Relations:
    """How the names of a growing list of inputs stand to each other."""

    def __init__(self, inputs: Sequence[Values]) -> None:
        self._inputs = inputs
        self._gaps: defaultdict[Expr, _Gaps] = defaultdict(_Gaps)

    def bounds(
        self, variable: Variable, others: Sequence[Variable], stated: str
    ) -> tuple[str, str]:
        """A lower and an upper bound by an earlier name that always hold and are sometimes met.

        Of several upper ones it is one that is `stated`, or else the one that is met most often.
        The others are met by chance, and a product most easily.
        """
        low, merits = "", {"": (False, False, 0)}
        visible = [
            each
            for each in others
            if each.number < variable.number and each.table in variable.table.path
        ]
        for (formula, make), other in product(_FORMULAS.items(), reversed(visible)):
            gaps = self._gaps_of(Ref(variable) - make(Ref(other)))
            least, most = gaps.least, gaps.most
            if least == most == 0 and formula == "{0}":
                return other.name, other.name
            text, is_plain = formula.format(other.name), "*" not in formula
            if least == 0 and is_plain:
                low = low or text
            if most == 0:
                merits[text] = f"{variable.name} <= {text}\n" in stated, is_plain, gaps.met
        return low, max(merits, key=merits.__getitem__)

    def _gaps_of(self, difference: Expr) -> _Gaps:
        gaps = self._gaps[difference]
        for values in self._inputs[gaps.seen :]:
            if not gaps.least < 0 < gaps.most and len(own := _present(values, difference)):
                gaps.least, gaps.most = min(gaps.least, own.min()), max(gaps.most, own.max())
                gaps.met += own.max() == 0
        gaps.seen = len(self._inputs)
        return gaps


def _present(values: Values, expr: Expr) -> np.ndarray:
    assert expr.table
    return values.column(expr, expr.table)[values.rows_with(expr, expr.table)]


def ruled_names(parsed: Format) -> Iterator[tuple[Variable, ...]]:
    """What a rule may be about: each list, and each two names that stand side by side."""
    written = [
        each
        for each in parsed.variables
        if isinstance(each, Numeric | Word | Token) and not each.stands_in
    ]
    yield from ((each,) for each in written if each.table.parent)
    for first, second in pairwise(written):
        if first.table is second.table and first.place.line == second.place.line:
            yield first, second


def possible_rules(parsed: Format) -> Iterator[list[str]]:
    """Groups of rules, each rule implying those after it in its group."""
    for variables in ruled_names(parsed):
        first, last = variables[0], variables[-1]
        names = f"({', '.join(each.name for each in variables)})"
        numbers = isinstance(first, Numeric) and isinstance(last, Numeric)
        below = f"{first.name} < {last.name}"
        if first is last:
            yield [f"permutation{names}", f"distinct{names}"] if numbers else [f"distinct{names}"]
            yield [f"sorted{names}"]
        elif numbers and first.table.parent and _are_labels(first, last):
            yield [f"tree{names}", f"simple{names}", f"distinct{names}"]
            yield [f"tree{names}", f"connected{names}"]
            yield [f"tree{names}", below, f"acyclic{names}"]
            yield [f"tree{names}", f"simple{names}", below, f"{first.name} != {last.name}"]
        else:
            if first.table.parent:
                yield [f"distinct{names}"]
            if numbers and parsed.counts.isdisjoint(variables):
                yield [below, f"{first.name} != {last.name}"]
                yield [below, f"{first.name} <= {last.name}"]
            elif isinstance(first, Word) and isinstance(last, Word) and _may_be_alike(first, last):
                yield [f"{first.name} != {last.name}"]


def possible_promises(parsed: Format) -> Iterator[list[str]]:
    """Groups of rules that small examples often meet by chance, the strictest of each first."""
    for variables in ruled_names(parsed):
        first, last = variables[0], variables[-1]
        if first is last or not first.table.parent or first.is_text or last.is_text:
            continue
        names, last_vertex = f"{first.name}, {last.name}", first.capped_by[:1]
        if _are_labels(first, last):
            yield [f"tree({names})", f"bipartite({names})"]
            yield [f"tree({names})", f"{first.name} < {last.name}", f"acyclic({names})"]
            to_last = [f"reachable({names}, 1, {each.name})" for each in last_vertex]
            yield [f"reachable({names})", *to_last]
            yield [f"tree({names})", f"connected({names})"]
        elif parsed.counts.isdisjoint(variables):
            yield [each.format(names) for each in _OUTLINES]


def possible_patterns(parsed: Format) -> Iterator[list[str]]:
    """As `possible_promises`, for the rules about one name: its positions, primes and brackets."""
    for each in parsed.variables:
        name, rows = each.name, each.table.parent
        if isinstance(each, Word) and not set(each.letters).isdisjoint("([{<"):
            yield [f"balanced({name})"]
        if isinstance(each, Word) and not (each.in_list or each.stands_in):
            yield [f"{name}[i] != {name}[i + 1]"]
        if (
            not isinstance(each, Numeric)
            or each.stands_in
            or each in parsed.counts
            or not each.room
        ):
            continue
        yield [f"prime({name})"]
        if rows:
            yield [f"{name}[i] {sign} {name}[i + 1]" for sign in (">", ">=", "!=")]
        if rows and each.in_list and rows.count and rows.count == each.table.count:
            yield [f"{name}[i][j] == {name}[j][i]"]
            yield [f"{name}[i][i] == 0"]
        elif each.in_list:
            yield [f"{name}[1] == {first}" for first in (0, 1)]
            yield [f"{name}[i] != i"]


def _may_be_alike(first: Word, second: Word) -> bool:
    return not set(first.letters).isdisjoint(second.letters)


def _are_labels(first: Variable, second: Variable) -> bool:
    """Whether both run up to one earlier number, as the ends of an edge do."""
    return any(each.table is not first.table for each in {*first.capped_by} & {*second.capped_by})


def holds(text: str, rule: str, inputs: Sequence[Values]) -> bool | None:
    """Whether inputs of the format `text` meet one more rule. None if it cannot have that rule."""
    try:
        before, ruled = len(parse_once(text).rules), parse_once(f"{text}{rule}\n")
    except FormatError:
        return None
    return not any(
        each.check(ruled, values).rows.any() for each in ruled.rules[before:] for values in inputs
    )


@lru_cache(maxsize=64)
def can_fail(text: str, rule: str) -> bool:
    """Whether a rule says something new: some of a few small inputs of the format break it."""
    with suppress(FormatError, Mismatch):
        roles = Roles(parse_once(text))
        for seed, shape in enumerate(_TRIED_SHAPES * 3):
            size = roles.all_sizes[min(2 + seed, len(roles.all_sizes) - 1)]
            values = draw_input(roles, FormatFamily("", "", shape), size, seeded(seed))
            if holds(text, rule, [values]) is False:
                return True
    return False
