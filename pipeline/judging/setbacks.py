"""In a worker: notes what each student should hear of a failed case."""

import json
from contextlib import suppress
from dataclasses import asdict

from pipeline.judging.file_hint import files_used
from pipeline.judging.judge import Judge
from pipeline.judging.mistakes import mistakes_in
from pipeline.judging.trial import Prepared, Trial, our_fault
from pipeline.model.errors import JudgeError
from pipeline.model.feedback import Setback, ShownGroups
from pipeline.model.records import UNCONFIRMED, Record
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.problems.interface import output_text
from reports.pages.evidence import excerpts_from


class Setbacks:
    """Those of one batch."""

    def __init__(self, judge: Judge, shown: ShownGroups) -> None:
        self._judge, self._shown = judge, shown
        self._first: dict[str, int] = {}

    def note(self, solver: Solver, record: Record, case: Prepared, trial: Trial) -> list[Setback]:
        if record.position is None or trial.verdict is Verdict.JE or not trial.execution:
            return []
        mistakes, excerpts = "", ""
        # The verdict stands even if it cannot be explained.
        with suppress(JudgeError), our_fault():
            earliest = record.position <= self._first.get(record.family, record.position)
            if earliest and record.family in self._shown:
                excerpts = self._excerpts(solver, case, trial)
                if record.doubt != UNCONFIRMED:  # Or it may yet pass, and the next be the first.
                    self._first[record.family] = record.position
            mistakes = " ".join(self._mistakes(solver, case, trial))
        return (
            [Setback(solver.id, record.position, mistakes, excerpts)]
            if mistakes or excerpts
            else []
        )

    def _excerpts(self, solver: Solver, case: Prepared, trial: Trial) -> str:
        assert trial.execution
        reference = self._judge.reference(solver.problem_hash)
        answer = reference.answer(case.instance, case.family, case.patience)
        texts = case.input, trial.execution.stdout, answer, trial.stderr
        excerpts = excerpts_from(*texts, trial.finding.line, trial.finding.token)
        return json.dumps([asdict(each) for each in excerpts])

    def _mistakes(self, solver: Solver, case: Prepared, trial: Trial) -> tuple[str, ...]:
        assert trial.execution
        problem = self._judge.problem(solver.problem_hash)
        if files_used(self._judge.setting(solver), case, trial):
            return ("files",)
        if trial.finding.reason == "no_file":
            return ("no_file",)
        if trial.verdict is not Verdict.WA or problem.way not in ("batch", "files"):
            return ()
        return mistakes_in(
            output_text(trial.execution.stdout),
            problem.answer(case.instance),
            lambda output: not problem.check(case.instance, output).reason,
        )
