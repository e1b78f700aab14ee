"""Derives a package's time limit from its submissions, where it states none."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

from pipeline.judging.building import Build, Unbuilt
from pipeline.judging.tasks import Outcome, Task
from pipeline.model.cases import Case
from pipeline.model.errors import JudgeError, UserError
from pipeline.model.notices import routine
from pipeline.model.records import Doubt
from pipeline.model.verdict import Verdict
from pipeline.planning.backlog import Backlog
from pipeline.planning.run_plan import PlannedProblem
from pipeline.problems.references.costs import Budget
from pipeline.programs.submission import Submission
from pipeline.runs.register import TIMING_CPU_S
from pipeline.runs.schedule import FixedSchedule, PlanLeft, Queue
from pipeline.runs.session import Session
from pipeline.store.solvers import problems_of, set_derived_limit, set_limits
from pipeline.triage import timing

_STOPPED = (Verdict.TLE, *timing.OVER_A_SIZE)
_BRIEF = Budget(0.2)
_GENERATED_S = 3.0
"""An accepted submission that needs more on a generated input is slow there, and sets no limit."""
_LEAST_S = 0.05


def derive_time_limit(session: Session, problem: PlannedProblem) -> None:
    """Times the submissions that must be fast enough, and gives every solver the limit."""
    store = session.store
    run_id = session.journal.run_id
    if problems_of(store, run_id)[problem.name].derived_cpu_s:
        return
    timed = _number_timed(session, problem)
    outcomes = run_timed(session, problem, timed, problem.timed_tests)
    times_s = _times_s(session, timed, outcomes)
    rule = problem.loaded.timing
    if not times_s or rule is None:
        raise _nothing_timed(problem, outcomes)
    limit_s = timing.derive_limit_s(rule, max(times_s))
    with store.transaction():
        _set_limit(session, problem, limit_s, max(times_s))
        session.journal.add(
            routine(
                "time-limit",
                f"{problem.name} states no time limit; its submissions give it {limit_s:g} s",
            )
        )
        for task, outcome in outcomes:
            in_time = all(record.verdict not in _STOPPED for record in outcome.records)
            checked = all(record.doubt != Doubt.UNCHECKED for record in outcome.records)
            if task.solver.id in session.solvers and in_time and checked:
                session.save(task, outcome)


def assume_time_limit(session: Session, problem: PlannedProblem) -> None:
    """The least that the submissions could give. Triage has them timed if a case needs more."""
    assert problem.loaded.timing
    session.untimed.add(problem.name)
    if problems_of(session.store, session.journal.run_id)[problem.name].derived_cpu_s:
        return
    limit_s = timing.derive_limit_s(problem.loaded.timing, 0)
    said = f"{problem.name} states no time limit; its submissions give it at least {limit_s:g} s"
    with session.store.transaction():
        _set_limit(session, problem, limit_s, 0)
        session.journal.add(routine("time-limit", said))


def raise_time_limit(
    session: Session, problem: PlannedProblem, case: Case | None, within_s: float = math.inf
) -> float:
    """By the submissions' times on the tests, or on a case as if it were one.

    A generated case gets `within_s`, not counting builds. Gives what is left of that, and 0 if
    it was too little.
    """
    timed = {-place: each for place, each in enumerate(problem.timed, 1)}
    if is_generated := case is not None and case.name not in problem.files.origins:
        assert case
        outcomes, within_s = _run_in_waves(session, problem, timed, case, within_s)
    else:
        outcomes = run_timed(session, problem, timed, [case] if case else problem.timed_tests)
    if not ((times_s := _times_s(session, timed, outcomes)) or case):
        raise _nothing_timed(problem, outcomes)
    assert problem.loaded.timing
    limit_s = timing.derive_limit_s(problem.loaded.timing, max(times_s, default=0))
    stored = problems_of(session.store, session.journal.run_id)[problem.name]
    if limit_s <= (stored.derived_cpu_s or 0):
        return within_s
    on = "a generated input" if is_generated else "the tests"
    with session.store.transaction():
        _set_limit(session, problem, limit_s, max(times_s))
        said = f"their times on {on} raised that limit to {limit_s:g} s"
        session.journal.add(routine("time-limit", said))
    return within_s


def _run_in_waves(
    session: Session,
    problem: PlannedProblem,
    timed: Mapping[int, Submission],
    case: Case,
    left_s: float,
) -> tuple[list[tuple[Task, Outcome]], float]:
    """As many at once as there are workers. Gives the time that is left too."""
    outcomes, numbers = run_timed(session, problem, timed, []), iter(timed)  # It builds them.
    while wave := {each: timed[each] for each in islice(numbers, session.driver.pool.slots)}:
        if left_s < _LEAST_S:
            return outcomes, 0
        multiplier = max(session.plan.multiplier(each.language) for each in wave.values())
        began, cpu_s = time.monotonic(), min(_GENERATED_S, left_s / multiplier)
        outcomes += (own := run_timed(session, problem, wave, [case], cpu_s, only_timed=True))
        left_s -= time.monotonic() - began
        verdicts = (record.verdict for _, each in own for record in each.records)
        if cpu_s < _GENERATED_S and Verdict.TLE in verdicts:
            return outcomes, 0
    return outcomes, max(left_s, 0)


def _nothing_timed(problem: PlannedProblem, outcomes: Sequence[tuple[Task, Outcome]]) -> Exception:
    for each in (each for _, outcome in outcomes for each in outcome.evidence):
        if each.record.verdict == Verdict.JE:
            return JudgeError(each.record.message, each.stderr)
    for _, outcome in outcomes:
        for case, cause in outcome.invalid.items():
            return UserError(f"{problem.files.origins[case]}: {cause}")
    records = (record for _, outcome in outcomes for record in outcome.records)
    fault = next((f" ({each.message})" for each in records if each.symptom), "")
    return UserError(
        f"{problem.name} states no time limit, and no accepted submission ran here to give it "
        f"one{fault}; set it with --time-limit"
    )


def _set_limit(session: Session, problem: PlannedProblem, limit_s: float, slowest_s: float) -> None:
    set_derived_limit(session.store, session.journal.run_id, problem.name, limit_s, slowest_s)
    for planned in (each for each in session.solvers.values() if each.problem is problem):
        planned.solver = session.plan.solver(planned.id, problem, planned.submission, limit_s)
        set_limits(session.store, planned.solver)


def _times_s(
    session: Session, timed: Mapping[int, Submission], outcomes: Sequence[tuple[Task, Outcome]]
) -> list[float]:
    return [
        record.cpu_s / session.plan.multiplier(timed[record.solver].language)
        for _, outcome in outcomes
        for record in outcome.records
        if record.cpu_s is not None and record.verdict not in _STOPPED
    ]


def _number_timed(session: Session, problem: PlannedProblem) -> dict[int, Submission]:
    """One that the plan would run on these very tests keeps its own id, and its runs count."""
    same_tests = problem.fixed.listed[: len(problem.timed_tests)] == problem.timed_tests
    solvers = session.running(problem) if session.request.policy.graded and same_tests else []
    return {
        next((planned.id for planned in solvers if planned.submission == each), -place): each
        for place, each in enumerate(problem.timed, 1)
    }


def run_timed(
    session: Session,
    problem: PlannedProblem,
    timed: Mapping[int, Submission],
    on: Sequence[Case],
    cpu_s: float = TIMING_CPU_S,
    only_timed: bool = False,
) -> list[tuple[Task, Outcome]]:
    """Runs those that build, by id, and by default with time to spare. Nothing is saved.

    If they are `only_timed`, the reference gets next to no time for an answer.
    """
    solvers = [session.plan.solver(n, problem, timed[n], cpu_s) for n in timed]
    solvers = [replace(each, stop_cpu_s=each.limits.cpu_s) for each in solvers]
    tests = [case._replace(position=place) for place, case in enumerate(on)]
    plans = {}

    def add_plan(task: Task, built: Outcome) -> None:
        rules = timed[task.solver.id].bounds_time("lower")
        cases = [c for c in tests if any(r.cases is None or c.name in r.cases for r in rules)]
        if not isinstance(built, Unbuilt) and not built.records:
            backlog = Backlog(cases, lengths=problem.files.lengths)
            plans[task.solver.id] = PlanLeft(task.solver, None, backlog, len(cases), remember=True)

    session.driver.drain(Queue([Build(solver=solver) for solver in solvers]), add_plan)
    schedule = FixedSchedule(plans, session.store.files, budget=_BRIEF if only_timed else None)
    outcomes: list[tuple[Task, Outcome]] = []

    session.driver.drain(schedule, lambda *done: outcomes.append(done), schedule.progress("timing"))
    return outcomes
