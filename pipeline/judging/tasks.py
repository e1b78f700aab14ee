"""The work that pools carry to workers: self-tests and batches of cases."""

import logging
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile

from pipeline.execution.launching.sandbox import Isolation
from pipeline.judging.affordable import SEARCHING
from pipeline.judging.details import add_details
from pipeline.judging.judge import SMALL_INPUT_BYTES, Judge
from pipeline.judging.setbacks import Setbacks
from pipeline.judging.trial import Prepared, Trial, judge_error
from pipeline.model.cases import EARLIER, GIVEN, SET_UP, Case, content_hash
from pipeline.model.errors import InvalidInput, NoReference, NoSuchCase, Unaffordable
from pipeline.model.facts import Start
from pipeline.model.records import UNCHECKED, UNCONFIRMED, Evidence, FailureGroup, Record, Results
from pipeline.model.solver import Solver

log = logging.getLogger(__name__)

SLICE_S = 0.25
"""How long a task works before it reports. A single case may take longer."""
_WIDEST_CHUNK = 512
_SENT_BACK_BYTES = 1 << 20

ReadFiles = Callable[[Iterable[str]], Mapping[str, bytes]]
"""From hashes to the bytes that a task must carry."""


@dataclass(slots=True)
class Outcome(Results):
    """What a task found, and where. A kind of task that has more to say has its own kind."""

    seconds: float = 0.0
    host: str = ""
    isolation: Isolation | None = None


class Untried(Outcome):
    """None of a self-test's cases was both valid and answered."""


@dataclass(slots=True)
class BatchOutcome(Outcome):
    rest: Sequence[Case] = ()
    """Cases that there was no time for."""
    invalid: dict[str, str] = field(default_factory=dict)
    """Why each of these cases is not a valid input."""


@dataclass(frozen=True, kw_only=True)
class Task(ABC):
    solver: Solver
    files: Mapping[str, bytes] = field(default_factory=dict)
    """The bytes that the task refers to by hash."""

    @abstractmethod
    def run(self, judge: Judge) -> Outcome:
        """Is called in a worker."""

    def fail(self, error: Exception) -> Outcome:
        """The outcome when `run` raised, or its workers kept dying."""
        return _blame_nobody([self.solver], SET_UP, error)


def _blame_nobody(solvers: Sequence[Solver], case: Case, error: Exception) -> Outcome:
    trial = judge_error(error)
    why = trial.finding
    records = [
        Record(solver.id, *case, trial.verdict.value, why.reason, trial.symptom, why.message)
        for solver in solvers
    ]
    return Outcome(records, [Evidence(record, stderr=trial.stderr) for record in records])


@dataclass(frozen=True, kw_only=True)
class SelfTest(Task):
    """Tries the problem's own programs on the first of `cases` that is valid and answered."""

    cases: Sequence[Case]

    def run(self, judge: Judge) -> Outcome:
        for case in self.cases:
            try:
                instance = judge.prepare_case(self.solver, case, self.files).instance
            except InvalidInput:
                continue
            digest = self.solver.problem_hash
            if not judge.reference(digest).obtain(instance, case.family, SEARCHING):
                return Outcome(notes=judge.problem(digest).self_test(instance))
        return Untried()


@dataclass(frozen=True, kw_only=True)
class Batch(Task):
    """Runs a solver on cases, in order, for one slice of time."""

    cases: Sequence[Case]
    rival: Solver | None = None
    """Runs each case too, next to the solver and taking turns to go first."""
    start: Start = Start.FRESH
    """The quickest that any program may get."""
    remember: bool = False
    """Other solvers will get these cases."""
    stop_at_failure: bool = False
    alone: bool = False
    """Nothing else is running, so a timeout is final."""
    slice_s: float = SLICE_S

    @property
    def solvers(self) -> list[Solver]:
        return [self.solver, self.rival] if self.rival else [self.solver]

    def run(self, judge: Judge) -> Outcome:
        return _BatchRun(self, judge).finish()

    def fail(self, error: Exception) -> Outcome:
        if len(self.cases) > 1:
            return BatchOutcome(rest=self.cases)  # They come back one by one, to find the culprit.
        return _blame_nobody(self.solvers, self.cases[0], error)


