"""Records for instances that a search made up, and that have no recipe."""

from __future__ import annotations

from pipeline.judging.judge import Judge, Prepared, Trial
from pipeline.judging.tasks import Outcome
from pipeline.model.cases import Case, content_hash
from pipeline.model.records import UNCONFIRMED
from pipeline.model.solver import Solver


def report(judge: Judge, solver: Solver, family: str, prepared: Prepared, trial: Trial) -> Outcome:
    """The record with its bytes, and with evidence if it is a failure."""
    digest = content_hash(prepared.input)
    case = Case(f"{family}/{digest[:8]}", family, input_hash=digest)
    record = judge.record(solver, case, prepared.size, trial)
    outcome = Outcome([record], files={digest: prepared.input})
    if record.symptom and record.doubt != UNCONFIRMED:
        outcome.evidence.append(judge.evidence(solver, record, prepared, trial))
    return outcome
