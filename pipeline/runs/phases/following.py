"""Once a run is judged: shows its first failure, and then has the sanitizers look at failures."""

from contextlib import suppress

from pipeline.judging.tasks import Outcome, Task
from pipeline.runs.driver import Interrupted
from pipeline.runs.schedule import Queue
from pipeline.runs.session import Session
from pipeline.search.shrinking.diagnosis import Diagnose, Diagnosis
from pipeline.store import failures
from pipeline.store.frames import first_unexpected


def follow_up(session: Session) -> None:
    """The run has finished, so Ctrl-C only cuts this short."""
    if session.request.policy.debugs and (
        first := first_unexpected(session.store, session.journal.run_id)
    ):
        session.driver.monitor.found(first)

    def handle(task: Task, outcome: Outcome) -> None:
        if isinstance(task, Diagnose) and task.failure and isinstance(outcome, Diagnosis):
            with session.store.transaction():
                failures.keep_sanitizer(session.store, task.failure, outcome.sanitizer)

    with suppress(Interrupted):
        session.driver.drain(Queue(session.later), handle)
