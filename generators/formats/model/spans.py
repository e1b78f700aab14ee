"""Interval arithmetic: how small and how great an expression can be."""

import math
from contextlib import suppress
from itertools import product
from typing import Any

from generators.formats.model.arithmetic import COMPARISONS, Op, TooLarge
from generators.formats.model.terms import Count, Expr, Member, Number, Operation, Ref, Share, Sum
from generators.formats.model.variables import Token

_UNKNOWN = -math.inf, math.inf


def span(expr: Expr) -> tuple[Any, Any]:
    """No input gives it a value outside these two."""
    match expr:
        case Number(value):
            return value, value
        case Ref(Token(tokens=tokens)):
            return tokens[0], tokens[-1]
        case Ref(variable):
            return variable.bounds.least, variable.bounds.most
        case Count():
            return 0, 1 << 40
        case Sum(term):
            assert term.table
            return span(term * (term.table.count or 1))
        case Member() | Operation(Op.AND | Op.OR | Op.NOT):
            return _UNKNOWN
        case Operation(op) if op in COMPARISONS:
            return _UNKNOWN
    spans = [span(part) for part in expr.parts]
    if any(abs(end) == math.inf for each in spans for end in each):
        return _UNKNOWN
    match expr:
        case Share(unit=unit):
            return unit, spans[0][1]
        case Operation(Op.REMAINDER | Op.GCD | Op.ABS):
            return 0, max(map(abs, spans[-1]))
        case Operation(op):
            with suppress(TooLarge):
                corners = [op.calculate(*each) for each in product(*spans)]
                return min(corners), max(corners)
            return _UNKNOWN
    return spans[0]