class _BatchRun:
    """Small cases go to the launcher in chunks, which costs far less than one by one."""

    def __init__(self, batch: Batch, judge: Judge) -> None:
        self._batch = batch
        self._judge = judge
        self._deadline = time.monotonic() + batch.slice_s
        self._waiting = deque(batch.cases)
        self._ready: deque[tuple[Case, Prepared]] = deque()
        self._outcome = BatchOutcome()
        self._smallest: dict[
            tuple[FailureGroup, bool], tuple[Solver, Record, Prepared | None, Trial]
        ] = {}
        self._stopped = False
        shown = judge.contents.shown
        self._setbacks = None if shown is None else Setbacks(judge, shown)

    def finish(self) -> Outcome:
        # Each chunk costs a reused program one start, and the batch is already cut to fit a slice.
        width = _WIDEST_CHUNK if self._batch.start is Start.REUSED else 1
        while (self._waiting or self._ready) and not self._stopped:
            if not self._ready:
                self._prepare(width)
            if self._ready:
                self._run_pair() if self._batch.rival else self._run_chunk()
            if not self._batch.rival:
                width = min(4 * width, _WIDEST_CHUNK)
            if time.monotonic() > self._deadline:
                break
        outcome = self._outcome
        outcome.rest = [*(case for case, _ in self._ready), *self._waiting]
        outcome.evidence = [
            _by_hash(self._judge.evidence(*failed), self._batch.files)
            for failed in self._smallest.values()
        ]
        log.debug("%s: ran %d cases", self._batch.solver.name, len(outcome.records))
        return outcome

    def _prepare(self, width: int) -> None:
        batch, judge = self._batch, self._judge
        solvers = batch.solvers
        problem = judge.problem(batch.solver.problem_hash)
        if batch.start is Start.REUSED and not batch.remember:
            problem.generate_together(list(islice(self._waiting, width)))
        choosy = all(solver.sizes is not None for solver in solvers)
        while self._waiting and len(self._ready) < width:
            case = self._waiting.popleft()
            if choosy and not any(_handles(solver, case.size) for solver in solvers):
                continue
            try:
                prepared = judge.prepare_case(batch.solver, case, batch.files, batch.remember)
                if case.seed is None and not case.answer_hash and not batch.alone:
                    self._require_answer(case, prepared)
            except NoSuchCase:
                if time.monotonic() > self._deadline:
                    return
                continue
            except Exception as error:
                if not problem.confirm_input(case):
                    self._start_over(case)
                    return
                if isinstance(error, InvalidInput) and case.seed is None:
                    self._outcome.invalid[case.name] = str(error)
                    continue
                if self._ready:  # Cases are reported in order, so this one waits its turn.
                    self._waiting.appendleft(case)
                else:
                    trial = judge_error(error)
                    for solver in solvers:
                        self._keep(solver, case, None, trial)
                return
            if not choosy or any(_handles(s, case.size or prepared.size) for s in solvers):
                self._ready.append((case, prepared))
            if len(prepared.input) > SMALL_INPUT_BYTES or time.monotonic() > self._deadline:
                return

    def _require_answer(self, case: Case, prepared: Prepared) -> None:
        """A test that nothing can ever answer is a bad test."""
        if case.family not in (EARLIER, GIVEN):
            with suppress(Unaffordable):
                try:
                    problem = self._judge.problem(self._batch.solver.problem_hash)
                    problem.answer_within(prepared.instance, 0)
                except NoReference as error:
                    raise InvalidInput(error.message) from None

    def _run_chunk(self) -> None:
        solver, ready = self._batch.solver, self._ready
        inputs = (prepared for _, prepared in ready)
        small = list(takewhile(lambda each: len(each.input) <= SMALL_INPUT_BYTES, inputs))
        chunk = small or [prepared for _, prepared in islice(ready, 1)]
        within_s = self._deadline - time.monotonic()
        problem = self._judge.problem(solver.problem_hash)
        for trial in self._judge.evaluate_some(solver, chunk, self._batch.start, within_s):
            if trial.symptom and not problem.confirm_input(ready[0][0]):
                self._start_over()
                return
            self._keep(solver, *ready.popleft(), trial)
            if self._stopped:
                return

    def _start_over(self, *more: Case) -> None:
        """The inputs in hand may be wrong, so they are made again."""
        self._waiting.extendleft(reversed([*(case for case, _ in self._ready), *more]))
        self._ready.clear()

    def _run_pair(self) -> None:
        case, prepared = self._ready.popleft()
        solvers = self._batch.solvers
        # The parity of the bits follows no cycle of families or repeats.
        order = solvers[::-1] if (case.position or 0).bit_count() % 2 else solvers
        takers = [solver for solver in order if _handles(solver, case.size or prepared.size)]
        trials = [self._judge.evaluate(solver, prepared) for solver in takers]
        split = any(not trial.symptom for trial in trials)
        for solver, trial in zip(takers, trials, strict=True):
            self._keep(solver, case, prepared, trial, split)

    def _keep(
        self,
        solver: Solver,
        case: Case,
        prepared: Prepared | None,
        trial: Trial,
        rival_passed: bool = False,
    ) -> None:
        if self._batch.alone:
            trial = trial if trial.doubt == UNCHECKED else trial._replace(doubt="")
            case = case if case.seed is None else case._replace(input_hash="")
        if trial.doubt == UNCONFIRMED and prepared and not case.input_hash:
            case = case._replace(input_hash=content_hash(prepared.input))  # It will be run again.
            self._outcome.files[case.input_hash] = prepared.input
        record = self._judge.record(solver, case, prepared.size if prepared else None, trial)
        self._outcome.records.append(record)
        if solver.detailed and prepared:
            problem = self._judge.problem(solver.problem_hash)
            add_details(self._outcome, problem, record, prepared, trial, solver.keeps_outputs)
        if not record.symptom:
            return
        self._stopped = self._batch.stop_at_failure
        if self._setbacks and prepared:
            self._outcome.setbacks += self._setbacks.note(solver, record, prepared, trial)
        if record.doubt != UNCONFIRMED:
            key = record.group, rival_passed
            if key not in self._smallest:
                log.info("%s: %s on %s: %s", solver.name, record.verdict, case.name, record.message)
            elif (self._smallest[key][1].size or 0) <= (record.size or 0):
                return
            self._smallest[key] = solver, record, prepared, trial


def _by_hash(evidence: Evidence, files: Mapping[str, bytes]) -> Evidence:
    """Without the large files that it has unchanged from the store."""
    record = evidence.record
    if len(evidence.input) > _SENT_BACK_BYTES and evidence.input == files.get(record.input_hash):
        evidence = replace(evidence, input=b"", input_hash=record.input_hash)
    answer = evidence.answer or b""
    if len(answer) > _SENT_BACK_BYTES and answer == files.get(record.answer_hash):
        evidence = replace(evidence, answer=None, answer_hash=record.answer_hash)
    return evidence


def _handles(solver: Solver, size: int | None) -> bool:
    return solver.sizes is None or size is None or size in solver.sizes
