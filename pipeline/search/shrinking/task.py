"""The task that shrinks one failure, and says how it went."""

import logging
from dataclasses import dataclass, replace

from pipeline.execution.sanitizer import Checks
from pipeline.judging.evidence import evidence_of, record_of
from pipeline.judging.judge import Judge
from pipeline.judging.sanitized import is_checkable, run_again
from pipeline.judging.tasks import Outcome, Task
from pipeline.judging.trial import Trial
from pipeline.model.cases import Case
from pipeline.model.errors import JudgeError
from pipeline.model.records import Doubt, FailureGroup, Shrunk, Standing
from pipeline.model.solver import Solver
from pipeline.problems.input import Provenance
from pipeline.problems.reducers.general import shrink_advice
from pipeline.search.shrinking.diagnosis import Diagnose, diagnose, diagnosis_of
from pipeline.search.shrinking.predicates import CLEARLY_OVER, FailsAlike, is_clear
from pipeline.search.shrinking.shrinker import Shrinker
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
    failure: FailureGroup
    budget_s: float
    """Zero if an earlier run has shrunk this very failure."""
    guessed: bool = False
    """The case is not certain to be legal, which its stored bytes cannot show."""
    awaited: bool = False
    """Someone waits to see it, so the sanitizers' turn is left for later."""

    def run(self, judge: Judge) -> Outcome:
        solver = replace(self.solver, stop_cpu_s=CLEARLY_OVER * self.solver.limits.cpu_s)
        problem, symptom = judge.problem(solver), self.failure.symptom
        input = problem.input_of(self.case, self.files)
        if self.guessed:
            input.provenance = Provenance.DRAFTED
        first = run_again(judge, solver, input, symptom)
        if (first.symptom, first.known) != (symptom, self.failure.standing == Standing.KNOWN):
            summary = "not shrunk: it did not fail in the same way when run again"
            return ShrinkOutcome(shrunk=Shrunk(None, summary, flaky=True))
        if not is_clear(first):
            summary = f"not shrunk: it needs less than {CLEARLY_OVER} times the time limit"
            return ShrinkOutcome(shrunk=Shrunk(None, summary))
        if self.awaited and diagnosis_of(judge, solver, first):
            judge.sanitizer_builds.begin(judge.source(solver), Checks.PLAIN)
        predicate = self.predicate(judge, solver, first)
        shrinker = Shrinker(problem, self.case, first, predicate, self.budget_s)
        summary, timed_out = self._shrink(shrinker)
        best = shrinker.best
        if best.sanitizer and is_checkable(problem, best.input):
            # The hunt had less time for the reference. A failure must stay one when replayed.
            best, summary = first, "not shrunk further"
        again = (run_again(judge, solver, best.input, symptom) for _ in range(_repeats(best)))
        flaky = best.doubt is Doubt.FLAKY or any(each.symptom != symptom for each in again)
        size = problem.size(best.input)
        log.info("%s: shrunk from size %d to %d", solver.name, problem.size(first.input), size)
        same = best.input.data == first.input.data and self.case.size is not None
        case = self.case if same else self.case._replace(size=size)
        record = record_of(solver, case, best._replace(doubt=Doubt.NONE))
        evidence = evidence_of(judge, solver, record, best, original=first)
        evidence = replace(evidence, guessed=problem.validity.is_guess(best.input))
        later = diagnosis_of(judge, solver, best) if self.awaited else None
        sanitizer = "" if later else diagnose(judge, solver, best)
        shrunk = Shrunk(evidence, summary, flaky, sanitizer, timed_out)
        return ShrinkOutcome(shrunk=shrunk, later=later and replace(later, failure=self.failure))

    def fail(self, error: Exception) -> Outcome:
        log.warning("shrinking failed", exc_info=error)
        return ShrinkOutcome(shrunk=Shrunk(None, f"not shrunk: {error}"))

    def predicate(self, judge: Judge, solver: Solver, first: Trial) -> FailsAlike:
        return FailsAlike(judge, solver, first)

    def _shrink(self, shrinker: Shrinker) -> tuple[str, bool]:
        """Says how it went, and whether the time ran out."""
        if not self.budget_s:
            return "shrunk by an earlier run", False
        first, timed_out = shrinker.best, False
        try:
            timed_out = not shrinker.shrink()
            ending = f"the {self.budget_s:g} s ran out" if timed_out else ""
        except JudgeError as error:
            ending = f"stopped early: {error}"
        advice = shrink_advice(shrinker.problem, shrinker.best.input, not first.other)
        return "; ".join(filter(None, [_gain(first, shrinker), ending, advice])), timed_out


def _gain(first: Trial, shrinker: Shrinker) -> str:
    size, runs = shrinker.problem.size(first.input), counted(shrinker.runs, "run")
    if shrinker.size < size:
        return f"shrunk from size {size:,} to {shrinker.size:,} in {runs}"
    if shrinker.best.input.data != first.input.data:
        return f"simplified at size {size:,} in {runs}"
    return f"no simpler case was found in {runs}" if shrinker.runs else "not shrunk"


def _repeats(trial: Trial) -> int:
    quick = trial.execution is not None and trial.execution.usage.wall_s < _QUICK_S
    return _REPEATS if quick and not trial.sanitizer else 1
