"""Runs for triage what it needs run: a solver alone, or a package's accepted submissions."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pipeline.files.text import read_file
from pipeline.judging.batch import Rerun
from pipeline.model.cases import EARLIER, Case, hashes_in
from pipeline.model.facts import Limits
from pipeline.model.records import Record
from pipeline.model.verdict import Verdict
from pipeline.planning.run_plan import PlannedProblem
from pipeline.problems.loaded import LoadedProblem
from pipeline.programs.source import Source
from pipeline.programs.submission import Submission
from pipeline.runs.early_stop import EarlyStop
from pipeline.runs.phases.earlier import earlier_failures
from pipeline.runs.phases.time_limit import raise_time_limit, run_timed
from pipeline.runs.register import PlannedSolver
from pipeline.runs.session import Session
from pipeline.store import failures, results
from pipeline.triage import expectations
from pipeline.triage.chain import suspects_in
from pipeline.triage.no_number import UsualAnswers, is_mentioned
from pipeline.triage.steps import REFUSALS
from pipeline.triage.suspect import Suspect

_TRIED_AT_LENGTH, _SOLVING_S = 2, 2.0
_OVERRUN_S = 2.5
"""How far past a hunt's end a limit that is only a guess may be looked into."""
_NEARLY = 0.95
"""The launcher stops a run at about its time, not exactly at it."""
_JUST_OVER = 1.05
"""Once the hunt has no time left, a run alone ends at this multiple of the limit."""


