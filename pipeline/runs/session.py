"""The phases of a run. Each asks the store what is left, so that resuming is just running again."""

from __future__ import annotations

import logging
import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pipeline.cases import EARLIER, Case
from pipeline.lineup import Lineup, Part
from pipeline.plan import Draws
from pipeline.records import Record
from pipeline.runs import expectations
from pipeline.runs.assessment import declared_for
from pipeline.runs.driver import Driver, Gauge
from pipeline.runs.pacing import pace_part
from pipeline.runs.publish import fill_report_cache, load_reports
from pipeline.runs.register import Seat, store_files
from pipeline.runs.schedule import FixedSchedule, Lane, Queue, remaining
from pipeline.search.arms import Quarry
from pipeline.search.hunt import Hunt, Hunts, describe_census
from pipeline.search.shrink import Shrink
from pipeline.store import failures
from pipeline.store.journal import Journal
from pipeline.tasks import Batch, Build, Outcome, SelfTest, Task, hashes_in
from pipeline.verdict import Verdict
from reports.wording import counted

log = logging.getLogger(__name__)

_CONFIRMED_TIMEOUTS = 3
"""Once so many of a solver's provisional timeouts have held, the rest stay unconfirmed."""
_SHRUNK_FAILURES = 8
_EARLIER_FAILURES = 500
_FEW_CASES = 500
_REMEMBERED_UP_TO = 20_000


