"""The two ends of a check."""

import math
from numbers import Real
from operator import index


class Accept:
    """What a check may return for a right answer. More `moves` than `bound` are `over_bound`."""

    def __init__(
        self,
        *,
        moves: int | None = None,
        bound: int | None = None,
        lower_bound: int | None = None,
        score: float | None = None,
    ) -> None:
        self.moves = _whole(moves)
        self.bound = _whole(bound)
        self.lower_bound = _whole(lower_bound)
        if score is not None and not (isinstance(score, Real) and math.isfinite(score)):
            raise ValueError(f"a score must be a finite number, not {score!r}")
        self.score = None if score is None else float(score)


class Reject(Exception):
    """Raised by a check for a wrong answer, and by a parser for an invalid input.

    `reason` is one word for the kind of fault, which shrinking preserves. `move` is the number of
    the bad move, and `line` that of the bad line; both count from 1.
    """

    def __init__(
        self,
        message: str,
        *,
        reason: str = "wrong",
        move: int | None = None,
        line: int | None = None,
    ) -> None:
        if not isinstance(reason, str) or not reason.strip():
            raise ValueError(f"a reason must be a word, not {reason!r}")
        super().__init__(message)
        self.message = str(message)
        self.reason = reason
        self.move = _whole(move)
        self.line = _whole(line)


def _whole(number: int | None) -> int | None:
    """NumPy's integers become plain ones, and anything else is a `TypeError`."""
    return None if number is None else index(number)
