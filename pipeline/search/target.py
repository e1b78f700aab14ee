"""What one hunt is aimed at."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from pipeline.execution.sanitizer import Checks
from pipeline.model.cases import Case
from pipeline.model.solver import Solver
from pipeline.planning.fixed_plan import Scope
from pipeline.problems.problem import Problem
from pipeline.search.carried import Carried
from pipeline.search.pace import Pace


@dataclass(frozen=True)
class Earlier:
    """A problem's saved failures."""

    cases: Sequence[Case] = ()
    undefined: Mapping[Checks, Sequence[Case]] = field(default_factory=dict)
    """Those that only a sanitized build shows."""
    guesses: Collection[str] = ()
    """The names of those that are not certain to be legal."""


@dataclass(frozen=True)
class Target:
    """One solver, and all that its hunt may draw on."""

    solver: Solver
    problem: Problem
    scope: Scope
    seed: int
    pace: Pace
    tests: Sequence[Case] = ()
    lengths: Mapping[str, int] = field(default_factory=dict)
    """Of the tests' files, by hash."""
    earlier: Earlier = field(default_factory=Earlier)
    carried: Carried = field(default=Carried())
    sanitize: bool = False
    code: Sequence[str] = ()
    """The texts of the solver, without the comments."""
    awaits_draft: bool = False
    """Until it has come, a lax validator would let through edits that the statement forbids."""
    recorded: int = 0
    """The cases that the run already has for the solver."""

    @property
    def sanitizes(self) -> bool:
        return self.sanitize and self.problem.is_batch
