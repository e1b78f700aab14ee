"""Tells which cases a solver skips under `--stop-early`."""

import math
from collections.abc import Iterable

from pipeline.model.cases import Case
from pipeline.model.records import Record, Standing
from pipeline.model.verdict import Verdict
from pipeline.problems.loaded import LoadedProblem
from pipeline.programs.submission import Submission
from pipeline.triage.expectations import permits


class EarlyStop:
    """Skips what a judge would skip who ran the cases in order, however they were really run.

    A case is never skipped while it could change the points, or give a verdict that is expected.
    """

    def __init__(
        self, problem: LoadedProblem, submission: Submission, records: Iterable[Record] = ()
    ) -> None:
        self._points, self._submission = problem.points, submission
        self._rules = [rule for rule in submission.expectations if rule.required or rule.message]
        self._failures: dict[int, Record] = {}
        self._start_again()
        self.learn(records)

    def learn(self, records: Iterable[Record]) -> None:
        new = {
            record.position: record
            for record in records
            if record.symptom and record.position is not None
            if record.verdict != Verdict.JE and record.standing != Standing.DISPUTED
        }
        if new and min(new) <= max(self._failures, default=-1):
            self._start_again()
            new = self._failures | new
        self._failures |= new
        for position in sorted(new):
            if not self.skips(new[position].case):
                self._note(position, new[position])

    def skips(self, case: Case) -> bool:
        position = case.position or 0
        left_at = self._groups.get(case.family, math.inf), self._tests.get(case.name, math.inf)
        return min(left_at) < position and all(
            self._met.get(index, math.inf) < position
            for index, rule in enumerate(self._rules)
            if rule.covers(case.name)
        )

    def _start_again(self) -> None:
        # Each holds the position of the failure that settled a group, a test or a rule.
        self._groups: dict[str, int] = {}
        self._tests: dict[str, int] = {}
        self._met: dict[int, int] = {}

    def _note(self, position: int, failure: Record) -> None:
        verdict = Verdict(failure.verdict)
        forbidden = not permits(self._submission, failure.name, verdict)
        for index, rule in enumerate(self._rules):
            shown = rule.is_met_by(verdict) and rule.is_said_in(failure.message)
            if forbidden or (shown and rule.covers(failure.name)):
                self._met.setdefault(index, position)
        settled = self._points.settled_by(failure) if self._points else None
        if settled is None:
            self._groups.setdefault(failure.family, position)
        else:
            for name in settled:
                self._tests.setdefault(name, position)
