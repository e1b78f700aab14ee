"""The task that shrinks a failure on an unanswered input, until the reference can decide it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from pipeline.judging.contradictions import Relation, try_relation
from pipeline.judging.evidence import evidence_of, record_of
from pipeline.judging.judge import Judge
from pipeline.judging.peers import panel_for
from pipeline.judging.recorder import Recorder
from pipeline.judging.refusal_times import why_likely_legal
from pipeline.judging.sanitized import run_again
from pipeline.judging.tasks import Outcome
from pipeline.judging.trial import Trial
from pipeline.model.facts import Start
from pipeline.model.records import FailureGroup, Shrunk, Standing
from pipeline.model.solver import Solver
from pipeline.model.verdict import CONTRADICTION, Symptom, Verdict
from pipeline.problems.input import Input, Provenance
from pipeline.problems.references.costs import FINAL_BUDGET
from pipeline.search.shrinking.predicates import BATCH_S, FailsAlike
from pipeline.search.shrinking.task import Shrink, ShrinkOutcome

_CONFIRMED = "the reference has confirmed a failure on a smaller input"


@dataclass(slots=True, kw_only=True)
class Decision(ShrinkOutcome):
    """Its records are the failures that the reference has confirmed."""

    refuted: bool = False
    """The reference does not ignore the rearrangement after all."""
    shared: dict[FailureGroup, Shrunk] = field(default_factory=dict)
    """What became of the same disagreement as the other solvers have it."""


@dataclass
class _Decided(Exception):
    failures: Sequence[tuple[Solver, Trial]]


@dataclass(frozen=True, kw_only=True)
class Decide(Shrink):
    def run(self, judge: Judge) -> Outcome:
        try:
            outcome = super().run(judge)
            assert isinstance(outcome, ShrinkOutcome)
            return self._ask_at_length(judge, outcome)
        except _Decided as decided:
            decision = Decision(shrunk=Shrunk(None, _CONFIRMED), refuted=not decided.failures)
            return self._with_failures(judge, decision, decided.failures)

    def fail(self, error: Exception) -> Outcome:
        outcome = super().fail(error)
        assert isinstance(outcome, ShrinkOutcome)
        return Decision(shrunk=outcome.shrunk)

    def predicate(self, judge: Judge, solver: Solver, first: Trial) -> FailsAlike:
        return _UntilDecided(judge, solver, first, self.failure.standing == Standing.DISPUTED)

    def _ask_at_length(self, judge: Judge, outcome: ShrinkOutcome) -> Decision:
        """Gives the reference more time on the smallest input."""
        solver, shrunk, symptom = self.solver, outcome.shrunk, self.failure.symptom
        problem, evidence = judge.problem(solver), shrunk.evidence
        decision = Decision(shrunk=shrunk, later=outcome.later)
        if evidence:
            input, guessed = problem.load(evidence.input, name=self.case.name), evidence.guessed
        else:
            input, guessed = problem.input_of(self.case, self.files), self.guessed
        if guessed:
            input.provenance = Provenance.DRAFTED
        trial = run_again(judge, solver, input, symptom, FINAL_BUDGET)
        _end_if_decided(judge, solver, symptom, trial)
        if trial.refusal:
            return Decision(shrunk=Shrunk(None, f"not shrunk; on a smaller case, {trial.refusal}"))
        if trial.symptom != symptom:
            return decision
        for peer, theirs in (each for each in trial.peers if evidence and each[1].other):
            record = record_of(peer, self.case._replace(size=problem.size(input)), theirs)
            shown = replace(evidence_of(judge, peer, record, theirs), guessed=guessed)
            decision.shared[record.group] = replace(shrunk, evidence=shown, sanitizer="")
        if not trial.other and (why := why_likely_legal(judge, solver, trial)):
            decision.likely_legal = why
            return self._with_failures(judge, decision, [(solver, trial)])
        return decision

    def _with_failures(
        self, judge: Judge, decision: Decision, failures: Sequence[tuple[Solver, Trial]]
    ) -> Decision:
        recorder = Recorder(judge, self, decision)
        for solver, trial in failures:
            case = recorder.case_of(self.case.family, trial.input.data)
            recorder.add(solver, case._replace(name=trial.input.test or case.name), trial)
        recorder.finish()
        return decision


@dataclass(frozen=True)
class _UntilDecided(FailsAlike):
    disputed: bool

    def may_break_promise(self, trial: Trial) -> bool:
        return not self.disputed and super().may_break_promise(trial)

    def trials(self, inputs: Sequence[Input]) -> Iterator[Trial]:
        judge, solver, symptom = self.judge, self.solver, self.first.symptom
        if Symptom.parse(symptom).opponents:
            trials = panel_for(judge, solver).screen(solver, inputs, BATCH_S)
        elif self.first.finding.reason == CONTRADICTION:
            trials = iter(
                [try_relation(judge, solver, Relation.of(symptom), inputs[0], Start.FORKED)]
            )
        else:
            trials = super().trials(inputs)
        for trial in trials:
            _end_if_decided(judge, solver, symptom, trial)
            yield trial


def _end_if_decided(judge: Judge, solver: Solver, symptom: str, trial: Trial) -> None:
    """Raises `_Decided` if the reference has answered, and a solver is wrong or fails as before."""
    if trial.other and not trial.symptom:
        raise _Decided([])
    oracle, by_answer = judge.problem(solver).oracle, Symptom.parse(symptom).verdict is Verdict.WA
    failures = [
        (each, own)
        for each, own in [(solver, trial), *trial.peers]
        if (own.verdict is Verdict.WA if by_answer else own.symptom == symptom)
        and not (own.other or oracle.is_unanswered(own.input))
    ]
    if failures:
        raise _Decided(failures)
