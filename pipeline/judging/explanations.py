"""In a worker: notes what each student should hear of a failed case."""

import json
import shlex
from contextlib import suppress
from dataclasses import asdict

from pipeline.files.text import clean
from pipeline.judging.evidence import budget_for
from pipeline.judging.file_hint import files_used
from pipeline.judging.hints import hint_for, only_exit_is_wrong
from pipeline.judging.judge import Judge
from pipeline.judging.mistakes import mistakes_in
from pipeline.judging.trial import Trial, our_fault
from pipeline.model.cases import content_hash
from pipeline.model.errors import JudgeError
from pipeline.model.records import Doubt, Record, Results
from pipeline.model.solver import Solver
from pipeline.model.students import Explanation, ShownGroups
from pipeline.model.verdict import Verdict
from pipeline.problems.references.costs import PLAN_BUDGET
from reports.pages.evidence import excerpts_from

_FOR_THE_SETTER = "; if "
"""Begins the end of a hint that says how the problem could be changed to accept the output."""


class Explainer:
    """Keeps track of the first failure of each group, within one task."""

    def __init__(self, judge: Judge, shown: ShownGroups, found: Results) -> None:
        self._judge, self._shown, self._found = judge, shown, found
        self._first: dict[str, int] = {}

    def add(self, solver: Solver, record: Record, trial: Trial) -> None:
        if record.position is None or trial.verdict is Verdict.JE or not trial.execution:
            return
        explanation = Explanation(solver.id, record.position)
        # The verdict stands even if it cannot be explained.
        with suppress(JudgeError), our_fault():
            earliest = record.position <= self._first.get(record.family, record.position)
            if earliest and record.family in self._shown:
                explanation = self._with_test(explanation, solver, record, trial)
                # An unconfirmed one may yet pass, and the next be the first.
                if record.doubt != Doubt.UNCONFIRMED:
                    self._first[record.family] = record.position
            explanation = self._with_cause(explanation, solver, record, trial)
        if explanation.mistakes or explanation.excerpts:
            self._found.explanations.append(explanation)

    def _with_test(
        self, explanation: Explanation, solver: Solver, record: Record, trial: Trial
    ) -> Explanation:
        assert trial.execution
        answer = self._judge.problem(solver).oracle.answer_within(trial.input, budget_for(record))
        output: bytes | None = trial.execution.stdout
        if trial.dialogue:  # It holds the output.
            output, answer = None, answer or None
        texts = trial.input.data, output, answer, trial.stderr
        excerpts = excerpts_from(*texts, trial.finding.line, trial.finding.token)
        args, files = trial.input.flags.invocation
        return explanation._replace(
            excerpts=json.dumps([asdict(each) for each in excerpts]),
            hint=trial.hint,
            dialogue=trial.dialogue() if trial.dialogue else "",
            input_hash=self._keep(trial.input.data, record),
            answer_hash="" if answer is None else self._keep(answer, record),
            arguments=shlex.join(args),
            files=json.dumps({name: self._keep(data, record) for name, data in files}),
        )

    def _keep(self, data: bytes, record: Record) -> str:
        """Sends it to the store, unless it came from there. Gives its hash."""
        digest = content_hash(data)
        if digest not in (record.input_hash, record.answer_hash):
            self._found.files[digest] = data
        return digest

    def _with_cause(
        self, explanation: Explanation, solver: Solver, record: Record, trial: Trial
    ) -> Explanation:
        """With its common mistakes, or else, if the test is shown, with a hint drawn from it."""
        mistakes = self._mistakes(solver, trial)
        hinted = explanation.excerpts and not trial.dialogue
        # Where an empty answer is right, the report takes its hint from a case that may be hidden.
        if not (mistakes or hinted) or self._judge.problem(solver).empty_is_right(trial.input):
            return explanation
        if mistakes:
            return explanation._replace(mistakes=" ".join(mistakes))
        hint = hint_for(self._judge, solver, trial, trial, record.family)
        return explanation._replace(hint=hint.partition(_FOR_THE_SETTER)[0])

    def _mistakes(self, solver: Solver, trial: Trial) -> tuple[str, ...]:
        assert trial.execution
        problem = self._judge.problem(solver)
        if files_used(self._judge.setup(solver), trial):
            return ("files",)
        if trial.finding.reason == "no_file":
            return ("no_file",)
        if only_exit_is_wrong(problem, trial):
            return ("exit_code",)
        if trial.verdict is not Verdict.WA or not problem.is_batch:
            return ()
        return mistakes_in(
            clean(trial.execution.stdout),
            problem.oracle.answer_within(trial.input, PLAN_BUDGET),
            lambda output: not problem.check(trial.input, output).reason,
        )
