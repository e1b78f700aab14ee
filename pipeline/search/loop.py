"""One slice of the hunt, in a worker: propose, run, observe, keep."""

import time
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

from pipeline.execution.alarm import Overdue, alarm
from pipeline.judging.judge import Judge
from pipeline.judging.recorder import Recorder
from pipeline.judging.supply import CannotMake, Proposal, TooCostly
from pipeline.judging.tasks import SLICE_S, Outcome, Task, judge_errors
from pipeline.judging.trial import Trial, passed_over
from pipeline.model.cases import Case
from pipeline.model.counts import StillBuilding
from pipeline.model.facts import Start
from pipeline.model.records import CorpusEntry
from pipeline.problems.input import SMALL_BYTES, Input
from pipeline.problems.parts import Rigour
from pipeline.problems.references.costs import HUNT_BUDGET
from pipeline.search.doubts import Doubted
from pipeline.search.executors import CannotRun, Executor, Run
from pipeline.search.feedbacks import Feedback
from pipeline.search.pace import Allowance, Cost

_COSTLY = 0.1
"""Of the limit on time or on memory."""
_OVERTIME_S = 2 * SLICE_S


@dataclass(slots=True)
class SliceOutcome(Outcome):
    sizes: Counter[int] = field(default_factory=Counter)
    """How many cases of each size were run, with a record or without."""
    corpus: list[CorpusEntry] = field(default_factory=list)
    state: object = None
    """What the source needs to go on from here."""
    unanswered_s: float = 0
    """The part of its time in which the reference ran and gave no answer."""
    probes: int = 0
    """How many inputs were only measured, and so are no cases."""
    repeats: int = 0
    """How many were run again, as the starts of mutants are."""
    slowest_s: float = 0
    """The solver's CPU time on one case."""
    building: bool = False
    cannot_run: bool = False
    harmless: dict[str, str] = field(default_factory=dict)
    costs: list[Cost] = field(default_factory=list)
    gave_up: bool = False
    """An input took more than its allowance, and the rest of the slice was dropped with it."""


class Supply(Protocol):
    """A source's end in the worker."""

    @property
    def is_dry(self) -> bool: ...

    def peek(self, deadline: float) -> Sequence[Proposal]:
        """The next valid inputs, which stay until they are `used`. None if the time ran out."""

    def used(self, trial: Trial) -> None: ...

    def close(self, outcome: SliceOutcome) -> None:
        """Tells the source what is left."""


class Work(Protocol):
    """What a source wants of one slice."""

    @property
    def family(self) -> str:
        """For the inputs that have no recipe."""

    def supply(self, judge: Judge, task: "Slice") -> Supply: ...

    def after(self, error: Exception) -> tuple[Case | None, Sequence[Case]]:
        """If the worker died: the case to blame, and the cases to try again."""


class _Best(NamedTuple):
    score: float
    case: Case | None
    trial: Trial


@dataclass(frozen=True, kw_only=True)
class Slice(Task):
    work: Work
    executor: Executor
    feedbacks: Sequence[Feedback]
    stop_at_failure: bool
    reported: Mapping[str, bool] = field(default_factory=dict)
    allowance: Allowance = field(default=Allowance())
    doubted: Doubted = field(default=Doubted())

    def run(self, judge: Judge) -> Outcome:
        judge.problem(self.solver)  # Opening it is no part of any input's time.
        try:
            return _Loop(self, judge).finish()
        except Overdue:
            return SliceOutcome(gave_up=True)

    def fail(self, error: Exception) -> Outcome:
        case, rest = self.work.after(error)
        outcome = SliceOutcome(rest=rest)
        if not rest:
            outcome.add(judge_errors([self.solver], case, error) if case else super().fail(error))
        return outcome


