"""Turns the names and calls of a parsed expression into variables and operations."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import reduce
from itertools import combinations, product

from generators.formats.arithmetic import TooLarge, calculate
from generators.formats.errors import FormatError
from generators.formats.model import GRAPH_RULES, GROUP_RULES, TOTALS, Expr, Kind, Variable

_MANY = range(1, 10)
_ARGUMENTS = {
    **dict.fromkeys(("len", "abs", "sum", "permutation"), range(1, 2)),
    **dict.fromkeys(("count", "gcd", *GRAPH_RULES), range(2, 3)),
    **dict.fromkeys(("min", "max", "distinct", "sorted"), _MANY),
}
_ON_TEXT = ("==", "!=", "in", "count", "distinct", "sorted")

LookUp = Callable[[Expr], Variable]


def resolve(expr: Expr, look_up: LookUp) -> Expr:
    """Also works out constants, and refuses what cannot be calculated."""
    if expr.op == "name":
        return replace(expr, op="variable", value=look_up(expr))
    if expr.op == "chain":
        pairs = [resolve(pair, look_up) for pair, _ in comparisons(expr, skipping=False)]
        return reduce(lambda a, b: _checked(Expr("and", (a, b), place=expr.place)), pairs)
    if expr.op == "letters":
        raise FormatError(expr.place, "letters must be declared on a line of their own")
    expr = replace(expr, args=tuple(resolve(arg, look_up) for arg in expr.args))
    return _checked(_called(expr) if expr.op == "call" else expr)


def comparisons(chain: Expr, skipping: bool) -> Iterator[tuple[Expr, tuple[Expr, ...]]]:
    """Each pair that a chain compares, with what it skips: `a < b <= c` also says `a < c`."""
    for first, last in combinations(range(len(chain.args)), 2):
        signs = set(chain.value[first:last])
        ordered = signs <= {"<", "<=", "=="} or signs <= {">", ">=", "=="}
        if last == first + 1 or (skipping and ordered):
            sign = min(signs, key=lambda each: (each == "==", len(each)))
            skipped = tuple(item for group in chain.args[first + 1 : last] for item in group.args)
            for pair in product(chain.args[first].args, chain.args[last].args):
                named = next((side for side in pair if side.op != "number"), pair[0])
                yield Expr(sign, pair, place=named.place), skipped


def is_text(expr: Expr) -> bool:
    if expr.op != "variable":
        return expr.op == "text"
    return expr.value.kind is Kind.WORD or any(isinstance(each, str) for each in expr.value.tokens)


def first_not_whole(expr: Expr) -> Expr | None:
    """The first part of it that is text or a decimal."""
    for each in expr.walk():
        decimal = each.value.decimals if each.op == "variable" else isinstance(each.value, float)
        if decimal or is_text(each):
            return each
    return None


def _called(call: Expr) -> Expr:
    name, args = call.value, call.args
    if name not in _ARGUMENTS:
        close = get_close_matches(name, [*_ARGUMENTS, "decimals"], 1)
        advice = f"did you mean '{close[0]}'?" if close else f"choose from {', '.join(_ARGUMENTS)}"
        if name == "decimals":
            raise FormatError(call.place, "write it on a line of its own, as decimals(x) <= 6")
        raise FormatError(call.place, f"there is no function '{name}'; {advice}")
    if len(args) not in _ARGUMENTS[name]:
        wanted = "one argument" if _ARGUMENTS[name].start == 1 else "two arguments"
        raise FormatError(call.place, f"{name} takes {wanted}")
    word = args[0].value.length if args[0].op == "variable" else None
    if word and name in ("len", "abs"):
        return replace(call, op="variable", args=(), value=word)
    if name == "len":
        raise FormatError(args[0].place, "len needs a word; declare one as in `s in [a-z]`")
    if name in ("min", "max") and len(args) == 1:
        name = "least" if name == "min" else "greatest"
    if name in (*TOTALS, *GROUP_RULES) and not args[0].table:
        raise FormatError(args[0].place, f"{call.value} needs a name of the layout")
    if name == "count" and args[1].op not in ("number", "text"):
        raise FormatError(
            args[1].place, 'count needs a number or a letter in quotes, as in count(row, "S")'
        )
    if name in GROUP_RULES:
        for arg in args:
            if arg.op != "variable" or arg.table is not args[0].table or not arg.value.table.parent:
                raise FormatError(arg.place, f"{name} needs names from one list or repeat")
    return replace(call, op=name, value=None)


def _checked(expr: Expr) -> Expr:
    for arg in expr.args:
        if arg.op in GROUP_RULES:
            raise FormatError(arg.place, f"{arg.op} must stand on a line of its own")
        if is_text(arg) and expr.op not in _ON_TEXT:
            advice = "; for its length, write len(...)" if arg.op == "variable" else ""
            raise FormatError(arg.place, f"this is text, and a number is needed{advice}")
        if arg.table and expr.table and expr.op not in TOTALS and arg.table not in expr.table.path:
            cause = (
                "these names are in lists or repeats of different lengths, so they have no pairs"
            )
            raise FormatError(arg.place, cause)
    if expr.op in ("==", "!=", "count") and is_text(expr.args[0]) != is_text(expr.args[1]):
        raise FormatError(expr.place, "this compares text with a number")
    if expr.op == "gcd" and first_not_whole(expr):
        raise FormatError(expr.place, "gcd needs whole numbers")
    if not expr.args or expr.variables:
        return expr
    if expr.op == "in" or is_text(expr.args[0]):
        raise FormatError(expr.place, "this needs a name of the layout")
    if expr.op == "^" and expr.args[0].value < 0 and first_not_whole(expr.args[1]):
        raise FormatError(expr.place, "this is a root of a negative number")
    if (expr.op in ("/", "//", "%") and not expr.args[1].value) or (
        expr.op == "^" and expr.args[1].value < 0 == expr.args[0].value
    ):
        raise FormatError(expr.args[1].place, "this divides by zero")
    try:
        value = calculate(expr.op, *(arg.value for arg in expr.args))
    except TooLarge as error:
        raise FormatError(expr.place, str(error)) from None
    whole = isinstance(value, float) and value.is_integer()
    return Expr("number", value=int(value) if whole else value, place=expr.place)
