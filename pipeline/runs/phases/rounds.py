"""Runs a plan in rounds, and looks between them whether more cases could change anything.

Each look is at all the cases up to a point, so quick cases count no more than slow ones.
"""

import math
import time

from pipeline.model.notices import note, warning
from pipeline.model.verdict import Verdict
from pipeline.runs.phases.plans import run_plans
from pipeline.runs.session import Session
from pipeline.store import results
from pipeline.store.frames import load_run
from pipeline.store.solvers import dropped_in, set_dropped, tally
from reports.wording import counted, listed

_FIRST_ROUND = 10
_GROWTH = 0.2
"""Each round adds this share to the cases so far, which keeps the looks few."""


def run_rounds(session: Session, deadline: float) -> None:
    look = _is_sure if session.request.policy.paired else _drop_losers
    for dropped in dropped_in(session.store, session.journal.run_id):
        session.solvers[dropped].runs = False
    if not (running := session.running()):
        return
    plan = max((each.problem.fixed for each in running), key=len)
    end = min(results.count(session.store, each.id) for each in running) // plan.repeat
    end = max(end, _FIRST_ROUND, session.driver.pool.slots)
    while True:
        run_plans(session, deadline, end * plan.repeat)
        session.ran_out = time.monotonic() > deadline
        over = end * plan.repeat >= len(plan) or session.ran_out
        if look(session, over) or over:
            return
        end += max(session.driver.pool.slots, math.ceil(end * _GROWTH))


def _is_sure(session: Session, over: bool) -> bool:
    from reports.statistics.comparing import comparisons_of

    if len(session.running()) < 2 or _judge_is_broken(session):
        return True
    comparisons = comparisons_of(load_run(session.store, session.journal.run_id))
    cases = counted(sum(each.common for each in comparisons), "case")
    if not (unsure := list(dict.fromkeys(name for each in comparisons for name in each.unsure))):
        session.journal.add(note("sure", f"sure after {cases}"))
    elif over:
        session.journal.add(warning("unsure", f"after {cases}, still not sure of {listed(unsure)}"))
    return not unsure


def _drop_losers(session: Session, over: bool) -> bool:
    """Whether the race is decided. A run that gives marks drops nobody."""
    from reports.statistics.shares import clear_losers, shares_of

    if _judge_is_broken(session):
        return True
    running, store, run_id = session.running(), session.store, session.journal.run_id
    if over or any(each.submission.student or each.problem.loaded.groups for each in running):
        return False
    tally(store, run_id)
    run = load_run(store, run_id)
    table = shares_of(run, run.problems[0])
    losers = clear_losers(table) if table else []
    with store.transaction():
        for planned in running:
            if planned.solver.name in losers:
                planned.runs = False
                set_dropped(store, planned.id)
    return len(session.running()) < 2 and bool(losers or any(s.dropped for s in run.solvers))


def _judge_is_broken(session: Session) -> bool:
    """Most cases have no verdict, and more rounds would not mend that."""
    for planned in session.running():
        counts = results.verdict_counts(session.store, planned.id, by_case=False)
        errors = sum(each.cases for each in counts if each.verdict is Verdict.JE)
        if 2 * errors > sum(each.cases for each in counts):
            return True
    return False
