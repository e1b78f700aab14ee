"""Hunts on every solver until the deadline, and records what was tried."""

import time
from functools import partial

from pipeline.judging.tasks import SLICE_S
from pipeline.model.notices import note, warning
from pipeline.runs.phases.earlier import earlier_failures
from pipeline.runs.register import PlannedSolver
from pipeline.runs.schedule import Progress
from pipeline.runs.session import Session
from pipeline.search.hunt import Hunt, Hunts
from pipeline.search.pace import Pace
from pipeline.search.sources.choice import Target
from pipeline.store import corpus, results
from pipeline.triage import expectations
from reports.wording import counted

_FEW_CASES = 500


def run_hunts(session: Session, deadline: float) -> None:
    started, store, triage = time.monotonic(), session.store, session.triage
    if started >= deadline:
        session.journal.add(note("no-time", "no time was left for the hunt"))
        return
    progress = Progress("hunting", deadline - started, lambda: time.monotonic() - started, "s")
    paces = [Pace(deadline - started, deadline) for _ in session.running()]
    hunts = list(map(partial(_open, session), session.running(), paces))

    # Shrinking has use for a worker's launchers and builds, so a slice may then come to its end.
    grace_s, hunted_until = 0 if session.request.shrink_s == 0 else SLICE_S, started

    def resume(hunt: Hunt) -> bool:
        return hunt.resume(results.failing(store, hunt.solver.id))

    def is_over() -> bool:
        """Each solver has a failure that counts, and what still runs is not worth the wait."""
        nonlocal hunted_until
        paused = all(hunt.paused and not hunt.awaits_earlier_failures for hunt in hunts)
        if not paused or triage.is_waiting or any(list(map(resume, hunts))):
            hunted_until = time.monotonic()
            return False
        return time.monotonic() >= hunted_until + grace_s

    try:
        list(map(resume, hunts))
        while time.monotonic() < deadline:
            schedule = Hunts(hunts, deadline, waits=lambda: triage.is_waiting)
            session.driver.drain(schedule, session.save, progress, is_over=is_over)
            waited, paused = triage.is_waiting, time.monotonic()
            session.settle()
            if any(hunt.solver != session.solvers[hunt.solver.id].solver for hunt in hunts):
                # A time limit has risen, and finding that out is no part of the hunt.
                delay_s = time.monotonic() - paused
                started, deadline = started + delay_s, deadline + delay_s
                for hunt in hunts:
                    hunt.solver = session.solvers[hunt.solver.id].solver
                for pace in paces:
                    pace.deadline = deadline
            if not (any(list(map(resume, hunts))) or waited):
                break
    finally:
        with store.transaction():
            for hunt in hunts:
                _close(session, hunt, out_of_time=time.monotonic() >= deadline)


def _open(session: Session, planned: PlannedSolver, pace: Pace) -> Hunt:
    problem, request, store = planned.problem, session.request, session.store
    source = planned.submission.source
    sanitize = request.sanitize == "auto" and bool(source and source.language.sanitize)
    target = Target(
        solver=planned.solver,
        problem=problem.opened,
        scope=problem.hunt_scope,
        seed=request.hunt_seed,
        pace=pace,
        tests=problem.hunt_tests,
        lengths=problem.files.lengths,
        earlier=earlier_failures(session, planned),
        sanitize=sanitize,
        recorded=results.count(store, planned.id),
    )
    # One failure is all that a known-bad solver has to show.
    stops = not request.keep_going or expectations.should_fail(planned.submission)
    return Hunt(
        target, store.files, corpus.of_solver(store, planned.id), stops, bool(problem.timed)
    )


def _close(session: Session, hunt: Hunt, out_of_time: bool) -> None:
    journal, solver = session.journal, hunt.solver
    problem = session.solvers[solver.id].problem
    for effort in hunt.efforts(problem.name):
        journal.add_effort(solver.id, effort)
    if results.first_failure(session.store, solver.id):
        return
    if hunt.given_up:
        inputs = f"{counted(hunt.given_up, 'input')} for {solver.name}"
        why = f"the programs of {problem.name} took too long to make, validate or check them"
        journal.add(warning("costly-inputs", f"gave up {inputs}, since {why}; try more --time"))
    tried = results.searched(session.store, solver.id)
    if not problem.opened.generators:
        journal.add(
            note(
                "no-generator",
                f"{problem.name} has no generator (--gen), so the hunt had only its tests",
            )
        )
    elif out_of_time and tried < _FEW_CASES:
        journal.add(
            warning(
                "few-cases",
                f"the time covered only {counted(tried, 'case')} for {solver.name} "
                f"on {problem.name}; give it more --time, or a smaller --size",
            )
        )
