"""Runs for triage what it needs run: a solver alone, or a package's accepted submissions."""

from collections.abc import Mapping, Sequence

from pipeline.files.text import read_file
from pipeline.judging.batch import Batch
from pipeline.model.cases import Case, hashes_in
from pipeline.model.facts import Limits
from pipeline.model.records import Record
from pipeline.model.verdict import Verdict
from pipeline.programs.submission import Submission
from pipeline.runs.phases.time_limit import raise_time_limit, run_timed
from pipeline.runs.session import Session
from pipeline.triage import expectations
from pipeline.triage.chain import suspects_in
from pipeline.triage.steps import NO_NUMBER, Suspect

_ASKED = 3
"""Each may have to be built."""


class RunLab:
    def __init__(self, session: Session) -> None:
        self._session = session

    def is_test(self, record: Record) -> bool:
        return record.name in self._session.solvers[record.solver].problem.files.origins

    def has_others(self, record: Record) -> bool:
        problem = self._session.solvers[record.solver].problem
        return (
            self._session.request.policy.shrinks
            and bool(problem.timed)
            and not self.is_test(record)
        )

    def ask_others(self, suspect: Suspect) -> Mapping[str, Verdict]:
        problem = self._session.solvers[suspect.record.solver].problem
        asked = {-place: each for place, each in enumerate(self._accepted(suspect.record), 1)}
        outcomes = run_timed(self._session, problem, asked, [self._case(suspect)])
        return {
            asked[r.solver].name: Verdict(r.verdict) for _, each in outcomes for r in each.records
        }

    def limit_is_a_guess(self, record: Record) -> bool:
        problem = self._session.solvers[record.solver].problem
        only_samples = all(each.name.startswith("sample/") for each in problem.loaded.tests)
        return not problem.limits.cpu_s and only_samples and self.has_others(record)

    def reconsider_limit(self, suspect: Suspect) -> Limits:
        planned = self._session.solvers[suspect.record.solver]
        raise_time_limit(self._session, planned.problem, self._case(suspect))
        return planned.solver.limits

    def run_alone(self, suspect: Suspect) -> Suspect:
        session, case = self._session, self._case(suspect)
        solver, files = (
            session.solvers[suspect.record.solver].solver,
            session.store.files(hashes_in([case])),
        )
        outcome = session.driver.run_alone(
            Batch(solver=solver, cases=[case], files=files, alone=True)
        )
        if not outcome.records:  # Its generator or validator does not do the same twice.
            return suspect
        again = suspects_in(outcome).get(0) or Suspect(outcome.records[0])
        again.again = outcome
        return again

    def tests_answer_no_number(self, record: Record) -> bool:
        tests = self._session.solvers[record.solver].problem.loaded.tests
        answers = (test.answer for test in tests if test.answer and test.answer.is_file())
        return any(NO_NUMBER.search(read_file(path)) for path in answers)

    def _case(self, suspect: Suspect) -> Case:
        """With the very bytes that failed, where those are at hand."""
        case, evidence = suspect.record.case, suspect.evidence
        if evidence and evidence.input and not case.input_hash:
            return case._replace(input_hash=self._session.store.put(evidence.input))
        return case

    def _accepted(self, record: Record) -> Sequence[Submission]:
        """The reference agrees with itself, so it has a say only where nothing could be judged."""
        planned = self._session.solvers[record.solver]
        reference, own = planned.problem.loaded.reference, planned.submission.source
        assert own
        others = [
            each
            for each in planned.problem.timed
            if each.source and not (expectations.should_fail(each) or each.points)
            if list(each.source.files.values()) != list(own.files.values())
            if each.source != reference or record.verdict == Verdict.JE
        ]
        return sorted(others, key=lambda each: each.source != reference)[:_ASKED]
