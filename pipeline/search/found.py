"""Records for instances that a search made up, and that have no recipe."""

from __future__ import annotations

from pipeline.cases import Case, content_hash
from pipeline.judge import Judge, Prepared, Solver, Trial
from pipeline.records import UNCONFIRMED
from pipeline.tasks import Outcome


def report(judge: Judge, solver: Solver, family: str, prepared: Prepared, trial: Trial) -> Outcome:
    """The record with its bytes, and with evidence if it is a failure."""
    digest = content_hash(prepared.input)
    case = Case(f"{family}/{digest[:8]}", family, input_hash=digest)
    record = judge.record(solver, case, prepared.size, trial)
    outcome = Outcome([record], files={digest: prepared.input})
    if record.symptom and record.doubt != UNCONFIRMED:
        outcome.evidence.append(judge.evidence(solver, record, prepared, trial))
    return outcome