class RunLab:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._credible: dict[tuple[str, str], bool] = {}
        self._have_failed: set[str] = set()
        """The accepted submissions that have failed on a suspect. They are asked first."""
        self._usual_answers: dict[str, UsualAnswers] = {}
        self._plain_answers: set[str] = set()
        """The hashes of those with neither `nan` nor `inf`, which need not be read again."""

    def is_test(self, record: Record) -> bool:
        """What is shrunk from a test has its name, and not its bytes."""
        files = self._session.solvers[record.solver].problem.files
        return record.name in files.origins and record.input_hash in files.paths

    def would_be_example(self, record: Record) -> bool:
        session = self._session
        earliest = not session.request.keep_going
        return failures.would_keep(session.store, record, earliest, session.journal.paired)

    def has_others(self, record: Record) -> bool:
        problem = self._session.solvers[record.solver].problem
        debugs = self._session.request.policy.shrinks
        return debugs and bool(problem.timed) and not self.is_test(record)

    def ask_others(self, record: Record, most: int) -> Iterator[tuple[str, Verdict]]:
        planned = self._session.solvers[record.solver]
        others = self._accepted(record, with_reference=record.verdict == Verdict.JE)[:most]
        self._session.objections[planned.id].append(objecting := set[str]())
        for each in sorted(others, key=lambda each: each.name not in self._have_failed):
            for verdict in self._verdicts(planned, each, [record.case]):
                if verdict not in REFUSALS:
                    yield each.name, verdict
                elif self._is_credible(planned, each):
                    self._have_failed.add(each.name)
                    objecting.add(each.name)
                    yield each.name, verdict

    def is_accepted(self, record: Record) -> bool:
        planned = self._session.solvers[record.solver]
        own = planned.submission.source
        return any(same_text(each.source, own) for each in _meant_to_pass(planned.problem))

    def has_witnesses(self, record: Record) -> bool:
        return self.has_others(record) and bool(self._accepted(record, with_reference=True))

    def is_late_for_doubts(self, record: Record) -> bool:
        return time.monotonic() > self._session.hunts_until and self._has_disputes(record)

    def solved_by(self, record: Record) -> str:
        planned = self._session.solvers[record.solver]
        cpu_s = max(planned.solver.limits.cpu_s, _SOLVING_S)
        for each in self._accepted(record, with_reference=True)[:_TRIED_AT_LENGTH]:
            if self._verdicts(planned, each, [record.case], cpu_s) == [Verdict.AC]:
                return each.name
            if time.monotonic() + cpu_s > self._session.hunts_until and self._has_disputes(record):
                break
        return ""

    def limit_is_a_guess(self, record: Record) -> bool:
        problem = self._session.solvers[record.solver].problem
        weak = not problem.limits.cpu_s and _has_only_samples(problem) and self.has_others(record)
        return weak or problem.name in self._session.untimed

    def reconsider_limit(self, record: Record, hurries: bool) -> Limits | None:
        session = self._session
        planned = session.solvers[record.solver]
        problem, limits = planned.problem, planned.solver.limits
        stop_s = planned.solver.stop_cpu_s
        has_ended = record.reason == "cpu_time" and (record.cpu_s or 0) < _NEARLY * stop_s
        left_s = math.inf
        if self.is_test(record):
            raise_time_limit(session, problem, record.case)
        elif _has_only_samples(problem):
            if hurries:
                left_s = session.hunts_until + _OVERRUN_S - time.monotonic()
            if not (left_s := raise_time_limit(session, problem, record.case, left_s)):
                return None
        if planned.solver.limits == limits and problem.name in session.untimed:
            session.untimed.remove(problem.name)
            raise_time_limit(session, problem, None)
        raised = planned.solver.limits
        again_s = record.cpu_s if record.cpu_s and has_ended else _JUST_OVER * raised.cpu_s
        return raised if raised == limits or again_s <= left_s else None

    def run_alone(self, record: Record) -> Suspect | None:
        session, solver = self._session, self._session.solvers[record.solver].solver
        stop_s = max(_JUST_OVER * solver.limits.cpu_s, session.hunts_until - time.monotonic())
        solver = replace(solver, stop_cpu_s=min(solver.stop_cpu_s, stop_s))
        files = session.store.files(hashes_in([record.case]))
        answers = session.answers(session.solvers[record.solver].problem).of([record.case])
        rerun = Rerun(solver=solver, record=record, files=files, answers=answers)
        outcome = session.driver.run_alone(rerun)
        again = next(suspects_in(outcome, solver.limits, every=True), None)
        if again and record.family == EARLIER and again.record.verdict != Verdict.JE:
            earlier = earlier_failures(session, session.solvers[record.solver])
            again.guessed |= record.name in earlier.guesses
        return again and replace(again, again=outcome)

    def could_change_marks(self, record: Record, held: Sequence[Record]) -> bool:
        planned, policy = self._session.solvers[record.solver], self._session.request.policy
        if record.position is None or policy.debugs:
            return False
        problem, submission = planned.problem.loaded, planned.submission
        each_case_counts = problem.points is None and not expectations.should_fail(submission)
        if each_case_counts or policy.paired:
            return True

        def is_permitted(timeout: Record) -> bool:
            return expectations.permits(submission, timeout.name, Verdict.TLE)

        alike = (each for each in held if is_permitted(each) == is_permitted(record))
        return not EarlyStop(problem, submission, alike).skips(record.case)

    def skips_a_validator(self, record: Record) -> bool:
        return self._session.solvers[record.solver].problem.loaded.definition.validators_missing

    def reference_may_refuse(self, record: Record) -> bool:
        session, problem = self._session, self._session.solvers[record.solver].problem
        counts = (session.input_counts[each.id] for each in session.running(problem))
        return problem.opened.oracle.may_refuse or any(each.refusal for each in counts)

    def has_only_a_statement(self, record: Record) -> bool:
        format = self._session.solvers[record.solver].problem.loaded.definition.format
        return format is not None and format.unconfirmed

    def answer_is_no_number(self, suspect: Suspect, unsure: bool) -> bool:
        record, store = suspect.record, self._session.store
        if record.answer_hash in self._plain_answers:
            return False
        answer = suspect.answer or (store.get(record.answer_hash) if record.answer_hash else b"")
        if not is_mentioned(answer):
            if record.answer_hash:
                self._plain_answers.add(record.answer_hash)
            return False
        input = store.get(record.input_hash) if record.input_hash else suspect.input or b""
        problem = self._session.solvers[record.solver].problem
        if problem.name not in self._usual_answers:
            self._usual_answers[problem.name] = _usual_answers(problem.loaded)
        return self._usual_answers[problem.name].rule_out(answer, input, unsure)

    def _has_disputes(self, record: Record) -> bool:
        return results.count_disputed(self._session.store, record.solver) > 0

    def _verdicts(
        self,
        planned: PlannedSolver,
        submission: Submission,
        cases: Sequence[Case],
        solving_s: float = 0,
    ) -> list[Verdict]:
        """With `solving_s`, all that is asked is whether it ends in that time."""
        cpu_s, timed = solving_s or planned.solver.limits.cpu_s, {-1: submission}
        outcomes = run_timed(self._session, planned.problem, timed, cases, cpu_s, bool(solving_s))
        return [Verdict(record.verdict) for _, each in outcomes for record in each.records]

    def _is_credible(self, planned: PlannedSolver, witness: Submission) -> bool:
        """Named files or another checker may make an accepted submission fail on any input."""
        if (key := (planned.problem.name, witness.name)) not in self._credible:
            verdicts = self._verdicts(planned, witness, planned.problem.first_tests)
            self._credible[key] = not any(each in REFUSALS for each in verdicts)
        return self._credible[key]

    def _accepted(self, record: Record, with_reference: bool) -> Sequence[Submission]:
        """The reference agrees with itself, so it has a say only where it gave no answer."""
        planned = self._session.solvers[record.solver]
        reference, others = planned.problem.loaded.reference, []
        for each in _meant_to_pass(planned.problem):
            if same_text(each.source, planned.submission.source):
                continue
            if not same_text(each.source, reference):
                others.append(each)
            elif with_reference:
                others.insert(0, each)
        return others


def _meant_to_pass(problem: PlannedProblem) -> list[Submission]:
    return [each for each in problem.timed if expectations.must_pass(each)]


def _has_only_samples(problem: PlannedProblem) -> bool:
    return all(each.name.startswith("sample/") for each in problem.loaded.tests)


def _usual_answers(problem: LoadedProblem) -> UsualAnswers:
    paths = (test.answer for test in problem.tests if test.answer and test.answer.is_file())
    comparisons = [flags.comparison for flags in problem.definition.flags]
    tolerant = any(each.absolute or each.relative for each in comparisons)
    return UsualAnswers(map(read_file, paths), tolerant)


def same_text(source: Source | None, other: Source | None) -> bool:
    """As a submission, a program may have another name, interpreter or flags."""
    return bool(source and other and list(source.files.values()) == list(other.files.values()))
