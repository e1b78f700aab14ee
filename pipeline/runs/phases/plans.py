"""Runs what is left of the fixed plans."""

from __future__ import annotations

import time
from collections.abc import Iterator

from pipeline.model.cases import TINY
from pipeline.planning.run_plan import PlannedProblem
from pipeline.runs.phases.timeouts import confirm_timeouts
from pipeline.runs.register import PlannedSolver
from pipeline.runs.schedule import Backlog, FixedSchedule, remaining
from pipeline.runs.session import Session
from pipeline.search.hunt import describe_tiny
from pipeline.settings.request import UNTIL_THE_DEADLINE
from reports.wording import counted

_REMEMBERED_UP_TO = 20_000


def run_plans(session: Session, deadline: float) -> None:
    parts, stop_at_failure = session.plan.parts, not session.request.keep_going
    lengths = {digest: length for part in parts for digest, length in part.files.lengths.items()}
    while True:
        schedule = FixedSchedule(
            [backlog for part in parts for backlog in _backlogs(session, part)],
            session.store.files,
            lengths,
            warm=session.request.command == "stress",
            stop_at_failure=stop_at_failure,
            deadline=deadline,
        )
        session.driver.drain(schedule, session.save, schedule.progress("running"))
        # If what stopped a solver was a false alarm, it has the rest of its plan still to run.
        if not (confirm_timeouts(session) and stop_at_failure):
            break
    if (
        time.monotonic() > deadline
        and schedule.left
        and session.request.selection.cases != UNTIL_THE_DEADLINE
    ):
        session.journal.note(
            f"warning: the time ran out with {counted(schedule.left, 'case')} not run"
        )
    for seat in session.running():
        first = session.journal.first_failure(seat.solver.id)
        if stop_at_failure and first and first.position is not None:
            session.journal.cut_after(seat.solver.id, first.position)
        _note_coverage(session, seat)


def _backlogs(session: Session, part: PlannedProblem) -> Iterator[Backlog]:
    seats, request, journal = session.running(part), session.request, session.journal
    paired = request.command == "compare"
    if paired and len(seats) < 2:
        return
    rival = seats.pop().solver if paired else None
    remember = len(seats) > 1 and len(part.fixed) <= _REMEMBERED_UP_TO
    for seat in seats:
        done = [*journal.positions_done(seat.solver.id)]
        done += journal.positions_done(rival.id) if rival else ()
        cases, left = remaining(part.fixed, done, part.files.lengths, request.runs_whole_plan)
        backlog = Backlog(seat.solver, rival, cases, left, remember)
        if not request.keep_going and (first := journal.first_failure(seat.solver.id)):
            backlog.stop_after = first.position or 0
        yield backlog


def _note_coverage(session: Session, seat: PlannedSolver) -> None:
    query = "SELECT count(*) FROM results WHERE solver = ? AND family = ? AND size = ?"
    if session.request.selection.input and not session.journal.first_failure(seat.solver.id):
        session.journal.note(f"{seat.solver.name} passes that input, so there is nothing to shrink")
    for size, _ in seat.part.fixed.tiny_cases:
        (seen,) = session.store.column(query, seat.solver.id, TINY, size)
        covered = describe_tiny(seat.part.opened, size, seen)
        session.journal.note(f"exhaustive: {seat.solver.name} was run on {covered}")
