"""What it takes to run a solver under any protocol."""

from collections.abc import Callable, Container
from typing import NamedTuple

from pipeline.execution.machine import Machine
from pipeline.model.errors import JudgeError
from pipeline.model.facts import Start
from pipeline.model.solver import Solver
from pipeline.model.verdict import Finding
from pipeline.problems.input import Input
from pipeline.problems.problem import Problem
from pipeline.programs.source import Source


class Setup(NamedTuple):
    machine: Machine
    problem: Problem
    solver: Solver
    source: Source
    start: Start = Start.FRESH
    """The quickest that the solver may get."""
    within_s: float = 0
    """No case but the first begins later."""
    unanswered: Container[Input] = ()
    """The inputs on which only the limits can be judged."""
    screens: bool = False
    """Whether a reused checker may accept an output."""

    def finding(self, check: Callable[[], Finding]) -> Finding:
        try:
            return check()
        except JudgeError as error:
            if not self.solver.defeats_checker:
                raise
            return Finding("check_failed", error.message)
