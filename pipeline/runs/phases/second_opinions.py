"""Tries a package's accepted submissions on a hunt's failing input, before that counts.

A validator seldom checks all that a statement promises, and samples give too low a time limit.
"""

from collections.abc import Sequence

from pipeline.judging.tasks import Batch, Outcome, Task
from pipeline.model.cases import hashes_in
from pipeline.model.records import Record
from pipeline.model.verdict import Verdict
from pipeline.programs.submission import Submission
from pipeline.runs import expectations
from pipeline.runs.phases.time_limit import raise_time_limit, run_timed
from pipeline.runs.register import PlannedSolver
from pipeline.runs.session import Session

_ASKED = 3
"""Each may have to be built."""
_REFUSALS = (Verdict.WA, Verdict.RE, Verdict.JE)


class SecondOpinions:
    def __init__(self, session: Session) -> None:
        self.held: list[tuple[Task, Outcome]] = []
        """Outcomes whose failures are not saved yet."""
        self._session = session
        self._upheld: set[tuple[int, str]] = set()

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
                elif self._others_fail(planned, record):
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

    def _others_fail(self, planned: PlannedSolver, record: Record) -> bool:
        """Whether at least half of them do. Slowness is no sign that an input is at fault."""
        if record.verdict in (Verdict.TLE, Verdict.MLE):
            return False
        asked = {-place: each for place, each in enumerate(_accepted(planned, record), 1)}
        outcomes = run_timed(self._session, planned.problem, asked, [record.case])
        answers = [each for _, outcome in outcomes for each in outcome.records]
        failing = sorted(asked[each.solver].name for each in answers if each.verdict in _REFUSALS)
        if not failing:
            return False
        passed_over = 2 * len(failing) >= len(answers)
        self._session.journal.note(
            f"warning: some inputs of the hunt were passed over, since {failing[0]} fails on them"
            " too; the validator may miss a rule of the statement"
            if passed_over
            else f"{failing[0]} also fails on an input on which {planned.solver.name} does"
        )
        return passed_over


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
