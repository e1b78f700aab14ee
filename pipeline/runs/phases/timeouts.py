"""Once the workers are idle: runs provisional timeouts again, alone."""

from __future__ import annotations

import logging

from pipeline.judging.tasks import Batch, hashes_in
from pipeline.model.verdict import Verdict
from pipeline.runs.session import Session

log = logging.getLogger(__name__)

_ENOUGH = 3
"""Once so many of a solver's provisional timeouts have held, the rest stay unconfirmed."""


def confirm_timeouts(session: Session) -> bool:
    """Returns whether any proved a false alarm."""
    cleared = False
    for seat in session.running():
        for row_id, record in session.journal.unconfirmed(seat.solver.id).items():
            key = seat.solver.id, record.symptom
            if session.confirmed[key] >= _ENOUGH:
                continue
            files = session.store.files(hashes_in([record.case]))
            task = Batch(solver=seat.solver, cases=[record.case], files=files, alone=True)
            outcome = session.driver.run_alone(task)
            for again in outcome.records:
                session.journal.replace(row_id, outcome, earliest=not session.request.keep_going)
                log.info("%s on %s, run alone: %s", seat.solver.name, record.name, again.verdict)
                session.confirmed[key] += again.verdict == Verdict.TLE
                cleared = cleared or again.verdict == Verdict.AC
    return cleared
