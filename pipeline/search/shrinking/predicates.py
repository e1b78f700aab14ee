"""What makes a smaller input interesting."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from pipeline.judging.judge import Judge
from pipeline.judging.sanitized import run_for
from pipeline.judging.trial import Trial
from pipeline.model.facts import Start, Stop
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.problems.input import Input

CLEARLY_OVER = 1.5
"""A timeout is shrunk only while it needs this multiple of the limit."""
_SCREENED = (Verdict.WA, Verdict.RE)
"""Only a fresh process tells about the limits."""
BATCH_S = 0.05


@dataclass(frozen=True)
class FailsAlike:
    """The solver fails as it did on `first`. A known failure and a new one are two bugs."""

    judge: Judge
    solver: Solver
    first: Trial

    def __call__(self, inputs: Sequence[Input]) -> Iterator[Trial | None]:
        problem = self.judge.problem(self.solver)
        taken = list(takewhile(lambda each: self.solver.takes(problem.size(each)), inputs))
        if not taken:
            yield None
            return
        for trial in self.trials(taken):
            alike = (trial.symptom, trial.known) == (self.first.symptom, self.first.known)
            yield (
                trial if alike and is_clear(trial) and not self.may_break_promise(trial) else None
            )
            if alike:
                return

    def may_break_promise(self, trial: Trial) -> bool:
        oracle = self.judge.problem(self.solver).oracle
        return oracle.may_refuse and oracle.is_unanswered(trial.input)

    def trials(self, inputs: Sequence[Input]) -> Iterator[Trial]:
        symptom = self.first.symptom
        if self.first.sanitizer:
            return iter([run_for(self.judge, self.solver, inputs[0], symptom)])
        start = Start.REUSED if self.first.verdict in _SCREENED else Start.FRESH
        return self.judge.run(self.solver, inputs, start, BATCH_S, sought=symptom)


def is_clear(trial: Trial) -> bool:
    """False for a timeout that ended before `CLEARLY_OVER` times its limit."""
    stopped = trial.execution is not None and trial.execution.stop in (Stop.CPU, Stop.WALL)
    return trial.verdict is not Verdict.TLE or stopped
