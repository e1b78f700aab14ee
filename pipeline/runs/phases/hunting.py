"""Hunts on every solver until the deadline, and records what was tried."""

from __future__ import annotations

import time
from dataclasses import astuple

from pipeline.model.cases import EARLIER, Case
from pipeline.runs import expectations
from pipeline.runs.phases.timeouts import confirm_timeouts
from pipeline.runs.register import PlannedSolver
from pipeline.runs.schedule import Progress
from pipeline.runs.session import Session
from pipeline.search.hunt import Hunt, Hunts
from pipeline.search.strategies import HuntTarget
from pipeline.store import failures
from reports.wording import counted

_EARLIER_FAILURES = 500
_FEW_CASES = 500


def run_hunts(session: Session, deadline: float) -> None:
    started = time.monotonic()
    if started >= deadline:
        session.journal.note("no time was left for the hunt")
        return
    hunts = [_open(session, seat) for seat in session.running()]
    progress = Progress("hunting", deadline - started, lambda: time.monotonic() - started, "s")
    try:
        while True:
            for hunt in hunts:
                failed = session.journal.first_failure(hunt.target.solver.id) is not None
                hunt.paused = failed and (hunt.paused or hunt.target.stop_at_failure)
            session.driver.drain(Hunts(hunts, deadline), session.save, progress)
            if not confirm_timeouts(session) or time.monotonic() >= deadline:
                break
    finally:
        with session.store.transaction():
            for hunt in hunts:
                _close(session, hunt, out_of_time=time.monotonic() >= deadline)


def _open(session: Session, seat: PlannedSolver) -> Hunt:
    part, request = seat.part, session.request
    # One failure is all that a known-bad solver has to show.
    stop = not request.keep_going or expectations.should_fail(session.declared(seat))
    target = HuntTarget(seat.solver, request.hunt_seed, session.store.files, stop)
    earlier = [] if part.hunt_scope.named else _earlier_failures(session, seat)
    first = session.journal.count(seat.solver.id)
    return Hunt(target, part.opened, part.hunt_scope, earlier, part.hunt_tests, first)


def _earlier_failures(session: Session, seat: PlannedSolver) -> list[Case]:
    """The problem's saved failures, this solver's first: all as shrunk, and then all as found."""
    part, bounds = seat.part, seat.part.hunt_scope.sizes
    saved = failures.of_problem(session.store, part.loaded.identity)
    saved.sort(key=lambda failure: failure["solver_name"] != seat.solver.name)
    tests = part.opened.named_cases
    cases: dict[str, Case] = {}
    for suffix, case_of in (("", failures.smallest_case), ("-original", failures.original_case)):
        for failure in saved:
            case = case_of(failure)
            same = failure["digest"] == part.loaded.definition.digest
            # Once a problem's programs change, only its own parser can vouch for an old input.
            if not same and not part.opened.validates:
                session.journal.note(
                    f"earlier failures of {part.name} were not tried: its programs have changed, "
                    "and it has no validator to say that they are still valid"
                )
            elif not bounds or case.size in bounds:
                name = case.name if case.name in tests else f"{EARLIER}/{failure['id']}{suffix}"
                hashes = case.input_hash, case.answer_hash if same else ""
                cases.setdefault(case.input_hash, Case(name, EARLIER, None, None, *hashes))
    return list(cases.values())[:_EARLIER_FAILURES]


def _close(session: Session, hunt: Hunt, out_of_time: bool) -> None:
    journal, solver = session.journal, hunt.target.solver
    for best in hunt.best_cases():
        journal.save(best)
    for effort in hunt.efforts():
        journal.add_effort(solver.id, *astuple(effort))
    if journal.first_failure(solver.id):
        return
    part, query = session.seats[solver.id].part, "SELECT total(cases) FROM efforts WHERE solver = ?"
    tried = int(session.store.column(query, solver.id)[0])
    if not part.opened.families:
        journal.note(f"{part.name} has no generator (--gen), so the hunt had only its tests")
    elif out_of_time and tried < _FEW_CASES:
        journal.note(
            f"warning: the time covered only {counted(tried, 'case')} for {solver.name} "
            f"on {part.name}; give it more --time, or a smaller --size"
        )
