"""Tries a package's accepted submissions on a hunt's failing input, before that counts.

A validator seldom checks all that a statement promises, and samples give too low a time limit.
"""

import re
import time
from collections.abc import Sequence

from pipeline.files.text import read_file
from pipeline.judging.tasks import Batch, Outcome, Task
from pipeline.model.cases import hashes_in
from pipeline.model.records import Record
from pipeline.model.verdict import Verdict
from pipeline.programs.submission import Submission
from pipeline.runs.phases.time_limit import raise_time_limit, run_timed
from pipeline.runs.register import PlannedSolver
from pipeline.runs.session import Session
from pipeline.triage import expectations

_ASKED = 3
"""Each may have to be built."""
_ASKING_SHARE = 0.25
_NO_NUMBER = re.compile(rb"(?i)(?<!\S)-?(?:nan|inf)(?!\S)")
_REFUSALS = (Verdict.WA, Verdict.RE, Verdict.JE)


class SecondOpinions:
    def __init__(self, session: Session) -> None:
        self.held: list[tuple[Task, Outcome]] = []
        """Outcomes whose failures are not saved yet."""
        self._session = session
        self._upheld: set[tuple[int, str]] = set()
        self._fallen: set[tuple[int, str]] = set()
        self._began, self._asking_s = time.monotonic(), 0.0

    def save(self, task: Task, outcome: Outcome) -> None:
        if any(self._is_doubtful(record, outcome) for record in outcome.records):
            self.held.append((task, outcome))
        else:
            self._session.save(task, outcome)

    def settle(self) -> bool:
        """Saves what is held, without the failures that fall. True if a time limit has risen."""
        session, risen = self._session, False
        while self.held:
            task, outcome = self.held.pop(0)
            session.journal.save(Outcome(files=outcome.files))
            planned = session.solvers[task.solver.id]
            for record in [each for each in outcome.records if self._is_doubtful(each, outcome)]:
                if record.verdict == Verdict.TLE and _limit_is_a_guess(planned):
                    risen |= raise_time_limit(session, planned.problem, record.case)
                if record.verdict == Verdict.TLE and planned.solver.limits != task.solver.limits:
                    _drop(outcome, record)
                    self._run_again(planned, record)
                elif self._falls(planned, record, outcome):
                    _drop(outcome, record)
                else:
                    self._upheld.add((record.solver, record.symptom))
            session.save(task, outcome)
        return risen

    def _is_doubtful(self, record: Record, outcome: Outcome) -> bool:
        problem = self._session.solvers[record.solver].problem if record.symptom else None
        if not (problem and problem.timed) or (record.solver, record.symptom) in self._upheld:
            return False
        if record.verdict == Verdict.JE:  # With no input, a generator or hardcase is at fault.
            return any(each.input for each in outcome.evidence if each.record == record)
        return record.name not in problem.files.origins

    def _run_again(self, planned: PlannedSolver, record: Record) -> None:
        files = self._session.store.files(hashes_in([record.case]))
        task = Batch(solver=planned.solver, cases=[record.case], files=files, alone=True)
        self._session.save(task, self._session.driver.run_alone(task))

    def _falls(self, planned: PlannedSolver, record: Record, outcome: Outcome) -> bool:
        """Where most inputs are at fault, asking about each would leave no time to hunt."""
        if record.verdict in (Verdict.TLE, Verdict.MLE):  # No sign that an input is at fault.
            return False
        key, now = (record.solver, record.symptom), time.monotonic()
        if key in self._fallen and self._asking_s > _ASKING_SHARE * (now - self._began):
            return True
        if self._is_no_number(planned, record, outcome) or self._others_fail(planned, record):
            self._asking_s += (time.monotonic() - now) * (key in self._fallen)
            self._fallen.add(key)
            return True
        return False

    def _is_no_number(self, planned: PlannedSolver, record: Record, outcome: Outcome) -> bool:
        """Whether the reference has divided by zero or the like, as no sample's answer does."""
        answers = (each.answer or b"" for each in outcome.evidence if each.record == record)
        if not any(map(_NO_NUMBER.search, answers)):
            return False
        known = (test.answer for test in planned.problem.loaded.tests if test.answer)
        if any(_NO_NUMBER.search(read_file(path)) for path in known if path.is_file()):
            return False
        self._warn("the reference's answer is no number")
        return True

    def _warn(self, why: str) -> None:
        self._session.journal.note(
            f"warning: some inputs of the hunt were passed over, since {why}; the validator may "
            "miss a rule of the statement"
        )

    def _others_fail(self, planned: PlannedSolver, record: Record) -> bool:
        """Whether at least half of those that are asked do."""
        asked = {-place: each for place, each in enumerate(_accepted(planned, record), 1)}
        outcomes = run_timed(self._session, planned.problem, asked, [record.case])
        answers = [each for _, outcome in outcomes for each in outcome.records]
        failing = sorted(asked[each.solver].name for each in answers if each.verdict in _REFUSALS)
        if failing and 2 * len(failing) >= len(answers):
            self._warn(f"{failing[0]} fails on them too")
            return True
        for name in failing[:1]:
            self._session.journal.note(f"{name} also fails where {planned.solver.name} does")
        return False


def _accepted(planned: PlannedSolver, record: Record) -> Sequence[Submission]:
    """The reference agrees with itself, so it has a say only where nothing could be judged."""
    reference, own = planned.problem.loaded.reference, planned.submission.source
    assert own
    others = [
        each
        for each in planned.problem.timed
        if each.source and not (expectations.should_fail(each) or each.points)
        if list(each.source.files.values()) != list(own.files.values())
    ]
    others.sort(key=lambda each: each.source != reference)
    skipped = record.verdict != Verdict.JE and bool(others) and others[0].source == reference
    return others[skipped : skipped + _ASKED]


def _limit_is_a_guess(planned: PlannedSolver) -> bool:
    problem = planned.problem
    return not problem.limits.cpu_s and all(
        each.name.startswith("sample/") for each in problem.loaded.tests
    )


def _drop(outcome: Outcome, record: Record) -> None:
    outcome.records = [each for each in outcome.records if each is not record]
    outcome.evidence = [each for each in outcome.evidence if each.record != record]
