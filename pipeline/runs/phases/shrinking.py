"""Shrinks the failures that were not expected, each as a task of its own."""

from __future__ import annotations

from collections.abc import Iterator

from pipeline.judging.tasks import Outcome, Task, hashes_in
from pipeline.model.verdict import Verdict
from pipeline.runs import expectations
from pipeline.runs.register import PlannedSolver
from pipeline.runs.schedule import Queue
from pipeline.runs.session import Session
from pipeline.search.shrink import Shrink
from pipeline.store import failures

_FOR_EACH_SOLVER = 8
_SHRUNK_BEFORE = """
    SELECT 1 FROM failures f JOIN solvers s ON s.id = f.solver WHERE f.id = ? AND s.hash = ?
    AND f.size < f.original_size AND f.shrinking NOT LIKE '%ran out%'
"""


def shrink_failures(session: Session) -> None:
    budget_s = session.request.shrink_s
    if budget_s is None:
        budget_s = session.plan.config.values.shrink_time
    if not budget_s:
        return

    def handle(task: Task, outcome: Outcome) -> None:
        assert isinstance(task, Shrink)
        assert outcome.shrunk is not None
        with session.store.transaction():
            failures.keep_shrunk(session.store, task.solver.id, task.symptom, outcome.shrunk)

    queue = Queue([task for seat in session.running() for task in _tasks(session, seat, budget_s)])
    session.driver.drain(queue, handle, queue.progress("shrinking", "failure"))


def _tasks(session: Session, seat: PlannedSolver, budget_s: float) -> Iterator[Shrink]:
    query = "SELECT * FROM failures WHERE solver = ? AND verdict != 'JE' ORDER BY size LIMIT ?"
    for failure in session.store.rows(query, seat.solver.id, _FOR_EACH_SOLVER):
        case, verdict = failures.original_case(failure), Verdict(failure["verdict"])
        expected = expectations.permits(session.declared(seat), case.name, verdict)
        if not expected and not failure["shrinking"]:
            files, symptom = session.store.files(hashes_in([case])), failure["symptom"]
            again = session.store.row(_SHRUNK_BEFORE, failure["id"], seat.solver.source_hash)
            own_s = 0 if again else budget_s
            yield Shrink(
                solver=seat.solver, files=files, case=case, symptom=symptom, budget_s=own_s
            )
