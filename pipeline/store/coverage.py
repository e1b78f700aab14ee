"""The lines of each source that counted inputs have reached, added up over all runs."""

import json
from collections.abc import Iterable

from pipeline.model.counts import Coverage, Line
from pipeline.store.database import Store
from reports.coverage import Unreached, UnreachedLine

_SOLVER = (
    "SELECT p.identity, s.hash, s.problem, s.name FROM solvers s "
    "JOIN problems p ON p.run = s.run AND p.name = s.problem WHERE s.id = ?"
)


def add(store: Store, found: Iterable[Coverage]) -> None:
    for solver, inputs, lines, reached in found:
        key = store.rows(_SOLVER, solver)[0][:2]
        if before := _stored(store, *key):
            inputs += before.inputs
            lines, reached = {**before.lines, **lines}, reached | before.reached
        store.execute(
            "INSERT OR REPLACE INTO coverage VALUES (?, ?, ?, ?, ?)",
            *(*key, inputs, json.dumps(list(lines.items())), json.dumps(sorted(reached))),
        )


def unreached(store: Store, solver: int) -> Unreached | None:
    """For the source and the problem of a run's solver. None if it has never been counted."""
    return unreached_in(store, *store.rows(_SOLVER, solver)[0])


def unreached_in(
    store: Store, identity: str, source: str, problem: str, solver: str
) -> Unreached | None:
    """By a problem's identity and a source's digest. It gets the two names."""
    if not (found := _stored(store, identity, source)):
        return None
    lines = sorted(
        UnreachedLine(path, line.number, code)
        for line, (path, code) in found.lines.items()
        if line not in found.reached
    )
    return Unreached(problem, solver, found.inputs, len(found.lines), lines)


def forget_unused(store: Store) -> None:
    in_use = "SELECT hash FROM solvers UNION SELECT source FROM corpora"
    store.execute(f"DELETE FROM coverage WHERE source NOT IN ({in_use})")


def _stored(store: Store, identity: str, source: str) -> Coverage | None:
    """It is of no one run's solver."""
    row = store.row("SELECT * FROM coverage WHERE (problem, source) = (?, ?)", identity, source)
    if row is None:
        return None
    lines = {Line(*line): (path, code) for line, (path, code) in json.loads(row["lines"])}
    reached = {Line(*line) for line in json.loads(row["reached"])}
    return Coverage(0, row["inputs"], lines, reached)
