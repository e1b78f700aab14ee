"""What a solver gets for one case, and why."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple, Self

Direction = Literal["max", "min"]
"""Which way a score is better."""

DISAGREEMENT, ODD_ONE_OUT, CONTRADICTION = "disagreement", "odd_one_out", "contradiction"
WITHOUT_ANSWER = (DISAGREEMENT, ODD_ONE_OUT, CONTRADICTION)
"""The reasons for a `WA` that rests on another run's output, since the input has no answer."""
BETWEEN_NAMES = "\n"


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


class Symptom(NamedTuple):
    """Equal for failures that look like one bug. Records and the store hold it as text."""

    verdict: Verdict
    reason: str
    detail: str = ""

    def __str__(self) -> str:
        return "/".join(self)

    @property
    def opponents(self) -> list[str]:
        """The names of the other solvers on whose outputs the failure rests, if it does."""
        by_peers = self.reason in (DISAGREEMENT, ODD_ONE_OUT)
        return self.detail.split(BETWEEN_NAMES) if by_peers else []

    @classmethod
    def parse(cls, text: str) -> Self:
        verdict, reason, detail = text.split("/", 2)
        return cls(Verdict(verdict), reason, detail)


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
    score_is_share: bool = False
    """`score` is a share of what the test is worth, as in a package's score_multiplier.txt."""
