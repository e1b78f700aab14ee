"""An executor is a build of the solver and a way to start it."""

import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from pipeline.execution.alarm import unhurried
from pipeline.execution.sanitizer import Checks, SanitizerFault
from pipeline.judging.counting import counts_on
from pipeline.judging.judge import Judge
from pipeline.judging.sanitized import (
    as_failure,
    faults_on,
    had_fault,
    is_checkable,
    known_or_new,
)
from pipeline.judging.supply import Proposal
from pipeline.judging.tasks import SLICE_S
from pipeline.judging.trial import Trial, passed_over
from pipeline.model.cases import Case
from pipeline.model.counts import Counts, StillBuilding
from pipeline.model.errors import BrokenPromise, JudgeError
from pipeline.model.facts import Start
from pipeline.model.records import Doubt
from pipeline.model.solver import Solver
from pipeline.model.verdict import Finding, Verdict
from pipeline.problems.input import Input
from pipeline.search.shrinking.predicates import FailsAlike
from pipeline.search.shrinking.shrinker import Shrinker

log = logging.getLogger(__name__)

_SEARCH_S = 6
_SLOWEST_COUNTED_S = 0.15
"""The counting build would get through little of a slower case."""


class CannotRun(Exception):
    """This executor does not work for this solver on this machine."""


@dataclass(frozen=True, slots=True)
class Run:
    """What an executor is given for one slice."""

    judge: Judge
    solver: Solver
    deadline: float
    reported: Mapping[str, bool]
    """The sanitizers' faults that need no second report, by key. True for one that is known, and
    so is settled only on inputs where the previous version has it too."""
    harmless: dict[str, str] = field(default_factory=dict)
    """A warning for each new fault that did not spoil the answer, by key."""


