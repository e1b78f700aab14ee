"""The task that has the sanitizers look at a C or C++ solver's failure."""

from dataclasses import dataclass, replace

from pipeline.execution.sanitizer import Checks
from pipeline.judging.judge import Judge
from pipeline.judging.sanitized import faults_on
from pipeline.judging.tasks import Outcome, Task
from pipeline.judging.trial import Trial
from pipeline.model.records import FailureGroup
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.problems.input import Input


@dataclass(slots=True, kw_only=True)
class Diagnosis(Outcome):
    sanitizer: str = ""


@dataclass(frozen=True, kw_only=True)
class Diagnose(Task):
    input: Input
    slowdown: float
    failure: FailureGroup | None = None
    """Where to store what it finds."""

    def run(self, judge: Judge) -> Diagnosis:
        faults = faults_on(judge, self.solver, Checks.PLAIN, self.input, self.slowdown)
        return Diagnosis(sanitizer=str(faults[0]) if faults else "")

    def fail(self, error: Exception) -> Outcome:
        return Diagnosis()


def diagnosis_of(judge: Judge, solver: Solver, trial: Trial) -> Diagnose | None:
    """None if the sanitizers could add nothing."""
    if trial.sanitizer or trial.verdict in (Verdict.AC, Verdict.JE):
        return None
    if not judge.source(solver).language.sanitize:
        return None
    if trial.heard is not None and trial.verdict is not Verdict.RE:
        return None  # With no interactor to stop it, it would read past the end of what it heard.
    input = trial.input if trial.heard is None else replace(trial.input, data=trial.heard, views={})
    # A slow solver will not finish under them either, so it gets time only for an early fault.
    return Diagnose(solver=solver, input=input, slowdown=1 if trial.verdict is Verdict.TLE else 5)


def diagnose(judge: Judge, solver: Solver, trial: Trial) -> str:
    """What the sanitizers find, at once."""
    task = diagnosis_of(judge, solver, trial)
    return task.run(judge).sanitizer if task else trial.sanitizer
