"""Derives a package's time limit from its submissions, where it states none."""

from __future__ import annotations

from collections.abc import Mapping

from pipeline.errors import JudgeError, UserError
from pipeline.lineup import Part
from pipeline.roster import Entrant
from pipeline.runs import timing
from pipeline.runs.register import PACING_CPU_S, limit_columns
from pipeline.runs.schedule import FixedSchedule, Lane, Queue
from pipeline.runs.session import Session
from pipeline.tasks import Build, Outcome, Task
from pipeline.verdict import Verdict


def derive_time_limit(session: Session, part: Part) -> None:
    """Times the submissions that must be fast enough, and gives every seat the limit."""
    store, lineup = session.store, session.lineup
    where = {"run": session.journal.run_id, "name": part.name}
    query = "SELECT derived_cpu_s FROM problems WHERE run = ? AND name = ?"
    if store.column(query, *where.values())[0]:
        return
    pacers = _number_pacers(session, part)
    outcomes = _time(session, part, pacers)
    records = [record for _, outcome in outcomes for record in outcome.records]
    times_s = [
        record.cpu_s / lineup.multiplier(pacers[record.solver].language)
        for record in records
        if record.cpu_s is not None and record.verdict != Verdict.TLE
    ]
    rule = part.listing.kit.timing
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
            seat.solver = lineup.solver(seat.solver.id, part, seat.entrant, limit_s)
            store.update("solvers", {"id": seat.solver.id}, **limit_columns(seat.solver))
        for task, outcome in outcomes:
            in_time = all(record.verdict != Verdict.TLE for record in outcome.records)
            if task.solver.id in session.seats and in_time:
                session.save(task, outcome)


def _number_pacers(session: Session, part: Part) -> dict[int, Entrant]:
    """One that the plan would run on these very tests has its seat's id, and its runs count."""
    same_tests = part.plan.listed[: len(part.pacing_tests)] == part.pacing_tests
    seats = session.running(part) if session.request.command == "grade" and same_tests else []
    return {
        next((seat.solver.id for seat in seats if seat.entrant == pacer), -place): pacer
        for place, pacer in enumerate(part.pacers, 1)
    }


def _time(
    session: Session, part: Part, pacers: Mapping[int, Entrant]
) -> list[tuple[Task, Outcome]]:
    solvers = [session.lineup.solver(n, part, pacers[n], PACING_CPU_S) for n in pacers]
    tests = [case._replace(position=place) for place, case in enumerate(part.pacing_tests)]
    lanes = []

    def add_lane(task: Task, built: Outcome) -> None:
        rules = pacers[task.solver.id].bounds_time("lower")
        cases = [c for c in tests if any(r.cases is None or c.name in r.cases for r in rules)]
        if not built.unbuilt and not built.records:
            lanes.append(Lane(task.solver, None, iter(cases), len(cases), remember=True))

    session.driver.drain(Queue([Build(solver=solver) for solver in solvers]), add_lane)
    schedule = FixedSchedule(lanes, session.store.files, part.files.lengths)
    outcomes: list[tuple[Task, Outcome]] = []
    session.driver.drain(schedule, lambda *done: outcomes.append(done), schedule.gauge("timing"))
    return outcomes
