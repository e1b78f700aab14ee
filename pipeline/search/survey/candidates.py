"""An input that may become a test, and all that is known of it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from pipeline.model.cases import Case
from pipeline.problems.input import SMALL_BYTES, Input
from pipeline.programs.slips.schema import Probe

WHOLE = ""
"""In place of a subtask's name: the problem as a whole."""
THRESHOLD, GROWN = "threshold", "grown"
"""The families of the inputs that were moved to where the answer changes, or made of others."""


class Origin(Enum):
    SAMPLE = auto()
    TEST = auto()
    SMALL = auto()
    BETWEEN = auto()
    LARGEST = auto()
    ATTACK = auto()
    """At the largest size, by a family that is known to break solvers."""


@dataclass(eq=False, slots=True, kw_only=True)
class Candidate:
    input: Input
    """With the model's answer, or that of its own file."""
    case: Case
    origin: Origin
    drawn_in: str
    """The subtask within which it was made."""
    size: int
    doubt: str
    """Why it is not certain to be legal, if it is not."""
    subtasks: tuple[str, ...]
    bounds: tuple[tuple[str, str], ...]
    """Those that it reaches, and the branches that it takes, each after its subtask."""
    output: bytes
    cpu_s: float
    fresh: bool = False
    """No short cut had a part in `output`."""
    probe: Probe | None = None

    @property
    def scopes(self) -> tuple[str, ...]:
        return self.subtasks or (WHOLE,)

    @property
    def steps(self) -> int:
        return self.probe.steps if self.probe else 0

    @property
    def work(self) -> int:
        """What the model does on it, by a measure that has no noise."""
        return self.steps + len(self.input.data) + len(self.output)

    @property
    def is_short(self) -> bool:
        return len(self.input.data) <= SMALL_BYTES


class Fault(NamedTuple):
    """The model fails on an input."""

    input: Input
    message: str
    excused: bool
    """The input may be illegal, or is shown to be."""
