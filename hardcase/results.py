"""What a run gives a Python caller."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True, slots=True)
class Failure:
    """All the cases that one solver fails in one way, shown by the smallest."""

    id: str
    problem: str
    solver: str
    verdict: str
    """Such as "WA" or "RE"."""
    reason: str
    message: str
    label: str
    """It is "new", or else this says why it does not count, as "known" or "expected" do."""
    count: int
    input: str = field(repr=False)
    """As it was shrunk. Bytes that are not UTF-8 read as U+FFFD; `folder` has the exact ones."""
    expected: str | None = field(repr=False)
    output: str = field(repr=False)
    stderr: str = field(repr=False)
    hint: str
    sanitizer: str
    folder: Path
    """`hardcase replay` and `hardcase debug` take it."""


@dataclass(frozen=True, slots=True)
class SolverResult:
    """The columns of summary.csv that have these names."""

    problem: str
    solver: str
    outcome: str
    verdict: str
    tried: int
    points: float | None
    mean_score: float | None


@dataclass(frozen=True, slots=True)
class Result:
    """It is true only if the run has passed."""

    exit_code: int
    headline: str
    failures: list[Failure] = field(repr=False)
    """The new ones first, and without those that are disputed."""
    solvers: list[SolverResult] = field(repr=False)
    folder: Path
    """It has report.html and the run's other files."""
    summary: Mapping[str, Any] = field(repr=False)
    """All of summary.json."""
    explanation: str = field(repr=False)
    """The headline and what went wrong, with the inputs of the first failures."""

    @property
    def passed(self) -> bool:
        return self.exit_code == 0

    def __bool__(self) -> bool:
        return self.passed

    def assert_passed(self) -> None:
        """Raises an `AssertionError` with the explanation, unless the run has passed."""
        __tracebackhide__ = True  # pytest then shows the caller's line.
        if not self.passed:
            raise AssertionError(self.explanation)
