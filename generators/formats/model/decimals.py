"""Rewrites arithmetic on decimals as arithmetic on whole numbers, so that 0.1 + 0.2 is 0.3."""

from dataclasses import replace
from decimal import Decimal

from generators.formats.model.arithmetic import COMPARISONS, Op
from generators.formats.model.positions import Item
from generators.formats.model.terms import Expr, Greatest, Least, Number, Operation, Ref, Sum

_SAME_SCALE = (Op.ADD, Op.SUBTRACT, Op.REMAINDER, Op.ABS, Op.MIN, Op.MAX, *COMPARISONS)


def in_units(expr: Expr) -> tuple[Expr, int] | None:
    """A whole number, and the power of ten by which that exceeds the value.

    None if it divides, or is in another way no sum or product.
    """
    parts = [scaled for part in expr.parts if (scaled := in_units(part))]
    if len(parts) < len(expr.parts):
        return None
    match expr:
        case Number(value):
            exact = Decimal(str(value))
            power = max(0, -int(exact.as_tuple().exponent))
            return Number(int(exact.scaleb(power))) if isinstance(value, float) else expr, power
        case Ref(variable):
            return Ref(variable, in_units=True), variable.decimals
        case Item(of):
            return replace(expr, of=replace(of, in_units=True)), of.variable.decimals
        case Sum() | Greatest() | Least():
            return replace(expr, term=parts[0][0]), parts[0][1]
        case Operation(Op.MULTIPLY):
            return parts[0][0] * parts[1][0], parts[0][1] + parts[1][1]
        case Operation(Op.POWER, (_, Number(2 | 3 as degree) as exponent)):
            return Operation(Op.POWER, (parts[0][0], exponent)), parts[0][1] * int(degree)
        case Operation(op) if op in _SAME_SCALE:
            power = max(own for _, own in parts)
            return Operation(op, tuple(part * 10 ** (power - own) for part, own in parts)), power
    return None