class Executor(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def start(self) -> Start: ...

    def trials(self, run: Run, proposals: Sequence[Proposal]) -> Iterator[Trial]:
        """For at least the first proposal. A pass with no execution gets no record."""


@dataclass(frozen=True, slots=True)
class Plain:
    """The build that is graded."""

    start: Start = Start.REUSED
    name: str = ""

    def trials(self, run: Run, proposals: Sequence[Proposal]) -> Iterator[Trial]:
        inputs = [each.input for each in proposals]
        return run.judge.run(run.solver, inputs, self.start, run.deadline - time.monotonic())


class Counting(NamedTuple):
    """The plain build judges, and then the counting build runs what has passed."""

    start: Start = Start.REUSED
    name: str = "counting"

    def trials(self, run: Run, proposals: Sequence[Proposal]) -> Iterator[Trial]:
        judge, solver = run.judge, run.solver
        if not judge.counting_builds.of(judge.source(solver)):
            raise CannotRun
        trials = []
        for trial in Plain(self.start).trials(run, proposals):
            trials.append(trial)
            if trial.symptom:
                yield from trials
                return
        inputs = [each.input for each in trials if _is_countable(each)]
        counts: dict[Input, Counts] = {}
        while (rest := inputs[len(counts) :]) and (more := counts_on(judge, solver, rest)):
            counts.update(zip(rest, more, strict=False))
            if time.monotonic() > run.deadline + SLICE_S:
                break
        yield from (each._replace(counts=counts.get(each.input)) for each in trials)


def _is_countable(trial: Trial) -> bool:
    return trial.execution is not None and trial.execution.usage.cpu_s < _SLOWEST_COUNTED_S


@dataclass(frozen=True, slots=True)
class Sanitized:
    """Undefined behaviour fails a solver if it spoils an answer, or if no answer can be checked."""

    checks: Checks
    waits_for_build: bool = False
    start: Start = Start.FRESH

    @property
    def name(self) -> str:
        return self.checks.name

    def trials(self, run: Run, proposals: Sequence[Proposal]) -> Iterator[Trial]:
        judge, (input, case, _) = run.judge, proposals[0]
        builds, source = judge.sanitizer_builds, judge.source(run.solver)
        if not (self.waits_for_build or builds.has_ended(source, self.checks)):
            raise StillBuilding
        # The plain build goes first, since a timeout under the sanitizers would prove nothing.
        trial = self.watch(run, case, judge.run_one(run.solver, input))
        yield trial if trial.symptom or trial.refusal else Trial(Verdict.AC, Finding(), input)

    def watch(self, run: Run, case: Case | None, plain: Trial) -> Trial:
        """The failure that the sanitizers lead to on the input of a trial, or else that trial."""
        if plain.symptom or plain.refusal:
            return plain
        if (faults := faults_on(run.judge, run.solver, self.checks, plain.input)) is None:
            raise CannotRun
        for fault in (each for each in faults if self._is_news(run, plain.input, each)):
            if refusal := run.judge.problem(run.solver).validity.late_refusal(plain.input):
                return passed_over(plain.input, refusal)
            trial = self._weigh(run, case or Case("", ""), plain, fault)
            if trial.symptom or trial.refusal:
                return trial
            size = run.judge.problem(run.solver).size(trial.input)
            run.harmless[fault.key] = (
                f"{run.solver.name} has undefined behaviour, though its answer was "
                f"right on a case of size {size:,} that shows it: {fault}"
            )
        return plain

    def _is_news(self, run: Run, input: Input, fault: SanitizerFault) -> bool:
        if fault.key not in run.reported:
            return fault.key not in run.harmless
        known = run.reported[fault.key]
        return known and not had_fault(run.judge, run.solver, self.checks, input, fault)

    @unhurried()
    def _weigh(self, run: Run, case: Case, trial: Trial, fault: SanitizerFault) -> Trial:
        """How the plain build does on a case of the fault, if possible one that has an answer."""
        judge, solver, problem = run.judge, run.solver, run.judge.problem(run.solver)
        if trial.doubt is not Doubt.UNCHECKED:
            return trial
        failure = known_or_new(judge, solver, as_failure(trial, self.checks, fault))
        shrinker = Shrinker(
            problem, case, failure, _UntilAnswered(judge, solver, failure), _SEARCH_S
        )
        try:
            problem.afresh(trial.input)
            shrinker.shrink()
            if is_checkable(problem, shrinker.best.input):
                return judge.run_one(solver, shrinker.best.input)
        except _Answered as answered:
            return answered.trial
        except BrokenPromise as error:
            return passed_over(trial.input, error.message)
        except JudgeError as error:
            log.info("no smaller case of %s could be answered: %s", fault.key, error)
        return failure


@dataclass(frozen=True, slots=True)
class SanitizedIfUnchecked:
    """The plain build, and then the sanitizers where nothing else could check its answer.

    A large input takes longer to make than a quick solver takes to run, so it serves both.
    """

    start: Start = Start.FRESH
    name: str = ""

    def trials(self, run: Run, proposals: Sequence[Proposal]) -> Iterator[Trial]:
        judge, (input, case, _) = run.judge, proposals[0]
        trial, sanitized = judge.run_one(run.solver, input), Sanitized(Checks.QUICK)
        is_quick = trial.execution and trial.execution.usage.cpu_s < SLICE_S
        wanted = is_quick and trial.doubt is Doubt.UNCHECKED
        if wanted and judge.sanitizer_builds.has_ended(judge.source(run.solver), sanitized.checks):
            with suppress(CannotRun):
                trial = sanitized.watch(run, case, trial)
        yield trial


@dataclass
class _Answered(Exception):
    trial: Trial


class _UntilAnswered(FailsAlike):
    """Ends the shrinking at a wrong answer, or at a right one that has the same fault."""

    def trials(self, inputs: Sequence[Input]) -> Iterator[Trial]:
        line = self.first.sanitizer.partition("\n")[2]
        for trial in super().trials(inputs):
            same_line = bool(line) and trial.sanitizer.partition("\n")[2] == line
            if trial.verdict is Verdict.WA or (trial.verdict is Verdict.AC and same_line):
                raise _Answered(trial)
            yield trial
