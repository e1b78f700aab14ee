"""From the text of a format to its model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from generators.formats.bounds import derive_bounds
from generators.formats.errors import FormatError, FormatPlace
from generators.formats.expressions import COMPARISONS, Parser
from generators.formats.layout import LayoutParser, unknown
from generators.formats.model import GROUP_RULES, Expr, Format, Variable
from generators.formats.names import comparisons, resolve

MAX_LINES = 500
MAX_DECIMALS = 20
_COMMENT = re.compile(r"\s#")
_TRUTHS = (*COMPARISONS, *GROUP_RULES, "or", "not", "in")


def parse_format(text: str) -> Format:
    """Raises `FormatError`."""
    lines = [
        FormatPlace(number, len(line) - len(line.lstrip()), _COMMENT.split(line)[0].rstrip())
        for number, line in enumerate(text.expandtabs(4).split("\n"), 1)
        if line.strip() and not line.lstrip().startswith("#")
    ]
    if len(lines) > MAX_LINES:
        raise FormatError(lines[MAX_LINES], f"a format may have at most {MAX_LINES} lines")
    words = [line.text.strip().removesuffix(":").lower() for line in lines]
    where = words.index("where") if "where" in words else len(lines)
    if not where:
        raise FormatError(
            lines[0] if lines else FormatPlace(),
            "the format must begin with the layout of an input, such as `n` and then `a[n]`",
        )
    written = [part for line in lines[where + 1 :] for part in _parts(Parser(line).condition())]
    declared = _declarations(written)
    parsed = LayoutParser(lines[:where], declared).parse()
    for name, declaration in declared.items():
        if not any(each.name == name for each in parsed.variables):
            raise unknown(Expr("name", value=name, place=declaration.place), parsed.variables)
    for condition in written:
        if not _declared(condition):
            parsed.conditions += _conditions(condition, parsed.variables)
    derive_bounds(parsed)
    return parsed


def _parts(condition: Expr) -> Iterator[Expr]:
    if condition.op != "and":
        yield condition
        return
    for part in condition.args:
        yield from _parts(part)


def _declared(condition: Expr) -> list[tuple[Expr, Expr]]:
    """The names to which a condition gives their kind, each with that."""
    if condition.op in ("letters", "in") and all(arg.op == "name" for arg in condition.args):
        tokens = condition.value
        if condition.op == "in":
            mixed = any(isinstance(each, str) for each in tokens)
            tokens = tuple(map(str, tokens)) if mixed else tuple(sorted(tokens))
        return [(name, replace(condition, value=tokens)) for name in condition.args]
    if condition.op != "chain" or condition.value not in (("<=",), ("==",), ("<",)):
        return []
    calls, (digits, *_) = (side.args for side in condition.args)
    if not all(each.op == "call" and each.value == "decimals" for each in calls):
        return []
    if digits.op != "number" or digits.value not in range(1, MAX_DECIMALS + 1):
        raise FormatError(digits.place, f"give a number of decimals from 1 to {MAX_DECIMALS}")
    declaration = Expr("decimals", value=digits.value - (condition.value == ("<",)))
    return [(name, declaration) for call in calls for name in call.args if name.op == "name"]


def _declarations(conditions: Sequence[Expr]) -> dict[str, Expr]:
    found: dict[str, Expr] = {}
    for name, declaration in (each for condition in conditions for each in _declared(condition)):
        if name.value in found:
            line = found[name.value].place.line
            raise FormatError(name.place, f"line {line} has already said what {name.value} is")
        found[name.value] = replace(declaration, place=name.place)
    return found


def _conditions(written: Expr, variables: Sequence[Variable]) -> Iterator[Expr]:
    """One for each pair of a chain, and for each place in the layout at which its names stand."""
    pairs = comparisons(written, skipping=True) if written.op == "chain" else [(written, ())]
    for pair, skipped in pairs:
        # Where a branch lacks the middle of a chain, the ends must still be in order.
        if skipped and not any(v.stands_in for each in skipped for v in _meant(each, variables)):
            continue
        named = _meant(pair, variables)
        twice = [a for a in named if any(a is not b and a.name == b.name for b in named)]
        if twice and pair.op in GROUP_RULES and len(twice) == len(named):
            cause = f"{twice[0].name} stands in several places; rename the others"
            raise FormatError(pair.place, cause)
        anchors: Sequence[Variable | None] = twice or (None,)
        found = {
            resolve(pair, partial(_nearest, named, anchor)): None
            for anchor in anchors
            if _pairs_up(anchor, named, twice)
        }
        for condition in found:
            if condition.op == "number" and isinstance(condition.value, bool):
                if not condition.value:
                    raise FormatError(
                        pair.place, "this is never true, so no input satisfies the format"
                    )
            elif condition.op not in _TRUTHS:
                raise FormatError(
                    pair.place, "this is a value, and no condition; compare it with something"
                )
            elif not skipped or any(each.stands_in for each in condition.variables):
                yield condition


def _meant(expr: Expr, variables: Sequence[Variable]) -> list[Variable]:
    names = {each.value: each for each in expr.walk() if each.op == "name"}
    for name in names.values():
        if not any(each.name == name.value for each in variables):
            raise unknown(name, variables)
    return [each for each in variables if each.name in names]


def _pairs_up(
    anchor: Variable | None, named: Sequence[Variable], twice: Sequence[Variable]
) -> bool:
    """Whether the other names can be seen from this place, or stand inside it."""
    if anchor is None:
        return True
    near = [
        each for each in named if each.table in anchor.table.path or anchor.table in each.table.path
    ]
    complete = {each.name for each in near} == {each.name for each in named}
    return complete or (
        anchor is twice[0] and not any(_pairs_up(each, named, [anchor]) for each in twice[1:])
    )


def _nearest(named: Sequence[Variable], anchor: Variable | None, name: Expr) -> Variable:
    def nearness(each: Variable) -> tuple[bool, bool, bool]:
        assert anchor
        return each is anchor, each.block == anchor.block, each.table in anchor.table.path

    candidates = [each for each in named if each.name == name.value]
    return max(candidates, key=nearness) if anchor else candidates[0]
