"""The task that has the sanitizers look at a C or C++ solver's failure."""

from contextlib import suppress
from dataclasses import dataclass

from pipeline.execution.sanitizer import sanitize
from pipeline.judging.judge import Judge
from pipeline.judging.tasks import Outcome, Task
from pipeline.judging.trial import Prepared, Trial
from pipeline.model.errors import JudgeError
from pipeline.model.records import FailureGroup
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict


@dataclass(slots=True, kw_only=True)
class Diagnosis(Outcome):
    sanitizer: str = ""


@dataclass(frozen=True, kw_only=True)
class Diagnose(Task):
    failure: FailureGroup
    input: bytes
    slowdown: float

    def run(self, judge: Judge) -> Diagnosis:
        source, limits = judge.contents.sources[self.solver.source_hash], self.solver.limits
        with suppress(JudgeError):
            named = judge.problem(self.solver.problem_hash).io_files.input
            found = sanitize(judge.machine, source, self.input, limits, self.slowdown, named)
            return Diagnosis(sanitizer=found)
        return Diagnosis()

    def fail(self, error: Exception) -> Outcome:
        return Diagnosis()


def diagnosis_of(judge: Judge, solver: Solver, prepared: Prepared, trial: Trial) -> Diagnose | None:
    """None if the sanitizers could add nothing."""
    if trial.sanitizer or trial.verdict in (Verdict.AC, Verdict.JE):
        return None
    if not judge.contents.sources[solver.source_hash].language.sanitize:
        return None
    if judge.problem(solver.problem_hash).way == "invoked":
        return None  # They would run it without its test's arguments and files.
    if trial.heard is not None and trial.verdict is not Verdict.RE:
        return None  # With no interactor to stop it, it would read past the end of what it heard.
    return Diagnose(
        solver=solver,
        failure=FailureGroup(solver.id, trial.symptom, trial.inherited),
        input=prepared.input if trial.heard is None else trial.heard,
        # A slow solver will not finish under them either, so it gets time only for an early fault.
        slowdown=1 if trial.verdict is Verdict.TLE else 5,
    )


def diagnose(judge: Judge, solver: Solver, prepared: Prepared, trial: Trial) -> str:
    """What the sanitizers find, at once."""
    task = diagnosis_of(judge, solver, prepared, trial)
    return task.run(judge).sanitizer if task else trial.sanitizer
