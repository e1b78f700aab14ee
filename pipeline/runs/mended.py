"""Says which failures of a solver's last run it no longer has."""

from pipeline.judging.sanitized import fault_of
from pipeline.model.notices import note
from pipeline.runs.register import PlannedSolver
from pipeline.runs.session import Session
from pipeline.search.sources.choice import SANITIZED
from pipeline.store import failures, results
from pipeline.store.checked import effort_of, has_passed, last_version


def note_mended(session: Session, planned: PlannedSolver) -> None:
    """Only an edit can mend: an unchanged solver that passes has been lucky."""
    store, solver = session.store, planned.solver
    before = last_version(store, solver.id)
    if before is None or before.digest == solver.source_hash:
        return
    symptoms = {group.symptom for group in results.failing(store, solver.id)}
    sanitized = effort_of(store, solver.id, SANITIZED)
    for failure in failures.of_solver(store, before.id):
        inputs = {failure.smallest.input_hash, failure.original.input_hash}
        looked_for = failure.symptom not in symptoms and (
            sanitized or not fault_of(failure.symptom)
        )
        if looked_for and all(
            has_passed(store, solver.id, each, failure.verdict) for each in inputs
        ):
            what = f"the earlier failure {failure.id} ({failure.verdict})"
            session.journal.add(note("mended", f"{solver.name}: {what} is mended"))
