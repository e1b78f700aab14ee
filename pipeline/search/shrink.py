"""The task that shrinks one failure, and says how it went."""

import logging
from dataclasses import dataclass, replace

from pipeline.execution.sanitizer import Checks
from pipeline.judging.affordable import INSISTING
from pipeline.judging.hints import Judged
from pipeline.judging.judge import Judge
from pipeline.judging.sanitized import evaluate_again, is_checkable
from pipeline.judging.tasks import Outcome, Task
from pipeline.judging.trial import Prepared
from pipeline.model.cases import Case
from pipeline.model.errors import JudgeError
from pipeline.model.records import FLAKY, Shrunk
from pipeline.model.verdict import Verdict
from pipeline.search.diagnosis import Diagnose, diagnose, diagnosis_of
from pipeline.search.shrinker import CLEARLY_OVER, Shrinker, is_clear
from reports.wording import counted

log = logging.getLogger(__name__)

_REPEATS = 3
_QUICK_S = 0.2


@dataclass(slots=True, kw_only=True)
class ShrinkOutcome(Outcome):
    shrunk: Shrunk
    later: Diagnose | None = None


@dataclass(frozen=True, kw_only=True)
class Shrink(Task):
    """Shrinks one failure, runs the result again, and has the sanitizers look at it."""

    case: Case
    symptom: str
    inherited: bool = False
    budget_s: float
    """Zero if an earlier run has shrunk this very failure."""
    awaited: bool = False
    """Someone waits to see it, so the sanitizers' turn is left for later."""

    def run(self, judge: Judge) -> Outcome:
        stop_s = CLEARLY_OVER * self.solver.limits.cpu_s
        solver = replace(self.solver, stop_cpu_s=stop_s)
        start = insisting(judge.prepare_case(solver, self.case, self.files), self.symptom)
        first = evaluate_again(judge, solver, start, self.symptom)
        if (first.symptom, first.inherited) != (self.symptom, self.inherited):
            summary = "not shrunk: it did not fail in the same way when run again"
            return ShrinkOutcome(shrunk=Shrunk(None, summary, flaky=True))
        if not is_clear(first):
            summary = f"not shrunk: it needs less than {CLEARLY_OVER} times the time limit"
            return ShrinkOutcome(shrunk=Shrunk(None, summary))
        if self.awaited and diagnosis_of(judge, solver, start, first):
            judge.sanitizer_builds.begin(judge.contents.sources[solver.source_hash], Checks.PLAIN)
        shrinker = Shrinker(judge, solver, self.case, start, first, self.budget_s)
        summary, timed_out = self._shrink(shrinker)
        best, trial = shrinker.best, shrinker.trial
        if trial.sanitizer and is_checkable(judge, solver, best):
            # The hunt had less time for the reference. A failure must stay one when replayed.
            best, trial, summary = start, first, "not shrunk further"
        quick = trial.execution is not None and trial.execution.usage.wall_s < _QUICK_S
        repeats = range(_REPEATS if quick and not trial.sanitizer else 1)
        again = (evaluate_again(judge, solver, best, self.symptom) for _ in repeats)
        flaky = trial.doubt == FLAKY or any(each.symptom != self.symptom for each in again)
        log.info("%s: shrunk from size %d to %d", solver.name, start.size, best.size)
        trial = trial._replace(doubt="")
        size = best.size if best.input != start.input else self.case.size
        record = judge.record(solver, self.case._replace(size=size), best.size, trial)
        evidence = judge.evidence(solver, record, best, trial, Judged(start, first))
        later = diagnosis_of(judge, solver, best, trial) if self.awaited else None
        sanitizer = "" if later else diagnose(judge, solver, best, trial)
        return ShrinkOutcome(
            shrunk=Shrunk(evidence, summary, flaky, sanitizer, timed_out), later=later
        )

    def fail(self, error: Exception) -> Outcome:
        log.warning("shrinking failed", exc_info=error)
        return ShrinkOutcome(shrunk=Shrunk(None, f"not shrunk: {error}"))

    def _shrink(self, shrinker: Shrinker) -> tuple[str, bool]:
        """Says how it went, and whether the time ran out."""
        if not self.budget_s:
            return "shrunk by an earlier run", False
        start, timed_out = shrinker.best, False
        try:
            timed_out = not shrinker.shrink()
            ending = f"the {self.budget_s:g} s ran out" * timed_out
        except JudgeError as error:
            ending = f"stopped early: {error}"
        advice = shrinker.problem.shrink_advice(shrinker.best.instance)
        return "; ".join(filter(None, [self._gain(start, shrinker), ending, advice])), timed_out

    def _gain(self, start: Prepared, shrinker: Shrinker) -> str:
        runs = counted(shrinker.runs, "run")
        if shrinker.best.size < start.size:
            return f"shrunk from size {start.size:,} to {shrinker.best.size:,} in {runs}"
        if shrinker.best.input != start.input:
            return f"simplified at size {start.size:,} in {runs}"
        return f"no simpler case was found in {runs}" if shrinker.runs else "not shrunk"


def insisting(prepared: Prepared, symptom: str) -> Prepared:
    """A wrong answer had an answer to be held against, so the reference gets all its time."""
    return prepared._replace(patience=INSISTING) if symptom.startswith(Verdict.WA) else prepared