class _Loop:
    def __init__(self, task: Slice, judge: Judge) -> None:
        self._task, self._problem = task, judge.problem(task.solver)
        self._outcome = SliceOutcome()
        self._recorder = Recorder(judge, task, self._outcome)
        self._ends = time.monotonic() + task.allowance.left_s
        with self._alarm():
            self._supply = task.work.supply(judge, task)
        self._run = Run(judge, task.solver, time.monotonic() + SLICE_S, task.reported)
        self._latest_end = self._run.deadline + _OVERTIME_S
        self._best: list[dict[Hashable, _Best]] = [{} for _ in task.feedbacks]
        observers = list(zip(task.feedbacks, self._best, strict=True))
        self._observers = {
            start: [each for each in observers if start <= each[0].start] for start in Start
        }
        self._stopped = False

    def finish(self) -> SliceOutcome:
        outcome, wasted_before_s = self._outcome, self._problem.oracle.wasted_s
        try:
            while not (self._supply.is_dry or self._stopped):
                self._step()
                self._stopped |= time.monotonic() >= self._run.deadline
        except StillBuilding:
            outcome.building = True
        except CannotRun:
            outcome.cannot_run = True
        except Overdue:
            outcome.gave_up = True
        self._offer_to_corpus()
        self._recorder.finish()
        self._supply.close(outcome)
        if outcome.gave_up:
            outcome.rest, outcome.state = (), None
        outcome.harmless = self._run.harmless
        outcome.coverage = self._run.judge.counting_builds.take_coverage(self._task.solver)
        outcome.unanswered_s = self._problem.oracle.wasted_s - wasted_before_s
        return outcome

    def _step(self) -> None:
        task = self._task
        try:
            judged = self._next_trials()
        except CannotMake as fault:
            self._outcome.add(judge_errors([task.solver], fault.case, fault.error))
            self._stopped = True
            return
        for trial, (input, case, repeated) in judged:
            self._supply.used(trial)
            if case is None:
                self._count_mutant(trial)
            if trial.refusal:
                continue
            # An executor may fail the solver on a smaller input, which is not the recipe's.
            follows_recipe = trial.input is input or input.screened
            case = self._problem.as_made(case, trial.input) if case and follows_recipe else None
            for peer, theirs in trial.peers:
                if theirs.symptom or (case and not (repeated or theirs.refusal)):
                    self._recorder.add(peer, case or self._case_of(theirs.input), theirs)
            if trial.symptom or not (repeated and follows_recipe):
                self._outcome.sizes[(case and case.size) or self._problem.size(trial.input)] += 1
            else:
                self._outcome.repeats += 1
            if trial.symptom:
                self._recorder.add(task.solver, case or self._case_of(trial.input), trial)
                # A fault of the sanitizers' is reported once, and the hunt has to hear of it first.
                self._stopped = task.stop_at_failure or bool(trial.sanitizer)
                return
            if case and trial.execution and not repeated:
                self._recorder.add(task.solver, case, trial)
            self._observe(case, trial)

    def _next_trials(self) -> list[tuple[Trial, Proposal]]:
        """Those of the next few inputs, up to the first failure."""
        began = time.monotonic()
        proposals: Sequence[Proposal] = ()
        trials: list[Trial] = []
        try:
            with self._alarm(), self._problem.validity.spot_checks.allowed():
                proposals = self._supply.peek(self._run.deadline)
            with self._alarm(HUNT_BUDGET.longest_s):
                for trial in self._undoubted(proposals) if proposals else ():
                    trials.append(self._validated_if_costly(trial))
                    if trial.symptom:
                        break
        except Overdue as error:
            alone = proposals[0].case if len(proposals) == 1 else None
            case = error.case if isinstance(error, TooCostly) else alone
            self._note_cost(case, time.monotonic() - began, overdue=True)
            raise
        if trials and (run := trials[-1].execution):
            case, each_s = proposals[len(trials) - 1].case, (time.monotonic() - began) / len(trials)
            self._note_cost(case, each_s - run.usage.wall_s, run.usage.wall_s)
        if len(trials) < len(proposals):
            solver_s = sum(each.execution.usage.wall_s for each in trials if each.execution)
            self._work_overtime(time.monotonic() - began - solver_s)
        return list(zip(trials, proposals, strict=False))

    def _work_overtime(self, preparing_s: float) -> None:
        """Inputs that are made and answered would be so again, if the slice ended before them."""
        end = min(time.monotonic() + preparing_s, self._latest_end, self._ends)
        self._run = replace(self._run, deadline=max(self._run.deadline, end))

    def _validated_if_costly(self, trial: Trial) -> Trial:
        """A pass says how near the solver came to its limits, so that must be on a valid input."""
        if (run := trial.execution) is None or trial.symptom:
            return trial
        limits = self._task.solver.limits
        share = max(run.usage.cpu_s / limits.cpu_s, run.usage.memory_mib / limits.memory_mib)
        refusal = self._problem.validity.late_refusal(trial.input) if share >= _COSTLY else ""
        return passed_over(trial.input, refusal) if refusal else trial

    def _undoubted(self, proposals: Sequence[Proposal]) -> Iterator[Trial]:
        by_input = {each.input: each for each in proposals}

        def judged(kept: Sequence[Input]) -> Iterator[Trial]:
            return self._compared([by_input[each] for each in kept])

        return self._task.doubted.trials(self._run, [each.input for each in proposals], judged)

    def _compared(self, proposals: Sequence[Proposal]) -> Iterator[Trial]:
        solver, executor = self._task.solver, self._task.executor
        trials = executor.trials(self._run, proposals)
        if not solver.peers:
            return trials
        from pipeline.judging.peers import panel_for

        inputs = [each.input for each in proposals]
        return panel_for(self._run.judge, solver).compare(solver, inputs, trials, executor.start)

    def _note_cost(
        self, case: Case | None, problem_s: float, solver_s: float = 0, overdue: bool = False
    ) -> None:
        if case and case.size:
            self._outcome.costs.append(Cost(case.family, case.size, problem_s, solver_s, overdue))

    def _alarm(self, more_s: float = 0) -> AbstractContextManager[None]:
        return alarm(min(self._task.allowance.input_s + more_s, self._ends - time.monotonic()))

    def _count_mutant(self, trial: Trial) -> None:
        if trial.refusal:
            self._outcome.counts.pass_over(trial.refusal, is_mutant=True)
        else:
            self._outcome.counts.mutants += 1

    def _observe(self, case: Case | None, trial: Trial) -> None:
        if run := trial.execution:
            self._outcome.slowest_s = max(self._outcome.slowest_s, run.usage.cpu_s)
        for feedback, niches in self._observers[trial.start]:
            for niche, score in feedback.observations(self._problem, case, trial):
                held = niches.get(niche)
                if score > held.score if held else len(niches) < feedback.niches:
                    niches[niche] = _Best(score, case, trial)

    def _offer_to_corpus(self) -> None:
        """A mutant gets a record here, which the hunt drops unless the corpus keeps it."""
        task, mutants = self._task, dict[Input, Case]()
        for feedback, niches in zip(task.feedbacks, self._best, strict=True):
            for niche, (score, case, trial) in niches.items():
                if case is None and (case := mutants.get(trial.input)) is None:
                    record = self._recorder.add(task.solver, self._case_of(trial.input), trial)
                    case = mutants[trial.input] = record.case
                wall_s = trial.execution.usage.wall_s if trial.execution else 0
                name = f"{task.executor.name} {niche}".strip()
                lasts = feedback.search and self._outlasts_its_recipe(case, trial.input)
                data = trial.input.data if lasts else None
                entry = CorpusEntry(feedback.name, name, score, wall_s, case, data)
                self._outcome.corpus.append(entry)

    def _outlasts_its_recipe(self, case: Case, input: Input) -> bool:
        is_small_draw = case.seed is not None and len(input.data) <= SMALL_BYTES
        return is_small_draw and self._problem.validity.rigour is Rigour.EXACT

    def _case_of(self, input: Input) -> Case:
        return self._recorder.case_of(self._task.work.family or input.family, input.data)