class Session:
    def __init__(
        self, journal: Journal, lineup: Lineup, seats: Sequence[Seat], driver: Driver
    ) -> None:
        self.invalid: set[tuple[str, str]] = set()
        """The bad test files, by problem and case."""
        self._journal = journal
        self._store = journal.store
        self._lineup = lineup
        self._request = lineup.request
        self._seats = {seat.solver.id: seat for seat in seats}
        self._driver = driver
        self._confirmed = Counter[tuple[int, str]]()

    def run(self) -> None:
        for part in self._lineup.parts:
            store_files(self._store, part)
        self._driver.meanwhile(fill_report_cache)
        self._build()
        self._self_test()
        for part in self._lineup.parts:
            if part.cpu_s is None and self._running(part):
                seats = [seat for seat in self._seats.values() if seat.part is part]
                pace_part(self._journal, self._lineup, part, seats, self._driver, self._save)
        self._driver.meanwhile(load_reports)
        selection, began = self._request.selection, self._journal.start_budget()
        self._run_plans(began + (selection.deadline_s or math.inf))
        if selection.hunt_s:
            self._hunt(began + selection.hunt_s)
        if self._request.command in ("run", "stress"):
            self._shrink()

    def _running(self, part: Part | None = None) -> list[Seat]:
        seats = self._seats.values()
        return [seat for seat in seats if seat.runs and (part is None or seat.part is part)]

    def _save(self, task: Task, outcome: Outcome) -> None:
        part = self._seats[task.solver.id].part
        with self._store.transaction():
            self._journal.save(outcome, earliest=not self._request.keep_going)
            for case, cause in outcome.invalid.items():
                self.invalid.add((part.name, case))
                self._journal.note(f"{part.files.origins.get(case, case)}: {cause}", "error")

    def _build(self) -> None:
        for seat in self._running():
            submission = seat.entrant.submission
            if submission.unsupported:
                self._rule_out(seat, "not run", submission.unsupported)
            elif submission.source is None:
                self._rule_out(seat, "CE", submission.unreadable)
        builds = [Build(solver=seat.solver) for seat in self._running()]
        built = []

        def handle(task: Task, outcome: Outcome) -> None:
            seat = self._seats[task.solver.id]
            built.append(seat)
            if outcome.unbuilt:
                self._rule_out(seat, *outcome.unbuilt)
            seat.runs = seat.runs and not outcome.records
            self._save(task, outcome)

        gauge = Gauge("building", len(builds), built.__len__, "solver")
        self._driver.drain(Queue(builds), handle, gauge)

    def _rule_out(self, seat: Seat, state: str, detail: str) -> None:
        """A solver that does not build fails each case of a plan that is meant to be run whole."""
        seat.runs, plan = False, seat.part.plan
        whole = self._request.keep_going and not self._request.selection.deadline_s and len(plan)
        cases = map(plan.case, range(len(plan))) if whole else [Case("build", "build", position=0)]
        detail = detail.encode(errors="replace").decode()
        lines = detail.strip().splitlines() or [""]
        message = next((line for line in lines if "error" in line.lower()), lines[0])[:500]
        rows = [
            Record(seat.solver.id, *case, "CE", "build", "CE/build/", message) for case in cases
        ]
        with self._store.transaction():
            self._store.update("solvers", {"id": seat.solver.id}, state=state, detail=detail)
            self._journal.save(Outcome(rows if state == "CE" else []))

    def _self_test(self) -> None:
        """A problem whose own programs fail is `JE` for each solver, and none of them is run."""

        def tests() -> Iterator[Task]:
            for part in self._lineup.parts:
                for seat in self._running(part)[:1]:
                    cases = _first_cases(part)
                    files = self._store.files(hashes_in(cases))
                    yield SelfTest(solver=seat.solver, cases=cases, files=files)

        def handle(task: Task, outcome: Outcome) -> None:
            self._save(task, replace(outcome, records=[], evidence=[]))
            for evidence in outcome.evidence:
                for seat in self._running(self._seats[task.solver.id].part):
                    seat.runs = False
                    record = evidence.record._replace(solver=seat.solver.id)
                    self._journal.save(Outcome([record], [replace(evidence, record=record)]))

        self._driver.drain(Queue(tests()), handle)

    def _run_plans(self, deadline: float) -> None:
        stop_at_failure = not self._request.keep_going
        lengths = {k: v for part in self._lineup.parts for k, v in part.files.lengths.items()}
        while True:
            lanes = [lane for part in self._lineup.parts for lane in self._lanes(part)]
            schedule = FixedSchedule(
                lanes,
                self._store.files,
                lengths,
                warm=self._request.command == "stress",
                stop_at_failure=stop_at_failure,
                deadline=deadline,
            )
            total = schedule.left
            gauge = Gauge("running", total, lambda: total - schedule.left)  # noqa: B023
            self._driver.drain(schedule, self._save, gauge)
            if not (self._confirm_timeouts() and stop_at_failure):
                break
        for seat in self._running():
            first = self._journal.first_failure(seat.solver.id)
            if stop_at_failure and first and first.position is not None:
                self._journal.cut_after(seat.solver.id, first.position)
            self._note_censuses(seat)

    def _lanes(self, part: Part) -> Iterator[Lane]:
        seats, request = self._running(part), self._request
        paired = request.command == "compare"
        if paired and len(seats) < 2:
            return
        remember = len(seats) > 1 and not paired and len(part.plan) <= _REMEMBERED_UP_TO
        whole = request.keep_going and not request.selection.deadline_s
        for seat in seats[:1] if paired else seats:
            done = [*self._journal.positions_done(seat.solver.id)]
            done += self._journal.positions_done(seats[1].solver.id) if paired else ()
            cases, left = remaining(part.plan, done, part.files.lengths, largest_first=whole)
            lane = Lane(seat.solver, seats[1].solver if paired else None, cases, left, remember)
            if not request.keep_going and (first := self._journal.first_failure(seat.solver.id)):
                lane.stop_after = first.position or 0
            yield lane

    def _note_censuses(self, seat: Seat) -> None:
        for size, _ in seat.part.plan.censuses:
            query = "SELECT count(*) FROM results WHERE solver = ? AND family = 'tiny' AND size = ?"
            (seen,) = self._store.column(query, seat.solver.id, size)
            covered = describe_census(seat.part.problem, size, seen)
            self._journal.note(f"exhaustive: {seat.solver.name} was run on {covered}")

    def _confirm_timeouts(self) -> bool:
        """Runs provisional timeouts again, alone. Returns whether any proved a false alarm."""
        cleared = False
        for seat in self._running():
            for row_id, record in self._journal.unconfirmed(seat.solver.id).items():
                key = seat.solver.id, record.symptom
                if self._confirmed[key] >= _CONFIRMED_TIMEOUTS:
                    continue
                files = self._store.files(hashes_in([record.case]))
                task = Batch(solver=seat.solver, cases=[record.case], files=files, alone=True)
                outcome = self._driver.run_alone(task)
                if not outcome.records:
                    continue
                self._journal.replace(row_id, outcome, earliest=not self._request.keep_going)
                again = outcome.records[0]
                log.info("%s on %s, run alone: %s", seat.solver.name, record.name, again.verdict)
                self._confirmed[key] += again.verdict == Verdict.TLE
                cleared = cleared or again.verdict == Verdict.AC
        return cleared

    def _hunt(self, deadline: float) -> None:
        started = time.monotonic()
        if started >= deadline:
            self._journal.note("no time was left for the hunt")
            return
        hunts = [self._new_hunt(seat) for seat in self._running()]
        gauge = Gauge("hunting", deadline - started, lambda: time.monotonic() - started, "s")
        try:
            while True:
                for hunt in hunts:
                    first = self._journal.first_failure(hunt.quarry.solver.id)
                    hunt.paused = bool(first) and (hunt.paused or hunt.quarry.stop_at_failure)
                self._driver.drain(Hunts(hunts, deadline), self._save, gauge)
                if not self._confirm_timeouts() or time.monotonic() >= deadline:
                    break
        finally:
            with self._store.transaction():
                for hunt in hunts:
                    self._close_hunt(hunt, time.monotonic() >= deadline)

    def _new_hunt(self, seat: Seat) -> Hunt:
        part, request = seat.part, self._request
        # One failure is all that a known-bad solver has to show.
        stop = not request.keep_going or expectations.should_fail(declared_for(self._lineup, seat))
        quarry = Quarry(seat.solver, request.hunt_seed, self._store.files, stop)
        earlier = [] if part.hunt_scope.named else self._earlier(seat)
        first = self._journal.count(seat.solver.id)
        return Hunt(quarry, part.problem, part.hunt_scope, earlier, part.hunt_tests, first)

    def _earlier(self, seat: Seat) -> list[Case]:
        """The problem's saved failures, this solver's first, each shrunk and then as found."""
        part, bounds = seat.part, seat.part.hunt_scope.sizes
        saved = failures.of_problem(self._store, part.listing.identity)
        saved.sort(key=lambda failure: failure["solver_name"] != seat.solver.name)
        cases: dict[str, Case] = {}
        tests = {test.name for test in part.listing.kit.tests} if part.listing.package else ()
        for prefix, size in (("", "size"), ("original_", "original_size")):
            for failure in saved:
                same = failure["digest"] == part.listing.kit.definition.digest
                # Once a problem's programs change, only its own parser can vouch for an old input.
                if (same or part.problem.validates) and (not bounds or failure[size] in bounds):
                    digest = failure["original_hash" if prefix else "input_hash"]
                    answer = failure[f"{prefix}answer_hash"] if same else ""
                    name = f"earlier/{failure['id']}{'-original' if prefix else ''}"
                    if failure["case_name"] in tests:  # A package finds a test's flags by its name.
                        name = failure["case_name"]
                    cases.setdefault(digest, Case(name, EARLIER, None, None, digest, answer))
        return list(cases.values())[:_EARLIER_FAILURES]

    def _close_hunt(self, hunt: Hunt, out_of_time: bool) -> None:
        solver = hunt.quarry.solver
        for summit in hunt.summits():
            self._journal.save(summit)
        for effort in hunt.efforts():
            self._journal.add_effort(
                solver.id, effort.strategy, effort.cases, effort.seconds, effort.note
            )
        if self._journal.first_failure(solver.id):
            return
        (tried,) = self._store.column(
            "SELECT total(cases) FROM efforts WHERE solver = ?", solver.id
        )
        part = self._seats[solver.id].part
        if not part.problem.families:
            self._journal.note(
                f"{part.name} has no generator (--gen), so the hunt had only its tests to go on"
            )
        elif out_of_time and tried < _FEW_CASES:
            self._journal.note(
                f"warning: the time covered only {counted(int(tried), 'case')} for {solver.name} "
                f"on {part.name}; give it more --time, or a smaller --size"
            )

    def _shrink(self) -> None:
        budget_s = self._request.shrink_s
        budget_s = self._lineup.config.values.shrink_time if budget_s is None else budget_s
        tasks, shrunk = [], []
        for seat in self._running() if budget_s else ():
            submission = declared_for(self._lineup, seat)
            query = "SELECT * FROM failures WHERE solver = ? AND verdict != 'JE' ORDER BY size"
            for failure in self._store.rows(query, seat.solver.id)[:_SHRUNK_FAILURES]:
                case, verdict = failures.original_case(failure), Verdict(failure["verdict"])
                if not failure["shrinking"] and not expectations.permits(
                    submission, case.name, verdict
                ):
                    files = self._store.files(hashes_in([case]))
                    tasks.append(
                        Shrink(
                            solver=seat.solver,
                            files=files,
                            case=case,
                            symptom=failure["symptom"],
                            budget_s=budget_s,
                        )
                    )

        def handle(task: Task, outcome: Outcome) -> None:
            assert isinstance(task, Shrink)
            assert outcome.shrunk is not None
            shrunk.append(task)
            with self._store.transaction():
                failures.keep_shrunk(self._store, task.solver.id, task.symptom, outcome.shrunk)

        gauge = Gauge("shrinking", len(tasks), shrunk.__len__, "failure")
        self._driver.drain(Queue(tasks), handle, gauge)


def _first_cases(part: Part) -> list[Case]:
    """Cheap cases on which to try a problem's own programs."""
    files = [case for case in (*part.plan.listed, *part.hunt_tests) if case.seed is None][:3]
    smallest = [(name, sizes and sizes[:1]) for name, sizes in part.scope.families.items()]
    return [*files, Draws(0, smallest, 1).case(0)] if smallest else files
