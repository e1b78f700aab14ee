"""Before any case: builds the solvers, and tries each problem's own programs."""

from collections.abc import Iterator
from dataclasses import replace

from pipeline.judging.tasks import Build, Outcome, SelfTest, Task, Unbuilt, Untried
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

_SELF_TEST_DRAWS = 12
"""A reference may be unable to afford the first few."""


def build_solvers(session: Session) -> None:
    for planned in session.running():
        submission = planned.submission
        if submission.unsupported:
            _rule_out(session, planned, "not run", submission.unsupported)
        elif submission.source is None:
            _rule_out(session, planned, "CE", submission.unreadable)

    def handle(task: Task, outcome: Outcome) -> None:
        planned = session.solvers[task.solver.id]
        if isinstance(outcome, Unbuilt) and outcome.state == "not run" and session.plan.scheduler:
            # Other hosts may well have the language, so this one cannot rule it out for all.
            outcome = task.fail(JudgeError(f"on {outcome.host}: {outcome.detail}"))
        if isinstance(outcome, Unbuilt):
            _rule_out(session, planned, outcome.state, outcome.detail)
        elif not outcome.records:
            _rule_in(session, planned)
        planned.runs = planned.runs and not outcome.records
        session.save(task, outcome)

    builds = Queue([Build(solver=planned.solver) for planned in session.running()])
    session.driver.drain(builds, handle, builds.progress("building", "solver"))


def _rule_in(session: Session, planned: PlannedSolver) -> None:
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


def try_problems(session: Session) -> None:
    """A problem whose own programs fail is `JE` for each solver, and none of them is run."""
    # Large tests go one at a time, and the next only if the last was of no use.
    untried = {
        planned.id: Backlog(_cheap_cases(problem), lengths=problem.files.lengths)
        for problem in session.plan.problems
        for planned in session.running(problem)[:1]
    }

    def next_tests() -> Iterator[SelfTest]:
        for solver, backlog in untried.items():
            if cases := backlog.take():
                files = session.store.files(hashes_in(cases))
                yield SelfTest(solver=session.solvers[solver].solver, cases=cases, files=files)

    def handle(task: Task, outcome: Outcome) -> None:
        if not isinstance(outcome, Untried):
            del untried[task.solver.id]
        session.save(task, replace(outcome, records=[], evidence=[]))
        for evidence in outcome.evidence:
            for planned in session.running(session.solvers[task.solver.id].problem):
                planned.runs = False
                record = evidence.record._replace(solver=planned.id)
                session.journal.save(Outcome([record], [replace(evidence, record=record)]))

    while tests := list(next_tests()):
        session.driver.drain(Queue(tests), handle)


def _cheap_cases(problem: PlannedProblem) -> list[Case]:
    files = [case for case in (*problem.fixed.listed, *problem.hunt_tests) if case.seed is None][:3]
    smallest = [(name, sizes and sizes[:1]) for name, sizes in problem.scope.families.items()]
    draws = Draws(0, smallest, 1)
    return [*files, *map(draws.case, range(_SELF_TEST_DRAWS))] if smallest else files
