"""Exact arithmetic on a number, or on a column of them: what may pass 64 bits is done in Python."""

import math
import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from generators.formats.expressions import MAX_DIGITS

Column = Any
"""A NumPy array, or one Python value that stands for all rows."""
WIDEST = 1 << 62

_PLAIN: dict[str, Callable[..., Column]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "//": operator.floordiv,
    "%": operator.mod, "^": operator.pow, "abs": abs, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne,
}  # fmt: skip
_BOTH: dict[str, tuple[Callable[..., Any], Callable[..., Column]]] = {
    "min": (min, np.minimum),
    "max": (max, np.maximum),
    "gcd": (math.gcd, np.gcd),
    "and": (lambda a, b: bool(a and b), np.logical_and),
    "or": (lambda a, b: bool(a or b), np.logical_or),
}


class TooLarge(ArithmeticError):
    def __init__(self) -> None:
        super().__init__(f"a number may have at most {MAX_DIGITS} digits")


def calculate(op: str, *args: Column) -> Column:
    """Dividing by zero divides by one, since rows that lack a value are calculated too."""
    arrays = any(isinstance(arg, np.ndarray) for arg in args)
    if op == "not":
        return np.logical_not(args[0]) if arrays else not args[0]
    if op in ("/", "//", "%"):
        args = args[0], args[1] + (args[1] == 0)
    if op == "^" or arrays:
        args = _widened(op, args)
    if op == "root":
        return _roots(*args) if arrays else _root(*args)
    if op in _BOTH:
        return reduce(_BOTH[op][arrays], args)
    try:
        if op == "/":
            return args[0] / args[1] if np.any(args[0] % args[1]) else args[0] // args[1]
        return _PLAIN[op](*args)
    except (OverflowError, ZeroDivisionError):
        raise TooLarge from None


def magnitude(column: Column) -> Any:
    if not isinstance(column, np.ndarray):
        return abs(column)
    return (
        max(-column.min(keepdims=True).item(), column.max(keepdims=True).item())
        if len(column)
        else 0
    )


def whole_numbers(values: list[int]) -> Column:
    wide = values and max(-min(values), max(values)) >= WIDEST
    return np.array(values, dtype=object if wide else np.int64)


def _root(value: int, degree: int) -> int:
    """Rounded down, by Newton's method. It is 0 for a negative value."""
    if (value := int(value)) < 1:
        return 0
    root = 1 << -(-value.bit_length() // degree)
    while (lower := ((degree - 1) * root + value // root ** (degree - 1)) // degree) < root:
        root = lower
    return root


def _roots(column: Column, degree: int) -> Column:
    different, places = np.unique(column, return_inverse=True)
    return whole_numbers([_root(each, degree) for each in different.tolist()])[places]


def _widened(op: str, args: tuple[Column, ...]) -> tuple[Column, ...]:
    if op == "^":
        base, power = map(magnitude, args)
        if base > 1 and (power > 4 * MAX_DIGITS or power * math.log10(base) > MAX_DIGITS):
            raise TooLarge
        wide = True
    elif op in ("+", "-", "*"):
        left, right = map(magnitude, args)
        wide = max(left, right, left * right if op == "*" else left + right) >= WIDEST
    else:
        wide = any(isinstance(arg, int) and abs(arg) >= WIDEST for arg in args)
    if not wide:
        return args
    return tuple(arg.astype(object) if isinstance(arg, np.ndarray) else arg for arg in args)
