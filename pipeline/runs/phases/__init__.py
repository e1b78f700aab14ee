"""The phases of a run. Each asks the store what is left, so that resuming is running again."""

import math
import time
from functools import partial
from importlib import import_module

from pipeline.runs.peers import choose_peers
from pipeline.runs.phases.building import build_and_try
from pipeline.runs.phases.deciding import decide_failures
from pipeline.runs.phases.hunting import run_hunts
from pipeline.runs.phases.plans import run_plans
from pipeline.runs.phases.rounds import run_rounds
from pipeline.runs.phases.shrinking import shrink_failures
from pipeline.runs.phases.storing import store_files
from pipeline.runs.phases.time_limit import assume_time_limit, derive_time_limit
from pipeline.runs.session import Session

_FOR_THE_REPORT = ("numpy", "jinja2", "pandas", "reports.files")


def run_phases(session: Session) -> None:
    for problem in session.plan.problems:
        store_files(session.store, problem.files, session.driver.heed_stop)
    # Early, so that an interrupted run can write its report at once.
    session.driver.chores += [partial(import_module, name) for name in _FOR_THE_REPORT]
    build_and_try(session)
    for problem in session.plan.problems:
        if problem.limits.cpu_s is None and session.running(problem):
            # Most hunts end with no case near the limit, and timing may take minutes.
            can_wait = session.request.policy.debugs and problem.timed and problem.loaded.timing
            (assume_time_limit if can_wait else derive_time_limit)(session, problem)
    began = session.journal.start_budget()
    deadline = _run_cases(session, began)
    if not session.request.policy.shrinks:
        return
    # A solver that only a wrong one had stopped goes on, and deciding that took none of its time.
    paused = time.monotonic()
    while decide_failures(session) and paused < deadline:
        began += time.monotonic() - paused
        deadline, paused = _run_cases(session, began), time.monotonic()
    shrink_failures(session)


def _run_cases(session: Session, began: float) -> float:
    """Gives the deadline that they had."""
    selection = session.request.selection
    choose_peers(session)
    run_fixed = run_rounds if session.request.in_rounds else run_plans
    run_fixed(session, deadline := began + (selection.deadline_s or math.inf))
    if selection.hunt_s:
        drafting_s = sum(problem.drafting_s for problem in session.plan.problems)
        deadline = began + max(selection.hunt_s - drafting_s, selection.hunt_s / 2)
        run_hunts(session, deadline)
    return deadline
