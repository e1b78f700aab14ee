"""Under `--stop-early`, makes a solver's results the same for any number of workers."""

from pipeline.runs.early_stop import EarlyStop
from pipeline.runs.register import PlannedSolver
from pipeline.runs.session import Session
from pipeline.store import results


def early_stop(session: Session, planned: PlannedSolver) -> EarlyStop:
    records = results.of_solver(session.store, planned.id)
    return EarlyStop(planned.problem.loaded, planned.submission, records)


def forget_skipped(session: Session, planned: PlannedSolver) -> None:
    """Forgets what other workers had run past the failure that ended a group."""
    store, stop = session.store, early_stop(session, planned)
    skipped = [each for each in results.of_solver(store, planned.id) if stop.skips(each.case)]
    results.forget_at(store, planned.id, [each.position for each in skipped])
