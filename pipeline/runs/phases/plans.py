"""Runs what is left of the fixed plans."""

from __future__ import annotations

import time
from collections.abc import Iterator

from pipeline.cases import TINY
from pipeline.lineup import Part
from pipeline.request import UNTIL_THE_DEADLINE
from pipeline.runs.phases.timeouts import confirm_timeouts
from pipeline.runs.register import Seat
from pipeline.runs.schedule import FixedSchedule, Lane, remaining
from pipeline.runs.session import Session
from pipeline.search.hunt import describe_census
from reports.wording import counted

_REMEMBERED_UP_TO = 20_000


def run_plans(session: Session, deadline: float) -> None:
    parts, stop_at_failure = session.lineup.parts, not session.request.keep_going
    lengths = {digest: length for part in parts for digest, length in part.files.lengths.items()}
    while True:
        schedule = FixedSchedule(
            [lane for part in parts for lane in _lanes(session, part)],
            session.store.files,
            lengths,
            warm=session.request.command == "stress",
            stop_at_failure=stop_at_failure,
            deadline=deadline,
        )
        session.driver.drain(schedule, session.save, schedule.gauge("running"))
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


def _lanes(session: Session, part: Part) -> Iterator[Lane]:
    seats, request, journal = session.running(part), session.request, session.journal
    paired = request.command == "compare"
    if paired and len(seats) < 2:
        return
    rival = seats.pop().solver if paired else None
    remember = len(seats) > 1 and len(part.plan) <= _REMEMBERED_UP_TO
    for seat in seats:
        done = [*journal.positions_done(seat.solver.id)]
        done += journal.positions_done(rival.id) if rival else ()
        cases, left = remaining(part.plan, done, part.files.lengths, request.runs_whole_plan)
        lane = Lane(seat.solver, rival, cases, left, remember)
        if not request.keep_going and (first := journal.first_failure(seat.solver.id)):
            lane.stop_after = first.position or 0
        yield lane


def _note_coverage(session: Session, seat: Seat) -> None:
    query = "SELECT count(*) FROM results WHERE solver = ? AND family = ? AND size = ?"
    if session.request.selection.input and not session.journal.first_failure(seat.solver.id):
        session.journal.note(f"{seat.solver.name} passes that input, so there is nothing to shrink")
    for size, _ in seat.part.plan.censuses:
        (seen,) = session.store.column(query, seat.solver.id, TINY, size)
        covered = describe_census(seat.part.problem, size, seen)
        session.journal.note(f"exhaustive: {seat.solver.name} was run on {covered}")
