"""Which tokens are numbers. Quick to import."""

import re
from decimal import Decimal, InvalidOperation

MAX_DIGITS = 100
"""A longer run of digits is taken for a word, which is edited by its letters and not its value."""

POSITIVE = re.compile(rb"[1-9][0-9]{0,%d}" % (MAX_DIGITS - 1))
INTEGER = re.compile(rb"0|-?%s" % POSITIVE.pattern)
DECIMAL = re.compile(rb"-?(?:0|%s)\.[0-9]{1,%d}" % (POSITIVE.pattern, MAX_DIGITS))
"""These three are plain, as in an input: no plus sign, leading zero or exponent."""

REAL = re.compile(rb"[+-]?(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)(?:[eE][+-]?[0-9]++)?")
"""Any spelling and length that a program may print, but not `inf`, `nan` or hexadecimal."""


def integer_of(token: bytes) -> int | None:
    return int(token) if INTEGER.fullmatch(token) else None


def is_plain_number(token: bytes) -> bool:
    return bool(INTEGER.fullmatch(token) or DECIMAL.fullmatch(token))


def real_of(token: bytes) -> Decimal | None:
    """The exact value. None if it is no number, or its exponent is beyond all use."""
    try:
        return Decimal(token.decode()) if REAL.fullmatch(token) else None
    except InvalidOperation:
        return None
