"""Derives a package's time limit from its submissions, where it states none."""

from __future__ import annotations

from collections.abc import Sequence

from pipeline.errors import UserError
from pipeline.lineup import Lineup, Part
from pipeline.records import Record
from pipeline.runs import timing
from pipeline.runs.driver import Driver, Gauge, Handle
from pipeline.runs.register import PACING_CPU_S, Seat, limit_columns
from pipeline.runs.schedule import FixedSchedule, Lane, Queue
from pipeline.store.journal import Journal
from pipeline.tasks import Build, Outcome, Task
from pipeline.verdict import Verdict


def pace_part(
    journal: Journal,
    lineup: Lineup,
    part: Part,
    seats: Sequence[Seat],
    driver: Driver,
    save: Handle,
) -> None:
    """Times the submissions that must be fast enough, and gives every seat the limit.

    The timed runs count as results wherever the plan would have made the same ones.
    """
    store, where = journal.store, {"run": journal.run_id, "name": part.name}
    if store.column(
        "SELECT derived_cpu_s FROM problems WHERE run = ? AND name = ?", *where.values()
    )[0]:
        return
    shared = (
        lineup.request.command == "grade"
        and part.plan.listed[: len(part.pacing_tests)] == part.pacing_tests
    )
    ids = {
        seat.entrant.name: seat.solver.id
        for seat in seats
        if shared and seat.entrant in part.pacers
    }
    pacers = {ids.get(each.name, -number): each for number, each in enumerate(part.pacers, 1)}
    solvers = {id_: lineup.solver(id_, part, each, PACING_CPU_S) for id_, each in pacers.items()}

    def drop_unbuilt(task: Task, outcome: Outcome) -> None:
        if outcome.unbuilt or outcome.records:
            del solvers[task.solver.id]

    driver.drain(Queue([Build(solver=solver) for solver in solvers.values()]), drop_unbuilt)
    tests = [case._replace(position=place) for place, case in enumerate(part.pacing_tests)]
    lanes = []
    for id_, solver in solvers.items():
        rules = pacers[id_].bounds_time("lower")
        cases = [
            c for c in tests if any(rule.cases is None or c.name in rule.cases for rule in rules)
        ]
        lanes.append(Lane(solver, None, iter(cases), len(cases), remember=True))
    schedule = FixedSchedule(lanes, store.files, part.files.lengths)
    outcomes: list[tuple[Task, Outcome]] = []
    total = schedule.left
    gauge = Gauge("timing", total, lambda: total - schedule.left)
    driver.drain(schedule, lambda task, outcome: outcomes.append((task, outcome)), gauge)

    records: list[Record] = [record for _, outcome in outcomes for record in outcome.records]
    times = [
        record.cpu_s / lineup.multiplier(pacers[record.solver].language)
        for record in records
        if record.cpu_s is not None and record.verdict != Verdict.TLE
    ]
    rule = part.listing.kit.timing
    if not times or rule is None:
        fault = next((f" ({each.message})" for each in records if each.symptom), "")
        raise UserError(
            f"{part.name} states no time limit, and no accepted submission ran here to give it "
            f"one{fault}; set it with --time-limit"
        )
    limit_s = timing.derive_limit_s(rule, max(times))
    with store.transaction():
        store.update("problems", where, derived_cpu_s=limit_s, slowest_accepted_s=max(times))
        journal.note(f"{part.name} states no time limit; its submissions give it {limit_s:g} s")
        for seat in seats:
            seat.solver = lineup.solver(seat.solver.id, part, seat.entrant, limit_s)
            store.update("solvers", {"id": seat.solver.id}, **limit_columns(seat.solver))
        for task, outcome in outcomes:
            if task.solver.id > 0 and all(each.verdict != Verdict.TLE for each in outcome.records):
                save(task, outcome)
