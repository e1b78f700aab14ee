"""Gathers what one task has to report of its trials."""

import logging
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pipeline.judging.details import add_details
from pipeline.judging.evidence import budget_for, evidence_of, record_of
from pipeline.judging.explanations import Explainer
from pipeline.judging.judge import Judge
from pipeline.judging.tasks import Outcome, Task
from pipeline.judging.trial import Trial
from pipeline.model.cases import EARLIER, Case, content_hash, made_up_case
from pipeline.model.errors import JudgeError
from pipeline.model.records import Doubt, Evidence, FailureGroup, Record
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.problems.input import Input

log = logging.getLogger(__name__)

_SENT_BACK_BYTES = 1 << 20


class _Failure(NamedTuple):
    solver: Solver
    record: Record
    trial: Trial


class Recorder:
    """Every trial gets a record, and the smallest failure of each kind gets evidence too."""

    def __init__(self, judge: Judge, task: Task, outcome: Outcome) -> None:
        self._judge, self._task, self._outcome = judge, task, outcome
        self._smallest: dict[tuple[FailureGroup, bool, bool], _Failure] = {}
        shown = judge.contents.shown
        self._explainer = None if shown is None else Explainer(judge, shown, outcome)

    def add(self, solver: Solver, case: Case, trial: Trial, rival_passed: bool = False) -> Record:
        outcome, problem, input = self._outcome, self._judge.problem(solver), trial.input
        record = record_of(solver, problem.as_made(case, input), trial)
        outcome.records.append(record)
        if solver.detailed:
            add_details(outcome, problem, record, trial, solver.keeps_outputs)
        if record.symptom:
            self._add_failure(_Failure(solver, record, trial), rival_passed)
        return record

    def case_of(self, family: str, data: bytes) -> Case:
        """For an input that has no recipe. Its bytes go to the store."""
        digest = content_hash(data)
        self._outcome.files[digest] = data
        return made_up_case(family, digest)

    def describe_input(self, solver: Solver, record: Record, input: Input) -> None:
        """Tells triage what it needs to know of an input, whether or not there is evidence."""
        outcome, problem = self._outcome, self._judge.problem(solver)
        doubted = problem.validity.is_guess(input)
        if record.verdict == Verdict.JE:  # One that the solver's output caused is no such sign.
            doubted = (doubted or input.family == EARLIER) and problem.fails_by_itself(input)
        if doubted:
            outcome.guesses.add(record.name)
        if not record.input_hash:
            outcome.inputs[record.name] = input.data
        with suppress(JudgeError):
            if problem.is_batch and not problem.needs_answer and record.verdict == Verdict.WA:
                problem.oracle.obtain(input, budget_for(record))  # The checker did not ask for it.
            if input.answer is None and (answer := problem.oracle.answer(input, 0)):
                outcome.answers[record.name] = answer
        if problem.oracle.is_unanswered(input):
            outcome.unanswered.add(record.name)

    def finish(self) -> None:
        for solver, record, trial in self._smallest.values():
            self._outcome.evidence.append(
                self._by_hash(evidence_of(self._judge, solver, record, trial))
            )

    def _add_failure(self, failure: _Failure, rival_passed: bool) -> None:
        solver, record, trial = failure
        self.describe_input(solver, record, trial.input)
        if self._explainer:
            self._explainer.add(solver, record, trial)
        if trial.doubt is Doubt.UNCONFIRMED:
            return
        key = record.group, rival_passed, record.name in self._outcome.guesses
        if key not in self._smallest:
            log.info("%s: %s on %s: %s", solver.name, record.verdict, record.name, record.message)
        elif (self._smallest[key].record.size or 0) <= (record.size or 0):
            return
        self._smallest[key] = failure

    def _by_hash(self, evidence: Evidence) -> Evidence:
        """Without the large files that it has unchanged from the store."""
        record, files = evidence.record, self._task.files
        if len(evidence.input) > _SENT_BACK_BYTES and evidence.input == files.get(
            record.input_hash
        ):
            evidence = replace(evidence, input=b"", input_hash=record.input_hash)
        answer = evidence.answer or b""
        if len(answer) > _SENT_BACK_BYTES and answer == files.get(record.answer_hash):
            evidence = replace(evidence, answer=None, answer_hash=record.answer_hash)
        return evidence
