"""How large an input is, in each respect that the cost of a brute force may follow."""

import math
from typing import NamedTuple, Self

_SAMPLE_BYTES = 2048
_EXACT_UP_TO = 16
_SHORT_BYTES = 1024
_TRIVIAL_BYTES = 64
_TRIVIAL_SIZE = 16
_TRIVIAL_MAGNITUDE = 2


class Scale(NamedTuple):
    size: float
    length: float
    """In bytes. A file of many small tests has a small size, and is long."""
    magnitude: float
    """The logarithm of its largest number, or the length of its longest word."""

    @property
    def is_short(self) -> bool:
        return self.length <= _SHORT_BYTES

    @property
    def is_trivial(self) -> bool:
        """A few numbers up to 100, or a few letters."""
        return self.within(Scale(_TRIVIAL_SIZE, _TRIVIAL_BYTES, _TRIVIAL_MAGNITUDE))

    def within(self, other: Self) -> bool:
        return self[0] <= other[0] and self[1] <= other[1] and self[2] <= other[2]

    def rounded(self) -> "Scale":
        """Upward, so that what is learnt of one input serves for those like it."""
        length = max(_TRIVIAL_BYTES, 1 << int(self.length - 1).bit_length())
        return Scale(_rounded(self.size), length, _rounded(self.magnitude))


def scale_of(data: bytes, size: int) -> Scale:
    """Reads only the two ends of a long input."""
    long = len(data) > 2 * _SAMPLE_BYTES
    sample = data[:_SAMPLE_BYTES] + b" " + data[-_SAMPLE_BYTES:] if long else data
    tokens = sample.replace(b"-", b"").split()
    widest = max(map(len, tokens), default=0)
    top = max((token for token in tokens if len(token) == widest), default=b"")
    number = top.isdigit() and widest < 100
    return Scale(size, len(data), math.log10(int(top) or 1) if number else widest)


def _rounded(value: float) -> float:
    """To a whole number, and above the small ones to a half of a doubling."""
    if value <= _EXACT_UP_TO:
        return math.ceil(value)
    return math.ceil(2 ** (math.ceil(2 * math.log2(value)) / 2))
