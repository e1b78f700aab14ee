"""What a solver gets for one case, and why."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    """In order of precedence: the first that applies is given."""

    JE = "JE"
    CE = "CE"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    WA = "WA"
    AC = "AC"


@dataclass(frozen=True, slots=True)
class Finding:
    """What a checker makes of one answer. An empty `reason` accepts it."""

    reason: str = ""
    message: str = ""
    symptom: str = ""
    """The kind of fault within a reason, such as "collision". Holds nothing that varies."""
    move: int | None = None
    """The number of the bad move, from 1."""
    line: int | None = None
    """The line of the answer at which the fault shows, from 1."""
    moves: int | None = None
    bound: int | None = None
    lower_bound: int | None = None
    score: float | None = None
    token: int | None = None
    """The number of the first token that differs from the answer, from 1."""
