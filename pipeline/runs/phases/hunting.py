"""Hunts on every solver until the deadline, and records what was tried."""

import time
from collections.abc import Sequence

from pipeline.execution.sanitizer import Checks
from pipeline.judging.sanitized import checks_of
from pipeline.model.cases import EARLIER, Case
from pipeline.runs.phases.second_opinions import SecondOpinions
from pipeline.runs.phases.timeouts import confirm_timeouts
from pipeline.runs.register import PlannedSolver
from pipeline.runs.schedule import Progress
from pipeline.runs.session import Session
from pipeline.search.hunt import Hunt, Hunts
from pipeline.search.strategies import HuntTarget
from pipeline.store import failures, results
from pipeline.triage import expectations
from reports.wording import counted

_EARLIER_FAILURES = 500
_FEW_CASES = 500
_PROMPT_S = 2.0
"""Most failures come sooner, and must not wait while the report's libraries load."""


def run_hunts(session: Session, deadline: float) -> None:
    started = time.monotonic()
    if started >= deadline:
        session.journal.note("no time was left for the hunt")
        return
    opinions = SecondOpinions(session)
    progress = Progress("hunting", deadline - started, lambda: time.monotonic() - started, "s")
    hunts = [_open(session, planned) for planned in session.running()]
    try:
        while True:
            for hunt in hunts:
                hunt.resume(results.first_failure(session.store, hunt.target.solver.id) is not None)
            schedule = Hunts(hunts, deadline, waits=lambda: bool(opinions.held))
            session.driver.drain(schedule, opinions.save, progress, _PROMPT_S)
            doubted, paused = bool(opinions.held), time.monotonic()
            if opinions.settle():  # Hunts hold their solvers' limits, and so begin again.
                delay_s = time.monotonic() - paused
                started, deadline = started + delay_s, deadline + delay_s
                _close_all(session, hunts, out_of_time=False)
                hunts = [_open(session, planned) for planned in session.running()]
            if not (confirm_timeouts(session) or doubted) or time.monotonic() >= deadline:
                break
    finally:
        _close_all(session, hunts, out_of_time=time.monotonic() >= deadline)


def _close_all(session: Session, hunts: Sequence[Hunt], out_of_time: bool) -> None:
    with session.store.transaction():
        for hunt in hunts:
            _close(session, hunt, out_of_time)


def _open(session: Session, planned: PlannedSolver) -> Hunt:
    problem, request = planned.problem, session.request
    # One failure is all that a known-bad solver has to show.
    stop = not request.keep_going or expectations.should_fail(planned.submission)
    source = planned.submission.source
    sanitize = request.sanitize == "auto" and bool(source and source.language.sanitize)
    # Only a batch run is repeated under the sanitizers, and its whole input is on stdin.
    sanitize = sanitize and problem.opened.way == "batch"
    target = HuntTarget(planned.solver, request.hunt_seed, session.store.files, stop, sanitize)
    earlier = [] if problem.hunt_scope.named else _earlier_failures(session, planned)
    first = results.count(session.store, planned.id)
    undefined = _undefined(session, planned, earlier) if sanitize else {}
    scope, tests = problem.hunt_scope, problem.hunt_tests
    return Hunt(
        target, problem.opened, scope, earlier, tests, first, undefined, problem.files.lengths
    )


def _undefined(
    session: Session, planned: PlannedSolver, earlier: list[Case]
) -> dict[Checks, list[Case]]:
    """The earlier failures that the sanitizers found, by the build that showed them."""
    found: dict[Checks, list[Case]] = {}
    for failure in failures.of_problem(session.store, planned.problem.loaded.identity):
        if checks := checks_of(failure.symptom):
            cases = found.setdefault(checks, [])
            same = (case for case in earlier if case.input_hash == failure.smallest.input_hash)
            cases += [case for case in same if case not in cases]
    return found


def _earlier_failures(session: Session, planned: PlannedSolver) -> list[Case]:
    """The problem's saved failures, this solver's first: all as shrunk, and then all as found."""
    problem, bounds = planned.problem, planned.problem.hunt_scope.sizes
    saved = failures.of_problem(session.store, problem.loaded.identity)
    saved.sort(key=lambda failure: failure.solver_name != planned.solver.name)
    tests = problem.opened.named_cases
    cases: dict[str, Case] = {}
    for suffix in ("", "-original"):
        for failure in saved:
            case = failure.original if suffix else failure.smallest
            same = failure.problem_digest == problem.loaded.definition.digest
            # Once a problem's programs change, only its own parser can vouch for an old input.
            if not same and not problem.opened.validates:
                session.journal.note(
                    f"earlier failures of {problem.name} were not tried: its programs have "
                    "changed, and it has no validator to say that they are still valid"
                )
            elif not bounds or case.size in bounds:
                name = case.name if case.name in tests else f"{EARLIER}/{failure.id}{suffix}"
                hashes = case.input_hash, case.answer_hash if same else ""
                cases.setdefault(case.input_hash, Case(name, EARLIER, None, None, *hashes))
    return list(cases.values())[:_EARLIER_FAILURES]


def _close(session: Session, hunt: Hunt, out_of_time: bool) -> None:
    journal, solver = session.journal, hunt.target.solver
    for best in hunt.best_cases():
        journal.save(best)
    problem = session.solvers[solver.id].problem
    for effort in hunt.efforts(problem.name):
        journal.add_effort(solver.id, effort)
    if results.first_failure(session.store, solver.id):
        return
    tried = results.searched(session.store, solver.id)
    if not problem.opened.families:
        journal.note(f"{problem.name} has no generator (--gen), so the hunt had only its tests")
    elif out_of_time and tried < _FEW_CASES:
        journal.note(
            f"warning: the time covered only {counted(tried, 'case')} for {solver.name} "
            f"on {problem.name}; give it more --time, or a smaller --size"
        )
