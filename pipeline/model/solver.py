"""A solver under its limits."""

from dataclasses import dataclass

from pipeline.model.facts import Limits
from pipeline.model.format_text import FormatText


@dataclass(frozen=True, slots=True)
class PreviousVersion:
    """A solver as it was in its last run, with the symptoms that it had there."""

    id: int
    source_hash: str
    symptoms: frozenset[str]


@dataclass(frozen=True, slots=True)
class Solver:
    """A solver on one problem, as tasks name it."""

    id: int
    name: str
    problem_hash: str
    source_hash: str
    limits: Limits
    stop_cpu_s: float
    """It may run past its limit until here, which tells a borderline timeout from a clear one."""
    sizes: range | None = None
    previous: PreviousVersion | None = None
    """Is tried on each input that the solver fails with one of its symptoms."""
    detailed: bool = False
    """Its cases are for a leaderboard, which wants their parameters."""
    keeps_outputs: bool = False
    memory_first: bool = False
    """A run that is stopped for its memory is `MLE`, even if it had passed the time limit by then.

    A judge that refuses the allocation ends it at once, where we wait until the memory is used.
    """
    defeats_checker: bool = False
    """The checker is meant to fail on its output, so that is its `WA`, and no `JE`."""
    draft: FormatText | None = None
    """The format that was drafted for its problem after the workers had started."""
    peers: tuple["Solver", ...] = ()
    """Those that its outputs are compared with where there is no answer, in the order of asking."""
    objector: "Solver | None" = None
    """An accepted submission. A failure on a guess is passed over if this one fails there too."""

    def takes(self, size: int) -> bool:
        return self.sizes is None or size in self.sizes
