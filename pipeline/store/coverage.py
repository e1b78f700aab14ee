"""The lines of each source that counted inputs have reached, added up over all runs."""

import json
from collections.abc import Iterable

from pipeline.model.counts import Coverage, Line
from pipeline.store.database import Store
from reports.coverage import Unreached, UnreachedLine

_KEY = (
    "SELECT p.identity, s.hash FROM solvers s "
    "JOIN problems p ON p.run = s.run AND p.name = s.problem WHERE s.id = ?"
)


def add(store: Store, found: Iterable[Coverage]) -> None:
    for solver, inputs, lines, reached in found:
        if before := _stored(store, solver):
            inputs += before.inputs
            lines, reached = {**before.lines, **lines}, reached | before.reached
        store.execute(
            f"INSERT OR REPLACE INTO coverage SELECT *, ?, ?, ? FROM ({_KEY})",
            *(inputs, json.dumps(list(lines.items())), json.dumps(sorted(reached)), solver),
        )


def unreached(store: Store, solver: int) -> Unreached | None:
    """For the source and the problem of a run's solver. None if it has never been counted."""
    if not (found := _stored(store, solver)):
        return None
    (row,) = store.rows("SELECT problem, name FROM solvers WHERE id = ?", solver)
    lines = sorted(
        UnreachedLine(path, line.number, code)
        for line, (path, code) in found.lines.items()
        if line not in found.reached
    )
    return Unreached(row["problem"], row["name"], found.inputs, len(found.lines), lines)


def forget_unused(store: Store) -> None:
    store.execute("DELETE FROM coverage WHERE source NOT IN (SELECT hash FROM solvers)")


def _stored(store: Store, solver: int) -> Coverage | None:
    row = store.row(f"SELECT * FROM coverage WHERE (problem, source) = ({_KEY})", solver)
    if row is None:
        return None
    lines = {Line(*line): (path, code) for line, (path, code) in json.loads(row["lines"])}
    reached = {Line(*line) for line in json.loads(row["reached"])}
    return Coverage(solver, row["inputs"], lines, reached)
