"""Hunts for undefined behaviour: runs some cases under the sanitizers, and weighs what they say."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from pipeline.execution.sanitizer import Checks, SanitizerFault
from pipeline.judging.judge import SMALL_INPUT_BYTES, Judge
from pipeline.judging.sanitized import (
    against_earlier,
    as_failure,
    faults_on,
    had_fault,
    is_checkable,
)
from pipeline.judging.tasks import SLICE_S, Outcome, Task
from pipeline.judging.trial import Prepared, Trial
from pipeline.model.cases import Case, hashes_in
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.model.records import UNCHECKED
from pipeline.model.verdict import Verdict
from pipeline.search.found import SearchOutcome, report
from pipeline.search.shrinker import Shrinker
from pipeline.search.strategies import HuntTarget, Strategy
from pipeline.settings.units import sizes_text

NAME = "under the sanitizers"

_SEARCH_S = 6
_ASK_AGAIN_S = 0.25
_BATCH = 24
_TINY_SIZE = 16
_TINY_SHARE = 0.1
"""Of a strategy's share, while all its cases have been tiny. One costs as much as 50 ordinary
runs, in which a fault that does harm shows against the reference."""
_KNOWN = "known/"
"""Marks the key of a fault that is settled only for inputs where the earlier version has it."""


@dataclass(slots=True)
class SanitizedOutcome(SearchOutcome):
    """`more` is false if the solver cannot be run under the sanitizers."""

    rest: Sequence[Case] = ()
    building: bool = False
    tiny: bool = True
    """Each case was drawn at a tiny size, and came out short."""
    sizes: list[int] = field(default_factory=list)
    warnings: dict[str, str] = field(default_factory=dict)
    """By the key of each fault that did no harm."""


@dataclass(frozen=True, kw_only=True)
class Sanitized(Task):
    """One slice of cases under the sanitizers, up to the first failure."""

    cases: Sequence[Case]
    checks: Checks
    settled: frozenset[str]
    """The keys of the faults that have been reported."""
    waits: bool
    """For the build."""

    def run(self, judge: Judge) -> Outcome:
        outcome = SanitizedOutcome(more=True, rest=self.cases)
        source = judge.contents.sources[self.solver.source_hash]
        outcome.building = not (self.waits or judge.sanitizer_builds.has_ended(source, self.checks))
        deadline = time.monotonic() + SLICE_S
        while outcome.rest and outcome.more and not (outcome.building or outcome.records):
            case, *outcome.rest = outcome.rest
            # The ordinary strategies answer for the faults of a generator.
            with suppress(InvalidInput, JudgeError):
                self._try(judge, case, judge.prepare_case(self.solver, case, self.files), outcome)
            if time.monotonic() > deadline:
                break
        return outcome

    def _try(self, judge: Judge, case: Case, prepared: Prepared, outcome: SanitizedOutcome) -> None:
        if (faults := faults_on(judge, self.solver, self.checks, prepared)) is None:
            outcome.more = False
            return
        outcome.unrecorded += 1
        outcome.sizes.append(case.size or prepared.size)
        drawn_tiny = case.seed is not None and case.size is not None and case.size <= _TINY_SIZE
        outcome.tiny &= drawn_tiny and len(prepared.input) <= SMALL_INPUT_BYTES
        for fault in faults:
            if fault.key in self.settled or fault.key in outcome.warnings:
                continue
            known = _KNOWN + fault.key in self.settled
            if known and had_fault(judge, self.solver, self.checks, prepared, fault):
                continue
            shown, trial = self._weigh(judge, case, prepared, fault)
            if trial.verdict is Verdict.AC:
                outcome.warnings[fault.key] = (
                    f"warning: {self.solver.name} has undefined behaviour, though its answer was "
                    f"right on a case of size {shown.size:,} that shows it: {fault}"
                )
                continue
            found = report(judge, self.solver, case.family, shown, trial)
            if shown is prepared and not trial.doubt:  # Its recipe helps the shrinking.
                record = judge.record(self.solver, case, shown.size, trial)
                found = SearchOutcome([record], [judge.evidence(self.solver, record, shown, trial)])
            outcome.records, outcome.evidence = found.records, found.evidence
            outcome.files = found.files
            outcome.unrecorded -= 1
            return

    def _weigh(
        self, judge: Judge, case: Case, prepared: Prepared, fault: SanitizerFault
    ) -> tuple[Prepared, Trial]:
        """A case of the fault, if possible with an answer, and how the ordinary build did on it."""
        trial = judge.evaluate(self.solver, prepared)
        if trial.doubt != UNCHECKED:
            return prepared, trial
        failure = as_failure(trial, self.checks, fault)
        failure = against_earlier(judge, self.solver, prepared, failure)
        search = _AffordableSearch(judge, self.solver, case, prepared, failure, _SEARCH_S)
        try:
            search.shrink()
        except _Answered as answered:
            return answered.case, answered.trial
        if is_checkable(judge, self.solver, search.best):
            return search.best, judge.evaluate(self.solver, search.best)
        return prepared, failure


@dataclass
class _Answered(Exception):
    case: Prepared
    trial: Trial


class _AffordableSearch(Shrinker):
    """Shrinks a case of a fault until the reference can afford it."""

    def _keep(self, candidate: Prepared, trial: Trial) -> bool:
        if trial.verdict is Verdict.WA:
            raise _Answered(candidate, trial)
        if trial.verdict is Verdict.AC and self._shows_fault(trial):
            raise _Answered(candidate, trial)
        return super()._keep(candidate, trial)

    def _shows_fault(self, trial: Trial) -> bool:
        return trial.sanitizer.partition("\n")[2] == self.trial.sanitizer.partition("\n")[2] != ""


class SanitizerStrategy(Strategy):
    """All of one hunt's share `settled`, so that each fault is reported once."""

    def __init__(
        self,
        target: HuntTarget,
        share: float,
        cases: Iterable[Case],
        checks: Checks,
        settled: set[str],
        batch: int = _BATCH,
        waits: bool = False,
    ) -> None:
        super().__init__(target, NAME, share)
        self.sizes: set[int] = set()
        self._cases, self._waiting = iter(cases), list[Case]()
        self._checks, self._settled, self._batch, self._waits = checks, settled, batch, waits
        self._possible = self._only_tiny = True
        self._whole_share = share
        self._not_before = 0.0

    def task(self) -> Task | None:
        if self.under_way or not self._possible or time.monotonic() < self._not_before:
            return None
        if not (cases := self._waiting or list(islice(self._cases, self._batch))):
            return None
        return Sanitized(
            solver=self.target.solver,
            files=self.target.read(hashes_in(cases)),
            cases=cases,
            checks=self._checks,
            settled=frozenset(self._settled),
            waits=self._waits,
        )

    def done(self, task: Task, outcome: Outcome) -> None:
        super().done(task, outcome)
        self._possible = isinstance(outcome, SanitizedOutcome) and outcome.more
        if not isinstance(outcome, SanitizedOutcome):
            return
        self._waiting = list(outcome.rest)
        self._not_before = time.monotonic() + _ASK_AGAIN_S * outcome.building
        self.sizes.update(outcome.sizes)
        self._only_tiny &= outcome.tiny
        self.share = self._whole_share * (_TINY_SHARE if self.sizes and self._only_tiny else 1)
        outcome.notes += [
            text for key, text in outcome.warnings.items() if key not in self._settled
        ]
        self._settled.update(outcome.warnings)
        for record in outcome.records:
            self._settled.add(_KNOWN * record.inherited + record.symptom.split("/", 3)[-1])
        if not outcome.more and self._checks is Checks.QUICK:
            name = self.target.solver.name
            outcome.notes.append(f"{name} cannot be built or run under the sanitizers here")

    def covered(self, namesakes: Sequence["SanitizerStrategy"]) -> str:
        sizes = set[int]().union(*(each.sizes for each in namesakes))
        return f"size {sizes_text(range(min(sizes), max(sizes) + 1))}" if sizes else ""
