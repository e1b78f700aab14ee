"""Records for instances that a search made up, and that have no recipe."""

from dataclasses import dataclass

from pipeline.judging.judge import Judge
from pipeline.judging.tasks import Outcome
from pipeline.judging.trial import Prepared, Trial
from pipeline.model.cases import Case, content_hash
from pipeline.model.records import UNCONFIRMED
from pipeline.model.solver import Solver


@dataclass(slots=True)
class SearchOutcome(Outcome):
    unrecorded: int = 0
    """Cases that it tried and made no record of."""
    more: bool = False
    """Another slice would have something to try."""


def report(
    judge: Judge, solver: Solver, family: str, prepared: Prepared, trial: Trial
) -> SearchOutcome:
    """The record with its bytes, and with evidence if it is a failure."""
    digest = content_hash(prepared.input)
    case = Case(f"{family}/{digest[:8]}", family, input_hash=digest)
    record = judge.record(solver, case, prepared.size, trial)
    outcome = SearchOutcome([record], files={digest: prepared.input})
    if record.symptom and record.doubt != UNCONFIRMED:
        outcome.evidence.append(judge.evidence(solver, record, prepared, trial))
    return outcome
