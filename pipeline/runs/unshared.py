"""Compares two runs' failures on the cases that only one of them has, such as those of a hunt.

Such cases cannot be paired, so failures are matched by symptom.
"""

from collections import Counter
from collections.abc import Collection, Iterator

from pipeline.judging.sanitized import fault_of
from pipeline.model.verdict import Verdict
from pipeline.search.sources.choice import SANITIZED
from pipeline.store import failures, solvers
from pipeline.store.database import Store
from pipeline.store.failures import FailureRow
from pipeline.store.runs import get_run
from reports.model import Failure, FailureLabel, Run, StoredSolver, is_unchecked
from reports.statistics.comparison import FailureChange, FailureKind


class SolverInRun:
    def __init__(self, store: Store, run: Run, solver: StoredSolver) -> None:
        self.run, self.solver, self._store = run, solver, store
        self._key = solver.problem, solver.name
        results = run.results
        self.rows = results[
            (results["problem"] == solver.problem) & (results["solver"] == solver.name)
        ]
        (row,) = (s for s in solvers.solvers_of(store, run.id) if (s.problem, s.name) == self._key)
        self._saved = {each.id: each for each in failures.of_solver(store, row.id)}
        self.symptoms = {each.symptom for each in self._saved.values()}
        self._sources = {e.strategy for e in run.efforts if (e.problem, e.solver) == self._key}

    @property
    def hunted(self) -> bool:
        return bool(self._sources)

    def failures_beyond(self, shared: Collection[str]) -> Iterator[tuple[Failure, FailureRow, int]]:
        """Each unexpected failure, with how many cases it has apart from the `shared` ones."""
        rows = self.rows[~(self.rows["fixed"] & self.rows["case"].isin(shared))]
        cases = Counter(rows["failure"])
        for failure in self.run.failures:
            saved, count = self._saved.get(failure.id), cases.pop(failure.id, 0)
            if saved and count and not failure.expected and failure.verdict != Verdict.CE:
                yield failure, saved, count

    def was_triaged_against(self, other: Run) -> bool:
        """Whether "new" means that the solver of that run did not fail on the very same input."""
        request = get_run(self._store, self.run.id).request
        last = solvers.in_last_run(self._store, self.run.title, self.run.id, *self._key)
        recalls = request.policy.suite or request.fail_on == "new"
        return recalls and last is not None and last.run == other.id

    def passes(self, failure: FailureRow) -> bool | None:
        """Whether it passes the inputs of another run's failure. None if it did not try them."""
        inputs = [failure.smallest.input_hash, failure.original.input_hash]
        rows = self.rows[self.rows["input_hash"].isin(inputs) & ~is_unchecked(self.rows)]
        if rows.empty or (fault_of(failure.symptom) and SANITIZED not in self._sources):
            return None
        return bool((rows["verdict"] == Verdict.AC).all())


def failure_changes(
    old: SolverInRun, new: SolverInRun, shared: Collection[str]
) -> Iterator[FailureChange]:
    """`shared` names the failed cases that were paired. Not finding a failure again is no fix."""

    def change(kind: FailureKind, failure: Failure, cases: int) -> FailureChange:
        message = failure.message or failure.reason
        return FailureChange(kind, failure.id, failure.verdict, message, failure.size, cases)

    by_label = old.solver.state == "CE" or new.was_triaged_against(old.run)
    for failure, saved, cases in new.failures_beyond(shared):
        is_new = (
            failure.label == FailureLabel.NEW if by_label else saved.symptom not in old.symptoms
        )
        yield change("new" if is_new else "still broken", failure, cases)
    for failure, saved, cases in old.failures_beyond(shared):
        if saved.symptom not in new.symptoms and (passes := new.passes(saved)) is not False:
            yield change("fixed" if passes else "not tried", failure, cases)
