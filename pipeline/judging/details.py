"""Gathers what a leaderboard shows of a case, beyond its record."""

import json
import math
from contextlib import suppress

from pipeline.judging.trial import Trial, our_fault
from pipeline.model.cases import content_hash
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.model.records import Details, Record, Results
from pipeline.model.verdict import Verdict
from pipeline.problems.problem import Problem

# A visualiser may quote the output, so its page gets to fetch nothing.
_SEALED = (
    b'<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="'
    b"default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:\">\n"
)


def add_details(
    found: Results,
    problem: Problem,
    record: Record,
    trial: Trial,
    keep_output: bool,
) -> None:
    """The verdict stands even if the case cannot be described."""
    if record.position is None:
        return
    parameters: dict[str, float] = {}
    files: list[bytes] = []
    with suppress(JudgeError, InvalidInput), our_fault():
        parameters = {
            name: float(value)
            for name, value in problem.measure.parameters(trial.input).items()
            if math.isfinite(value)
        }
    if keep_output and trial.execution:
        files += [trial.input.data, trial.execution.stdout]
        with suppress(JudgeError), our_fault():
            viewers = problem.viewers if trial.verdict in (Verdict.AC, Verdict.WA) else ()
            pages = (each.page(trial.input, trial.execution.stdout) for each in viewers)
            if page := next(filter(None, pages), None):
                files.append(_SEALED + page)
    hashes = [content_hash(data) for data in files]
    found.files.update(zip(hashes, files, strict=True))
    found.details.append(Details(record.solver, record.position, json.dumps(parameters), *hashes))
