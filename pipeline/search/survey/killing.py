"""The tasks that look for an input on which a slip or a solver fails, and that shrink one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

from pipeline.execution.machine import BuildError
from pipeline.judging.judge import Judge
from pipeline.judging.tasks import SLICE_S, Outcome, Task
from pipeline.judging.trial import Trial
from pipeline.model.cases import Case
from pipeline.model.errors import JudgeError
from pipeline.model.facts import Start
from pipeline.model.records import Doubt
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.problems.input import SMALL_BYTES, Input
from pipeline.programs.slips.schema import STALLED, Schema
from pipeline.programs.slips.sites import Slip
from pipeline.programs.source import Source
from pipeline.search.shrinking.predicates import CLEARLY_OVER, FailsAlike
from pipeline.search.shrinking.shrinker import Shrinker
from pipeline.search.survey.running import run_schema, verdict_of, with_time

_STALL_FACTOR = 20
_SPARE_STEPS = {True: 10_000_000, False: 100_000}
"""By whether the schema is compiled."""
_SPARE_S = 1.0


class Result(NamedTuple):
    verdict: Verdict
    cpu_s: float = 0
    kills: bool = False
    """The failure is the solver's, and a busy machine cannot explain it."""


@dataclass(slots=True)
class Tried(Outcome):
    results: list[Result] = field(default_factory=list)
    """For the first of the inputs. There are none if the solver does not build."""


@dataclass(frozen=True, kw_only=True)
class TrySolver(Task):
    """Runs up to the first input that kills it. The inputs have their answers."""

    inputs: Sequence[Input]
    start: Start = Start.REUSED
    source: Source | None = None
    """The solver's, if the workers do not have it."""

    def run(self, judge: Judge) -> Outcome:
        outcome = Tried()
        if self.source:
            judge.add(self.source)
        try:
            judge.machine.build(judge.source(self.solver))
        except BuildError:
            return outcome
        for trial in self._trials(judge):
            fails = trial.verdict not in (Verdict.AC, Verdict.JE)
            kills = fails and trial.doubt not in (Doubt.UNCONFIRMED, Doubt.FLAKY)
            cpu_s = trial.execution.usage.cpu_s if trial.execution else 0
            outcome.results.append(Result(trial.verdict, cpu_s, kills))
            if kills:
                break
        return outcome

    def _trials(self, judge: Judge) -> Iterator[Trial]:
        done = 0
        while rest := self.inputs[done : 2 * done + 1]:
            short = list(takewhile(lambda each: len(each.data) <= SMALL_BYTES, rest))
            start = self.start if short else Start.FRESH
            for trial in judge.run(self.solver, short or rest[:1], start, SLICE_S / 10):
                done += 1
                yield trial


@dataclass(frozen=True, kw_only=True)
class TrySlip(Task):
    """As `TrySolver`, in the schema. `steps` and `cpu_s` are the model's most on these inputs.

    A slip that takes many times as much gets `TLE` there and then.
    """

    schema: Schema
    slip: Slip
    inputs: Sequence[Input]
    steps: int
    cpu_s: float
    light: bool

    def run(self, judge: Judge) -> Outcome:
        outcome, start = Tried(), Start.REUSED if self.light else Start.FORKED
        verdicts = self._verdicts(judge, self.inputs, start)
        for input, verdict in zip(self.inputs, verdicts, strict=True):
            is_screened = self.light or not self.schema.is_compiled
            if verdict in (Verdict.WA, Verdict.RE) and is_screened:
                (verdict,) = self._verdicts(judge, [input], Start.FRESH)
            outcome.results.append(Result(verdict, kills=verdict not in (Verdict.AC, Verdict.JE)))
            if verdict is not Verdict.AC:
                break
        return outcome

    def _verdicts(self, judge: Judge, inputs: Sequence[Input], start: Start) -> Iterator[Verdict]:
        problem, schema = judge.problem(self.solver), self.schema
        steps = _STALL_FACTOR * self.steps + _SPARE_STEPS[schema.is_compiled]
        cpu_s = min(_STALL_FACTOR * self.cpu_s + _SPARE_S, 3 * self.solver.limits.cpu_s)
        solver = with_time(self.solver, cpu_s)
        header = schema.header(self.slip, steps)
        trials = run_schema(judge, solver, schema, header, inputs, start, self.light)
        for input, trial in zip(inputs, trials, strict=True):
            stalled = trial.execution and trial.execution.status == STALLED
            yield Verdict.TLE if stalled else verdict_of(problem, input, trial)


@dataclass(slots=True)
class Shown(Outcome):
    trial: Trial | None = None
    """None if it did not fail. Its input has the model's answer."""
    guessed: bool = False


@dataclass(frozen=True, kw_only=True)
class Show(Task):
    """Shrinks an input that kills the solver, to one on which `original`'s reference agrees."""

    source: Source
    original: Solver | None
    case: Case
    input: Input
    budget_s: float

    def run(self, judge: Judge) -> Outcome:
        judge.add(self.source)
        solver = replace(self.solver, stop_cpu_s=CLEARLY_OVER * self.solver.limits.cpu_s)
        problem, first = judge.problem(solver), judge.run_one(solver, self.input)
        if first.verdict in (Verdict.AC, Verdict.JE) or first.doubt:
            return Shown()
        alike = FailsAlike(judge, solver, first)
        shrinker = Shrinker(problem, self.case, first, alike, self.budget_s)
        try:
            if first.verdict is not Verdict.TLE:
                shrinker.shrink()
            best = shrinker.best if self._holds(judge, shrinker.best.input) else first
        except JudgeError:
            best = first
        input = replace(best.input, answer=problem.oracle.answer(best.input))
        trial = Trial(best.verdict, best.finding, input, best.execution)
        return Shown(trial=trial, guessed=problem.validity.is_guess(input))

    def _holds(self, judge: Judge, input: Input) -> bool:
        """The model must pass it, and the solver fail it again, as the reference sees it."""
        if input is self.input:
            return True
        model = self.original and judge.run_one(self.original, input)
        is_fair = not (model and (model.symptom or model.refusal))
        return is_fair and bool(judge.run_one(self.solver, input).symptom)
