"""Runs what is left of the fixed plans."""

import sys
import time
from collections.abc import Iterator

from pipeline.model.facts import Start
from pipeline.model.notices import note, warning
from pipeline.planning.backlog import Backlog
from pipeline.planning.run_plan import PlannedProblem
from pipeline.runs.phases.skipping import early_stop, forget_skipped
from pipeline.runs.register import PlannedSolver
from pipeline.runs.schedule import FixedSchedule, PlanLeft, remaining
from pipeline.runs.session import Session
from pipeline.search.sources.choice import describe_tiny
from pipeline.settings.request import UNTIL_THE_DEADLINE
from pipeline.store import results
from reports.wording import counted

_REMEMBERED_UP_TO = 20_000


def run_plans(session: Session, deadline: float, end: int = sys.maxsize) -> None:
    """Runs the cases before the position `end`."""
    stop_at_failure = not session.request.keep_going
    while True:
        left = dict(
            each for problem in session.plan.problems for each in _left(session, problem, end)
        )
        excused = session.triage.excused
        start = Start.REUSED if session.request.policy.debugs else Start.FRESH
        schedule = FixedSchedule(left, session.store.files, start, stop_at_failure, deadline)
        session.driver.drain(schedule, session.save, schedule.progress("running"))
        for planned in session.running() if session.request.stop_early else ():
            forget_skipped(session, planned)
        session.settle()
        # If what stopped a solver does not count, it has the rest of its plan still to run.
        if session.triage.excused == excused or time.monotonic() > deadline:
            break
    endless = session.request.selection.cases == UNTIL_THE_DEADLINE
    later = sum(max(0, len(session.solvers[each].problem.fixed) - end) for each in left)
    if time.monotonic() > deadline and (unrun := schedule.left + later) and not endless:
        session.journal.add(
            warning("no-time", f"the time ran out with {counted(unrun, 'case')} not run")
        )
    for planned in session.running():
        first = results.first_failure(session.store, planned.id)
        if stop_at_failure and first and first.position is not None:
            results.cut_after(session.store, planned.id, first.position)
        _note_tried(session, planned)


def _left(session: Session, problem: PlannedProblem, end: int) -> Iterator[tuple[int, PlanLeft]]:
    solvers, request, lengths = session.running(problem), session.request, problem.files.lengths
    paired = request.policy.paired
    if paired and len(solvers) < 2:
        return
    rival = solvers.pop().solver if paired else None
    remember = len(solvers) > 1 and min(len(problem.fixed), end) <= _REMEMBERED_UP_TO
    largest_first = request.runs_whole_plan and not request.stop_early
    for planned in solvers:
        done = [*results.positions_done(session.store, planned.id)]
        done += results.positions_done(session.store, rival.id) if rival else ()
        cases, left = remaining(problem.fixed, done, lengths, largest_first, end)
        backlog = Backlog(cases, lengths=lengths)
        if not request.keep_going and (first := results.first_failure(session.store, planned.id)):
            backlog.stop_after = first.position or 0
        if stop := early_stop(session, planned) if request.stop_early else None:
            backlog.skips = stop.skips
        yield planned.id, PlanLeft(planned.solver, rival, backlog, left, remember, stop)


def _note_tried(session: Session, planned: PlannedSolver) -> None:
    if session.request.selection.input and not results.first_failure(session.store, planned.id):
        session.journal.add(
            note(
                "nothing-to-shrink",
                f"{planned.solver.name} passes that input, so there is nothing to shrink",
            )
        )
    for size, _ in planned.problem.fixed.tiny_cases:
        seen = results.count_tiny(session.store, planned.id, size)
        covered = describe_tiny(planned.problem.opened, size, seen)
        session.journal.add(
            note("exhaustive", f"exhaustive: {planned.solver.name} was run on {covered}")
        )
