"""Before any case: builds the solvers, and tries each problem's own programs."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from pipeline.judging.building import Build, BuildAhead, Unbuilt
from pipeline.judging.proofs import Proof, ReferenceTest, SelfTest, Silent, Untried
from pipeline.judging.tasks import Outcome, Task
from pipeline.model.cases import Case, hashes_in
from pipeline.model.errors import JudgeError, UserError
from pipeline.model.records import Record
from pipeline.planning.backlog import Backlog
from pipeline.planning.fixed_plan import Draws
from pipeline.planning.run_plan import PlannedProblem
from pipeline.runs.register import PlannedSolver
from pipeline.runs.schedule import Queue
from pipeline.runs.session import Session
from pipeline.store import results
from pipeline.store.solvers import set_state

_FIRST_TESTS = 3
_SELF_TEST_DRAWS = 12
"""A reference may be unable to afford the first few."""
_SILENT_DRAWS, _SILENT_S = 500, 10
"""How far to look for an answer that is not empty."""
_COMPILING_S = 0.2
"""A compiler is at work if the phase lasts longer, so there is time for chores."""


def build_and_try(session: Session) -> None:
    """All side by side, since the problem's programs need no solver."""
    for planned in session.running():
        submission = planned.submission
        if submission.unsupported:
            _rule_out(session, planned, "not run", submission.unsupported)
        elif submission.source is None:
            _rule_out(session, planned, "CE", submission.unreadable)

    proofs = _Proofs(session, session.plan.problems)

    def handle(task: Task, outcome: Outcome) -> None:
        if isinstance(task, Proof):
            proofs.handle(task, outcome)
        if not isinstance(task, Build):
            return
        planned = session.solvers[task.solver.id]
        if isinstance(outcome, Unbuilt) and outcome.state == "not run" and session.plan.scheduler:
            # Other hosts may well have the language, so this one cannot rule it out for all.
            outcome = task.fail(JudgeError(f"on {outcome.host}: {outcome.detail}"))
        if isinstance(outcome, Unbuilt):
            _rule_out(session, planned, outcome.state, outcome.detail)
        elif not outcome.records:
            _mark_runnable(session, planned)
        planned.runs = planned.runs and not outcome.records
        session.save(task, outcome)

    queue = Queue([*_builds(session), *_own_programs(session), *proofs.tasks()])
    compiles = any(each.language.static for each in session.plan.contents.sources.values())
    progress = queue.progress("building", "program")
    session.driver.drain(queue, handle, progress, _COMPILING_S if compiles else math.inf)
    proofs.finish()


def try_programs(session: Session, problems: Sequence[PlannedProblem]) -> None:
    """Again, for problems that have gained families."""
    _Proofs(session, problems).finish()


class _Proofs:
    """Deals cases to each proof until it is settled. Large tests go one at a time."""

    def __init__(self, session: Session, problems: Sequence[PlannedProblem]) -> None:
        self._session = session
        self._unsettled: dict[tuple[type[Proof], int], Backlog] = {}
        self._outcomes: dict[tuple[type[Proof], int], tuple[Task, Outcome]] = {}
        for problem in problems:
            cases, lengths = _cheap_cases(problem), problem.files.lengths
            for planned in session.running(problem)[:1]:
                self._unsettled[SelfTest, planned.id] = Backlog(cases, lengths=lengths)
                if _needs_reference(problem, bool(session.request.selection.hunt_s)):
                    further = chain(cases, _further_cases(problem))
                    self._unsettled[ReferenceTest, planned.id] = Backlog(further, lengths=lengths)

    def tasks(self) -> Iterator[Proof]:
        for (kind, solver), backlog in self._unsettled.items():
            if cases := backlog.take():
                files = self._session.store.files(hashes_in(cases))
                yield kind(solver=self._session.solvers[solver].solver, cases=cases, files=files)

    def handle(self, task: Task, outcome: Outcome) -> None:
        assert isinstance(task, Proof)
        key = type(task), task.solver.id
        if not isinstance(outcome, Untried):
            self._outcomes[key] = task, outcome
        if isinstance(task, SelfTest):
            goes_on = isinstance(outcome, Untried)
        else:  # Only empty answers are worth a long search.
            goes_on = key in self._outcomes and isinstance(self._outcomes[key][1], Silent)
        if not goes_on:
            del self._unsettled[key]

    def finish(self) -> None:
        while tests := list(self.tasks()):
            self._session.driver.drain(Queue(tests), self.handle)
        # A fault that the self-test finds goes first, since it may explain the reference's.
        outcomes = sorted(self._outcomes.values(), key=lambda each: type(each[0]) is not SelfTest)
        for task, outcome in outcomes:
            _save_proof(self._session, task, outcome)


