"""What the phases of a run share: its solvers, its store and its workers."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence

from pipeline.judging.input_counts import InputCounts
from pipeline.judging.tasks import Outcome, Task
from pipeline.model.notices import fault, note
from pipeline.planning.run_plan import PlannedProblem, RunPlan
from pipeline.runs.driver import Driver
from pipeline.runs.register import PlannedSolver
from pipeline.store.answers import StoredAnswers
from pipeline.store.journal import Journal
from pipeline.triage.chain import Triage
from pipeline.triage.suspect import Lab


class Session:
    """One process's work on a run: a resumed run has had several."""

    def __init__(
        self,
        journal: Journal,
        plan: RunPlan,
        solvers: Sequence[PlannedSolver],
        driver: Driver,
        lab: Callable[["Session"], Lab],
    ) -> None:
        self.journal = journal
        self.store = journal.store
        self.plan = plan
        self.request = plan.request
        self.solvers = {planned.id: planned for planned in solvers}
        self.driver = driver
        self.invalid: set[tuple[str, str]] = set()
        """The bad test files, by problem and case."""
        self.refused: defaultdict[str, dict[int, str]] = defaultdict(dict)
        """By problem, the positions of its plan that have no valid input, each with the cause."""
        self.hunts_until = math.inf
        """The deadline of its hunts, once they have begun."""
        self.ran_out = False
        """The deadline ended its rounds."""
        self.input_counts = defaultdict[int, InputCounts](InputCounts)
        """By solver."""
        self.untimed: set[str] = set()
        """The problems whose time limit is assumed, since their tests have not been timed."""
        self.objections = defaultdict[int, list[set[str]]](list)
        """By solver, the accepted submissions that failed too on each input they were shown."""
        self.exhausted: set[int] = set()
        """The solvers that have passed every possible input."""
        self.triage = Triage(journal, lab(self), earliest=not plan.request.keep_going)
        self.later: list[Task] = []
        """What no verdict depends on, and so is left until the run is judged."""

    def running(self, problem: PlannedProblem | None = None) -> list[PlannedSolver]:
        running = [each for each in self.solvers.values() if each.runs]
        return [each for each in running if problem is None or each.problem is problem]

    def answers(self, problem: PlannedProblem) -> StoredAnswers:
        return StoredAnswers(self.store, self.journal.run_id, problem.name)

    def settle(self) -> None:
        """Lets triage finish, while the workers are idle."""
        self.triage.settle(planned.id for planned in self.running())

    def save(self, task: Task, outcome: Outcome) -> None:
        problem = self.solvers[task.solver.id].problem
        self.refused[problem.name] |= outcome.refused
        self.input_counts[task.solver.id].add(outcome.counts)
        with self.store.transaction():
            self.triage.save(outcome, task.solver.limits)
            if self.plan.scheduler and outcome.isolation:
                isolation = outcome.isolation
                self.journal.describe(f"Isolation on {outcome.host}", isolation.description)
                if not isolation.confined:
                    self.journal.mark_unconfined()
                if self.plan.sandbox == "auto" and not isolation.confined:
                    self.journal.add(
                        note(
                            "unconfined", f"on {outcome.host}, solvers ran {isolation.description}"
                        )
                    )
            for case, cause in outcome.invalid.items():
                self.invalid.add((problem.name, case))
                self.journal.add(
                    fault("bad-test", f"{problem.files.origins.get(case, case)}: {cause}")
                )
