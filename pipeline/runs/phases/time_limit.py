"""Derives a package's time limit from its submissions, where it states none."""

from __future__ import annotations

from collections.abc import Mapping

from pipeline.judging.tasks import Build, Outcome, Task
from pipeline.model.errors import JudgeError, UserError
from pipeline.model.verdict import Verdict
from pipeline.planning.run_plan import PlannedProblem
from pipeline.programs.submission import Submission
from pipeline.runs import timing
from pipeline.runs.register import TIMING_CPU_S, limit_columns
from pipeline.runs.schedule import Backlog, FixedSchedule, Queue
from pipeline.runs.session import Session


def derive_time_limit(session: Session, part: PlannedProblem) -> None:
    """Times the submissions that must be fast enough, and gives every seat the limit."""
    store, plan = session.store, session.plan
    where = {"run": session.journal.run_id, "name": part.name}
    query = "SELECT derived_cpu_s FROM problems WHERE run = ? AND name = ?"
    if store.column(query, *where.values())[0]:
        return
    timed = _number_pacers(session, part)
    outcomes = _time(session, part, timed)
    records = [record for _, outcome in outcomes for record in outcome.records]
    times_s = [
        record.cpu_s / plan.multiplier(timed[record.solver].language)
        for record in records
        if record.cpu_s is not None and record.verdict != Verdict.TLE
    ]
    rule = part.loaded.timing
    if not times_s or rule is None:
        for each in (each for _, outcome in outcomes for each in outcome.evidence):
            if each.record.verdict == Verdict.JE:
                raise JudgeError(each.record.message, each.stderr)
        for case, cause in (each for _, outcome in outcomes for each in outcome.invalid.items()):
            raise UserError(f"{part.files.origins[case]}: {cause}")
        fault = next((f" ({each.message})" for each in records if each.symptom), "")
        raise UserError(
            f"{part.name} states no time limit, and no accepted submission ran here to give it "
            f"one{fault}; set it with --time-limit"
        )
    limit_s = timing.derive_limit_s(rule, max(times_s))
    with store.transaction():
        store.update("problems", where, derived_cpu_s=limit_s, slowest_accepted_s=max(times_s))
        session.journal.note(
            f"{part.name} states no time limit; its submissions give it {limit_s:g} s"
        )
        for seat in (each for each in session.seats.values() if each.part is part):
            seat.solver = plan.solver(seat.solver.id, part, seat.submission, limit_s)
            store.update("solvers", {"id": seat.solver.id}, **limit_columns(seat.solver))
        for task, outcome in outcomes:
            in_time = all(record.verdict != Verdict.TLE for record in outcome.records)
            if task.solver.id in session.seats and in_time:
                session.save(task, outcome)


def _number_pacers(session: Session, part: PlannedProblem) -> dict[int, Submission]:
    """One that the plan would run on these very tests has its seat's id, and its runs count."""
    same_tests = part.fixed.listed[: len(part.timed_tests)] == part.timed_tests
    seats = session.running(part) if session.request.command == "grade" and same_tests else []
    return {
        next((seat.solver.id for seat in seats if seat.submission == pacer), -place): pacer
        for place, pacer in enumerate(part.timed, 1)
    }


def _time(
    session: Session, part: PlannedProblem, timed: Mapping[int, Submission]
) -> list[tuple[Task, Outcome]]:
    solvers = [session.plan.solver(n, part, timed[n], TIMING_CPU_S) for n in timed]
    tests = [case._replace(position=place) for place, case in enumerate(part.timed_tests)]
    backlogs = []

    def add_backlog(task: Task, built: Outcome) -> None:
        rules = timed[task.solver.id].bounds_time("lower")
        cases = [c for c in tests if any(r.cases is None or c.name in r.cases for r in rules)]
        if not built.unbuilt and not built.records:
            backlogs.append(Backlog(task.solver, None, iter(cases), len(cases), remember=True))

    session.driver.drain(Queue([Build(solver=solver) for solver in solvers]), add_backlog)
    schedule = FixedSchedule(backlogs, session.store.files, part.files.lengths)
    outcomes: list[tuple[Task, Outcome]] = []
    session.driver.drain(schedule, lambda *done: outcomes.append(done), schedule.progress("timing"))
    return outcomes
