"""Rewrites arithmetic on decimals as arithmetic on whole numbers, so that 0.1 + 0.2 is 0.3."""

from dataclasses import replace
from decimal import Decimal

from generators.formats.expressions import COMPARISONS
from generators.formats.model import Expr, apply, number

Scaled = tuple[Expr, int]
"""A whole number, which is the value times ten to this power."""

_SAME_SCALE = ("+", "-", "%", "abs", "min", "max", "sum", "greatest", "least", *COMPARISONS)


def in_units(expr: Expr) -> Scaled | None:
    """None if it divides, or is in another way no sum or product."""
    if expr.op == "number":
        if not isinstance(expr.value, float):
            return expr, 0
        exact = Decimal(str(expr.value))
        power = max(0, -int(exact.as_tuple().exponent))
        return number(int(exact.scaleb(power))), power
    if expr.op == "variable":
        power = expr.value.decimals
        return (apply("units", expr) if power else expr), power
    parts = [part for arg in expr.args if (part := in_units(arg))]
    if len(parts) < len(expr.args):
        return None
    if expr.op == "*":
        return apply("*", parts[0][0], parts[1][0]), parts[0][1] + parts[1][1]
    if expr.op == "^" and expr.args[1].value in (2, 3):
        return apply("^", parts[0][0], expr.args[1]), parts[0][1] * expr.args[1].value
    if expr.op not in _SAME_SCALE:
        return None
    power = max(own for _, own in parts)
    args = (apply("*", part, 10 ** (power - own)) if own < power else part for part, own in parts)
    return replace(expr, args=tuple(args)), power
