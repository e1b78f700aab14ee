"""What every way to run a case is given."""

from typing import Any, NamedTuple

from pipeline.execution.machine import Machine
from pipeline.model.facts import Start
from pipeline.model.solver import Solver
from pipeline.problems.interface import OpenProblem
from pipeline.programs.source import Source


class Setting(NamedTuple):
    machine: Machine
    problem: OpenProblem[Any]
    solver: Solver
    source: Source
    start: Start
    """The quickest that the solver may get."""
    within_s: float
    """No case but the first begins later."""