def _builds(session: Session) -> Iterator[Task]:
    for planned in session.running():
        yield Build(solver=planned.solver, debugged=session.request.policy.debugs)


def _own_programs(session: Session) -> Iterator[Task]:
    for problem in session.plan.problems:
        for planned in session.running(problem)[:1]:
            definition = problem.loaded.definition
            awaited = [definition.reference] if problem.undrafted and definition.reference else []
            sources = (each.source for each in (*definition.programs, *awaited))
            slow = (each for each in sources if each.language.syntax != "python")
            yield from (BuildAhead(solver=planned.solver, source=source) for source in slow)


def _mark_runnable(session: Session, planned: PlannedSolver) -> None:
    """An earlier session may have lacked its compiler, or had a broken one."""
    with session.store.transaction():
        set_state(session.store, planned.id, "ran")
        results.forget_set_up(session.store, planned.id)


def _rule_out(session: Session, planned: PlannedSolver, state: str, detail: str) -> None:
    """A solver that does not build fails each case of a plan that is meant to be run whole."""
    if results.has_run(session.store, planned.id):
        raise UserError(
            f"cannot resume: {planned.solver.name} ran before, and cannot now: {detail}"
        )
    planned.runs, plan = False, planned.problem.fixed
    whole = session.request.runs_whole_plan and len(plan)
    cases = map(plan.case, range(len(plan))) if whole else [Case("build", "build", position=0)]
    detail = detail.encode(errors="replace").decode()
    lines = detail.strip().splitlines() or [""]
    message = next((line for line in lines if "error" in line.lower()), lines[0])[:500]
    rows = [Record(planned.id, *case, "CE", "build", "CE/build/", message) for case in cases]
    with session.store.transaction():
        set_state(session.store, planned.id, state, detail)
        session.journal.save(Outcome(rows if state == "CE" else []))


def _save_proof(session: Session, task: Task, outcome: Outcome) -> None:
    """A problem whose own programs fail is `JE` for each solver, and none of them is run."""
    if not (running := session.running(session.solvers[task.solver.id].problem)):
        return
    session.save(task, replace(outcome, records=[], evidence=[]))
    for evidence in outcome.evidence:
        for planned in running:
            planned.runs = False
            record = evidence.record._replace(solver=planned.id)
            session.journal.save(Outcome([record], [replace(evidence, record=record)]))


def _tests(problem: PlannedProblem) -> list[Case]:
    return [case for case in (*problem.fixed.listed, *problem.hunt_tests) if case.seed is None]


def _needs_reference(problem: PlannedProblem, hunts: bool) -> bool:
    """Whether some case will be judged by its answer. A package vouches for its own."""
    opened, plan = problem.opened, problem.fixed
    if problem.loaded.submissions or not (opened.reference and opened.needs_answer):
        return False
    drawn = problem.scope.families and (plan.drawn or hunts)
    return bool(drawn) or any(not case.answer_hash for case in (*plan.listed, *problem.hunt_tests))


def _cheap_cases(problem: PlannedProblem) -> list[Case]:
    files = _tests(problem)[:_FIRST_TESTS]
    smallest = [(name, sizes and sizes[:1]) for name, sizes in problem.scope.families.items()]
    draws = Draws(0, smallest, 1)
    return [*files, *map(draws.case, range(_SELF_TEST_DRAWS))] if smallest else files


def _further_cases(problem: PlannedProblem) -> Iterator[Case]:
    """The other tests, and draws of every size."""
    yield from _tests(problem)[_FIRST_TESTS:]
    draws, deadline = (
        Draws(1, list(problem.scope.families.items()), 1),
        time.monotonic() + _SILENT_S,
    )
    for index in range(_SILENT_DRAWS if draws.families else 0):
        if time.monotonic() < deadline:
            yield draws.case(index)
