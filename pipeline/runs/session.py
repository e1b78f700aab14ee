"""What the phases of a run share: its solvers, its store and its workers."""

from collections import Counter
from collections.abc import Sequence

from pipeline.judging.tasks import BatchOutcome, Outcome, Task
from pipeline.model.records import FailureGroup
from pipeline.planning.run_plan import PlannedProblem, RunPlan
from pipeline.runs.driver import Driver
from pipeline.runs.register import PlannedSolver
from pipeline.store.journal import Journal


class Session:
    """One process's work on a run: a resumed run has had several."""

    def __init__(
        self, journal: Journal, plan: RunPlan, solvers: Sequence[PlannedSolver], driver: Driver
    ) -> None:
        self.journal = journal
        self.store = journal.store
        self.plan = plan
        self.request = plan.request
        self.solvers = {planned.id: planned for planned in solvers}
        self.driver = driver
        self.invalid: set[tuple[str, str]] = set()
        """The bad test files, by problem and case."""
        self.confirmed = Counter[FailureGroup]()
        """The provisional timeouts that held."""
        self.later: list[Task] = []
        """What no verdict depends on, and so is left until the run is judged."""

    def running(self, problem: PlannedProblem | None = None) -> list[PlannedSolver]:
        running = [each for each in self.solvers.values() if each.runs]
        return [each for each in running if problem is None or each.problem is problem]

    def save(self, task: Task, outcome: Outcome) -> None:
        problem = self.solvers[task.solver.id].problem
        with self.store.transaction():
            self.journal.save(outcome, earliest=not self.request.keep_going)
            if self.plan.scheduler and outcome.isolation:
                isolation = outcome.isolation
                self.journal.describe(f"Isolation on {outcome.host}", isolation.description)
                if self.plan.sandbox == "auto" and not isolation.confined:
                    self.journal.note(f"on {outcome.host}, solvers ran {isolation.description}")
            for case, cause in outcome.invalid.items() if isinstance(outcome, BatchOutcome) else ():
                self.invalid.add((problem.name, case))
                self.journal.note(f"{problem.files.origins.get(case, case)}: {cause}", "error")
