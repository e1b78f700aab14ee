"""Once the workers are idle: runs provisional timeouts again, alone."""

import logging

from pipeline.judging.tasks import Batch
from pipeline.model.cases import hashes_in
from pipeline.model.verdict import Verdict
from pipeline.runs.session import Session
from pipeline.store import results

log = logging.getLogger(__name__)

_ENOUGH = 3
"""Once so many of a solver's provisional timeouts have held, the rest stay unconfirmed."""


def confirm_timeouts(session: Session) -> bool:
    """Returns whether any proved a false alarm."""
    cleared = False
    for planned in session.running():
        doubted = list(results.unconfirmed(session.store, planned.id).items())
        if session.journal.paired:  # Only these get evidence, which should show what changed.
            doubted.sort(
                key=lambda row: not results.rival_passed(session.store, planned.id, row[1].position)
            )
        for row_id, record in doubted:
            key = record.group
            if session.confirmed[key] >= _ENOUGH:
                continue
            files = session.store.files(hashes_in([record.case]))
            task = Batch(solver=planned.solver, cases=[record.case], files=files, alone=True)
            outcome = session.driver.run_alone(task)
            for again in outcome.records:
                session.journal.replace(row_id, outcome, earliest=not session.request.keep_going)
                log.info("%s on %s, run alone: %s", planned.solver.name, record.name, again.verdict)
                session.confirmed[key] += again.verdict == Verdict.TLE
                cleared = cleared or again.verdict == Verdict.AC
    return cleared
