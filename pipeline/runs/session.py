"""What the phases of a run share: its seats, its store and its workers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from pipeline.judging.tasks import Outcome, Task
from pipeline.planning.run_plan import PlannedProblem, RunPlan
from pipeline.programs.submission import Submission
from pipeline.runs.assessment import declared_for
from pipeline.runs.driver import Driver
from pipeline.runs.register import PlannedSolver
from pipeline.store.journal import Journal


class Session:
    """One session of a run: a resumed run has several."""

    def __init__(
        self, journal: Journal, plan: RunPlan, seats: Sequence[PlannedSolver], driver: Driver
    ) -> None:
        self.journal = journal
        self.store = journal.store
        self.plan = plan
        self.request = plan.request
        self.seats = {seat.solver.id: seat for seat in seats}
        self.driver = driver
        self.invalid: set[tuple[str, str]] = set()
        """The bad test files, by problem and case."""
        self.confirmed = Counter[tuple[int, str]]()
        """The provisional timeouts that held, by solver and symptom."""

    def running(self, part: PlannedProblem | None = None) -> list[PlannedSolver]:
        seats = self.seats.values()
        return [seat for seat in seats if seat.runs and (part is None or seat.part is part)]

    def declared(self, seat: PlannedSolver) -> Submission:
        return declared_for(self.plan, seat)

    def save(self, task: Task, outcome: Outcome) -> None:
        part = self.seats[task.solver.id].part
        with self.store.transaction():
            self.journal.save(outcome, earliest=not self.request.keep_going)
            if self.plan.scheduler and outcome.isolation:
                isolation = outcome.isolation
                self.journal.describe(f"Isolation on {outcome.host}", isolation.description)
                if self.plan.sandbox == "auto" and not isolation.confined:
                    self.journal.note(f"on {outcome.host}, solvers ran {isolation.description}")
            for case, cause in outcome.invalid.items():
                self.invalid.add((part.name, case))
                self.journal.note(f"{part.files.origins.get(case, case)}: {cause}", "error")
