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
from pipeline.runs.schedule import JUDGE_ERRORS_IN_A_ROW, FixedSchedule, PlanLeft, remaining
from pipeline.runs.session import Session
from pipeline.search.sources.tiny import describe_tiny
from pipeline.settings.request import UNTIL_THE_DEADLINE
from pipeline.store import results
from reports.wording import counted, listed

_REMEMBERED_UP_TO = 20_000
_WINDOW_A_WORKER = 250


def run_plans(session: Session, deadline: float, end: int = sys.maxsize) -> None:
    """Runs the cases before the position `end`."""
    shared = [each for each in session.plan.problems if _shares_answers(session, each)]
    end = min(end, max([1, *(len(each.fixed) for each in session.plan.problems)]))
    # Answers are kept for one window at a time, so that a long plan does not fill the disk.
    width = _WINDOW_A_WORKER * max(4, session.driver.pool.slots) if shared else end
    unrun = 0
    for start in range(0, end, width):
        window = range(start, min(start + width, end))
        for problem in shared:
            from pipeline.runs.phases.answering import make_answers

            make_answers(session, problem, window, deadline)
        schedule = _run_window(session, window, deadline)
        for problem in shared:
            session.answers(problem).forget(window)
        plans = [session.solvers[each].problem.fixed for each in schedule.plans]
        unrun = schedule.left + sum(max(0, len(plan) - window.stop) for plan in plans)
        broken = [plan.solver.name for plan in schedule.plans.values() if plan.is_broken]
        if broken:
            why = f"{JUDGE_ERRORS_IN_A_ROW} JEs in a row cut the cases of {listed(broken)} short"
            session.journal.add(note("judge-errors", why))
        if time.monotonic() > deadline or len(broken) == len(plans):
            break
    endless = session.request.selection.cases == UNTIL_THE_DEADLINE
    if time.monotonic() > deadline and unrun and not endless:
        session.journal.add(
            warning("no-time", f"the time ran out with {counted(unrun, 'case')} not run")
        )
    for planned in session.running():
        first = results.first_failure(session.store, planned.id)
        if not session.request.keep_going and first and first.position is not None:
            results.cut_after(session.store, planned.id, first.position)
        _note_tried(session, planned)


def _shares_answers(session: Session, problem: PlannedProblem) -> bool:
    """Whether the reference answers first: where solvers are ranked together, or earn points.

    The two of a comparison get their answer in one task, and `stress` may stop at any case.
    """
    policy, plan, solvers = session.request.policy, problem.fixed, session.running(problem)
    if policy.paired or policy.debugs or not solvers:
        return False
    if not (problem.opened.needs_answer and problem.opened.reference):
        return False
    lacking = [case for case in plan.listed if not case.answer_hash]
    if solvers[1:]:
        return bool(lacking) or len(plan) > len(plan.listed)
    return problem.loaded.points is not None and any(case.seed is None for case in lacking)


def _run_window(session: Session, window: range, deadline: float) -> FixedSchedule:
    stop_at_failure = not session.request.keep_going
    start = Start.REUSED if session.request.policy.debugs else Start.FRESH
    while True:
        left = dict(
            each for problem in session.plan.problems for each in _left(session, problem, window)
        )
        excused = session.triage.excused
        schedule = FixedSchedule(left, session.store.files, start, stop_at_failure, deadline)
        session.driver.drain(schedule, session.save, schedule.progress("running"))
        for planned in session.running() if session.request.stop_early else ():
            forget_skipped(session, planned)
        session.settle()
        # If what stopped a solver does not count, it has the rest of its plan still to run.
        if session.triage.excused == excused or time.monotonic() > deadline:
            return schedule


def _left(
    session: Session, problem: PlannedProblem, window: range
) -> Iterator[tuple[int, PlanLeft]]:
    solvers, request, lengths = session.running(problem), session.request, problem.files.lengths
    rival = solvers.pop().solver if request.policy.paired and solvers[1:] else None
    # In a suite, a version that has no old one that builds is judged alone.
    alone = request.base and not any(each.submission.revision for each in solvers)
    if request.policy.paired and not (rival or alone):
        return
    remember = len(solvers) > 1 and min(len(problem.fixed), window.stop) <= _REMEMBERED_UP_TO
    largest_first = request.runs_whole_plan and not request.stop_early
    answers = session.answers(problem) if _shares_answers(session, problem) else None
    for planned in solvers:
        done = [*results.positions_done(session.store, planned.id, window)]
        done += session.refused[problem.name]
        done += results.positions_done(session.store, rival.id, window) if rival else ()
        cases, left = remaining(
            problem.fixed, done, lengths, largest_first, window.stop, window.start
        )
        backlog = Backlog(cases, lengths=lengths)
        if not request.keep_going and (first := results.first_failure(session.store, planned.id)):
            backlog.stop_after = first.position or 0
        if stop := early_stop(session, planned) if request.stop_early else None:
            backlog.skips = stop.skips
        yield planned.id, PlanLeft(planned.solver, rival, backlog, left, remember, stop, answers)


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
