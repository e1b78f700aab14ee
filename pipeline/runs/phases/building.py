"""Before any case: builds the solvers, and tries each problem's own programs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from pipeline.judging.tasks import SET_UP, Build, Outcome, SelfTest, Task, hashes_in
from pipeline.model.cases import Case
from pipeline.model.errors import JudgeError, UserError
from pipeline.model.records import Record
from pipeline.planning.fixed_plan import Draws
from pipeline.planning.run_plan import PlannedProblem
from pipeline.runs.register import PlannedSolver
from pipeline.runs.schedule import Queue
from pipeline.runs.session import Session


def build_solvers(session: Session) -> None:
    for seat in session.running():
        submission = seat.submission
        if submission.unsupported:
            _rule_out(session, seat, "not run", submission.unsupported)
        elif submission.source is None:
            _rule_out(session, seat, "CE", submission.unreadable)

    def handle(task: Task, outcome: Outcome) -> None:
        seat = session.seats[task.solver.id]
        if outcome.unbuilt and outcome.unbuilt[0] == "not run" and session.plan.scheduler:
            # Other hosts may well have the language, so this one cannot rule it out for all.
            outcome = task.fail(JudgeError(f"on {outcome.host}: {outcome.unbuilt[1]}"))
        if outcome.unbuilt:
            _rule_out(session, seat, *outcome.unbuilt)
        elif not outcome.records:
            _rule_in(session, seat)
        seat.runs = seat.runs and not outcome.records
        session.save(task, outcome)

    builds = Queue([Build(solver=seat.solver) for seat in session.running()])
    session.driver.drain(builds, handle, builds.progress("building", "solver"))


def _rule_in(session: Session, seat: PlannedSolver) -> None:
    """An earlier session may have lacked its compiler, or had a broken one."""
    store, mine = session.store, (seat.solver.id, SET_UP.family)
    with store.transaction():
        store.update("solvers", {"id": seat.solver.id}, state="ran", detail="")
        condition = "solver = ? AND (family = ? OR verdict = 'CE')"
        for table in ("results", "failures"):
            store.execute(f"DELETE FROM {table} WHERE {condition} AND symptom != ''", *mine)


def _rule_out(session: Session, seat: PlannedSolver, state: str, detail: str) -> None:
    """A solver that does not build fails each case of a plan that is meant to be run whole."""
    if session.store.row("SELECT 1 FROM results WHERE solver = ? AND cpu_s >= 0", seat.solver.id):
        raise UserError(f"cannot resume: {seat.solver.name} ran before, and cannot now: {detail}")
    seat.runs, plan = False, seat.part.fixed
    whole = session.request.runs_whole_plan and len(plan)
    cases = map(plan.case, range(len(plan))) if whole else [Case("build", "build", position=0)]
    detail = detail.encode(errors="replace").decode()
    lines = detail.strip().splitlines() or [""]
    message = next((line for line in lines if "error" in line.lower()), lines[0])[:500]
    rows = [Record(seat.solver.id, *case, "CE", "build", "CE/build/", message) for case in cases]
    with session.store.transaction():
        session.store.update("solvers", {"id": seat.solver.id}, state=state, detail=detail)
        session.journal.save(Outcome(rows if state == "CE" else []))


def try_problems(session: Session) -> None:
    """A problem whose own programs fail is `JE` for each solver, and none of them is run."""

    def tests() -> Iterator[Task]:
        for part in session.plan.parts:
            for seat in session.running(part)[:1]:
                cases = _cheap_cases(part)
                files = session.store.files(hashes_in(cases))
                yield SelfTest(solver=seat.solver, cases=cases, files=files)

    def handle(task: Task, outcome: Outcome) -> None:
        session.save(task, replace(outcome, records=[], evidence=[]))
        for evidence in outcome.evidence:
            for seat in session.running(session.seats[task.solver.id].part):
                seat.runs = False
                record = evidence.record._replace(solver=seat.solver.id)
                session.journal.save(Outcome([record], [replace(evidence, record=record)]))

    session.driver.drain(Queue(list(tests())), handle)


def _cheap_cases(part: PlannedProblem) -> list[Case]:
    files = [case for case in (*part.fixed.listed, *part.hunt_tests) if case.seed is None][:3]
    smallest = [(name, sizes and sizes[:1]) for name, sizes in part.scope.families.items()]
    return [*files, Draws(0, smallest, 1).case(0)] if smallest else files
