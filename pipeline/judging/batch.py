"""The tasks that run given cases: those of a fixed plan, or one that has failed."""

import logging
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pipeline.judging.evidence import budget_for
from pipeline.judging.judge import Judge
from pipeline.judging.recorder import Recorder
from pipeline.judging.sanitized import run_again
from pipeline.judging.supply import CannotMake, CaseSupply, Proposal, adopt_answer
from pipeline.judging.tasks import SLICE_S, Outcome, Task, judge_errors
from pipeline.model.cases import Case
from pipeline.model.errors import InvalidInput, NoSuchCase, Unaffordable
from pipeline.model.facts import Start
from pipeline.model.records import NOT_CHECKED, Answer, Doubt, Record
from pipeline.model.solver import Solver
from pipeline.problems.references.costs import Budget

log = logging.getLogger(__name__)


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
    slice_s: float = SLICE_S
    answers: Mapping[int, Answer] = field(default_factory=dict)
    """By position. A case with none here is answered on the spot."""
    budget: Budget | None = None
    """For that. By default it goes by the kind of case."""

    @property
    def solvers(self) -> list[Solver]:
        return [self.solver, self.rival] if self.rival else [self.solver]

    def run(self, judge: Judge) -> Outcome:
        outcome, deadline = Outcome(), time.monotonic() + self.slice_s
        supply = CaseSupply(
            judge, self.solvers, self.cases, self.files, self.start, self.remember, self.answers
        )
        recorder = Recorder(judge, self, outcome)
        while not supply.is_dry:
            try:
                if proposals := supply.peek(deadline):
                    run = self._run_pair if self.rival else self._run_chunk
                    run(judge, proposals, supply, recorder, deadline)
            except CannotMake as fault:
                outcome.add(judge_errors(self.solvers, fault.case, fault.error))
            failed = outcome.records and outcome.records[-1].symptom
            if time.monotonic() > deadline or (failed and self.stop_at_failure):
                break
        recorder.finish()
        supply.close(outcome)
        log.debug("%s: ran %d cases", self.solver.name, len(outcome.records))
        return outcome

    def fail(self, error: Exception) -> Outcome:
        if len(self.cases) > 1:
            return Outcome(rest=self.cases)  # They come back one by one, to find the culprit.
        return judge_errors(self.solvers, self.cases[0], error)

    def _run_chunk(
        self,
        judge: Judge,
        proposals: Sequence[Proposal],
        supply: CaseSupply,
        recorder: Recorder,
        deadline: float,
    ) -> None:
        inputs, within_s = [each.input for each in proposals], deadline - time.monotonic()
        budget = self.budget or budget_for(self.cases[0])
        trials = judge.run(self.solver, inputs, self.start, within_s, budget)
        if self.solver.peers:
            from pipeline.judging.peers import panel_for

            trials = panel_for(judge, self.solver).compare(self.solver, inputs, trials, self.start)
        for trial, (_, case, _) in zip(trials, proposals, strict=False):
            assert case
            supply.used(trial)
            for peer, theirs in (each for each in trial.peers if not each[1].refusal):
                recorder.add(peer, case, theirs)
            if not trial.refusal:
                recorder.add(self.solver, case, trial)
            if trial.symptom and self.stop_at_failure:
                return

    def _run_pair(
        self,
        judge: Judge,
        proposals: Sequence[Proposal],
        supply: CaseSupply,
        recorder: Recorder,
        deadline: float,
    ) -> None:
        input, case, _ = proposals[0]
        assert case
        # The parity of the bits follows no cycle of families or repeats.
        order = self.solvers[::-1] if (case.position or 0).bit_count() % 2 else self.solvers
        problem = judge.problem(self.solver)
        size = case.size or problem.size(input)
        takers = [solver for solver in order if solver.takes(size)]
        trials = []
        for solver in takers:
            trials.append(trial := judge.run_one(solver, input, budget_for(case)))
            if trial.doubt is Doubt.UNCHECKED:  # A second try might check one of the two alone.
                why = trial.finding.message.removeprefix(NOT_CHECKED)
                problem.oracle.adopt(input, Unaffordable(why))
        refused = next((trial for trial in trials if trial.refusal), None)
        supply.used(refused or trials[0])
        if refused:
            return
        split = any(not trial.symptom for trial in trials)
        for solver, trial in zip(takers, trials, strict=True):
            recorder.add(solver, case, trial, split)


@dataclass(frozen=True, kw_only=True)
class Rerun(Task):
    """Runs a failing case again with nothing else running, so that a timeout is final."""

    record: Record
    answers: Mapping[int, Answer] = field(default_factory=dict)

    def run(self, judge: Judge) -> Outcome:
        outcome, case = Outcome(), self.record.case
        try:
            input = judge.problem(self.solver).input_of(case, self.files)
        except (InvalidInput, NoSuchCase):
            return outcome
        adopt_answer(judge.problem(self.solver), case, input, self.answers)
        trial = run_again(judge, self.solver, input, self.record.symptom, budget_for(case))
        if trial.refusal:
            return outcome
        if trial.doubt is Doubt.UNCONFIRMED:
            trial = trial._replace(doubt=Doubt.NONE)
        recorder = Recorder(judge, self, outcome)
        record = recorder.add(self.solver, case, trial)
        recorder.describe_input(self.solver, record, trial.input)
        recorder.finish()
        return outcome

    def fail(self, error: Exception) -> Outcome:
        return judge_errors([self.solver], self.record.case, error)
