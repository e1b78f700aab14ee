"""Hunts on every solver until the deadline, and records what was tried."""

import time
from collections import defaultdict

from pipeline.execution.sanitizer import Checks
from pipeline.judging.sanitized import fault_of
from pipeline.model import identity
from pipeline.model.cases import EARLIER, Case
from pipeline.model.notices import note, warning
from pipeline.model.records import Standing
from pipeline.model.verdict import Symptom
from pipeline.runs.register import PlannedSolver
from pipeline.runs.schedule import Progress
from pipeline.runs.session import Session
from pipeline.search.hunt import Hunt, Hunts
from pipeline.search.sources.choice import Target
from pipeline.store import corpus, failures, results
from pipeline.store.failures import FailureRow
from pipeline.triage import expectations
from reports.wording import counted

_EARLIER_FAILURES = 500
_FEW_CASES = 500
_PROMPT_S = 2.0
"""Most failures come sooner, and must not wait while the report's libraries load."""


def run_hunts(session: Session, deadline: float) -> None:
    started, store, triage = time.monotonic(), session.store, session.triage
    if started >= deadline:
        session.journal.add(note("no-time", "no time was left for the hunt"))
        return
    progress = Progress("hunting", deadline - started, lambda: time.monotonic() - started, "s")
    hunts = [_open(session, planned) for planned in session.running()]

    def resume(hunt: Hunt) -> bool:
        groups = results.failing(store, hunt.solver.id)
        upheld = (each for each in groups if each.standing != Standing.DISPUTED)
        return hunt.resume({Symptom.parse(each.symptom).verdict for each in upheld})

    try:
        list(map(resume, hunts))
        while time.monotonic() < deadline:
            schedule = Hunts(hunts, deadline, waits=lambda: triage.is_waiting)
            session.driver.drain(schedule, session.save, progress, _PROMPT_S)
            waited, paused = triage.is_waiting, time.monotonic()
            session.settle()
            if any(hunt.solver != session.solvers[hunt.solver.id].solver for hunt in hunts):
                # A time limit has risen, and finding that out is no part of the hunt.
                delay_s = time.monotonic() - paused
                started, deadline = started + delay_s, deadline + delay_s
                for hunt in hunts:
                    hunt.solver = session.solvers[hunt.solver.id].solver
            if not (any(list(map(resume, hunts))) or waited):
                break
    finally:
        with store.transaction():
            for hunt in hunts:
                _close(session, hunt, out_of_time=time.monotonic() >= deadline)


def _open(session: Session, planned: PlannedSolver) -> Hunt:
    problem, request, store = planned.problem, session.request, session.store
    source = planned.submission.source
    sanitize = request.sanitize == "auto" and bool(source and source.language.sanitize)
    saved = [] if problem.hunt_scope.named else failures.of_problem(store, problem.loaded.identity)
    earlier = _earlier_failures(session, planned, saved)
    undefined = defaultdict[Checks, list[Case]](list)
    for failure in saved if sanitize and problem.opened.is_batch else ():
        fault, case = fault_of(failure.symptom), earlier.get(failure.smallest.input_hash)
        if fault and case and case not in undefined[fault[0]]:
            undefined[fault[0]].append(case)
    target = Target(
        solver=planned.solver,
        problem=problem.opened,
        scope=problem.hunt_scope,
        seed=request.hunt_seed,
        tests=problem.hunt_tests,
        lengths=problem.files.lengths,
        earlier=list(earlier.values()),
        undefined=undefined,
        sanitize=sanitize,
        recorded=results.count(store, planned.id),
    )
    # One failure is all that a known-bad solver has to show.
    stops = not request.keep_going or expectations.should_fail(planned.submission)
    return Hunt(
        target, store.files, corpus.of_solver(store, planned.id), stops, bool(problem.timed)
    )


def _earlier_failures(
    session: Session, planned: PlannedSolver, saved: list[FailureRow]
) -> dict[str, Case]:
    """By the hash of the input. This solver's come first: all as shrunk, and then all as found."""
    problem, bounds = planned.problem, planned.problem.hunt_scope.sizes
    validity = problem.opened.validity
    saved = sorted(saved, key=lambda failure: failure.solver_name != planned.solver.name)
    cases: dict[str, Case] = {}
    for suffix in ("", "-original"):
        for failure in saved:
            case = failure.original if suffix else failure.smallest
            same = failure.problem_digest == problem.loaded.definition.digest
            if not same and validity.rigour is None:
                upgraded = failure.identity_version != identity.VERSION
                why = "an older hardcase saved them" if upgraded else "its programs have changed"
                session.journal.add(
                    note(
                        "earlier-failures",
                        f"earlier failures of {problem.name} were not tried: {why}, and it has no "
                        "validator to say that they are still valid",
                    )
                )
            elif (not bounds or case.size in bounds) and len(cases) < _EARLIER_FAILURES:
                is_test = case.name in validity.test_flags
                name = case.name if is_test else f"{EARLIER}/{failure.id}{suffix}"
                hashes = case.input_hash, case.answer_hash if same else ""
                cases.setdefault(case.input_hash, Case(name, EARLIER, None, None, *hashes))
    return cases


def _close(session: Session, hunt: Hunt, out_of_time: bool) -> None:
    journal, solver = session.journal, hunt.solver
    problem = session.solvers[solver.id].problem
    for effort in hunt.efforts(problem.name):
        journal.add_effort(solver.id, effort)
    if results.first_failure(session.store, solver.id):
        return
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
