"""The lines of each source that counted inputs have reached, added up over all runs."""

import json
from collections.abc import Iterable

from pipeline.model.counts import Coverage, Line
from pipeline.programs.source import Source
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
            lines, reached = lines | before.lines, reached | before.reached
        store.execute(
            f"INSERT OR REPLACE INTO coverage SELECT *, ?, ?, ? FROM ({_KEY})",
            *(inputs, json.dumps(sorted(lines)), json.dumps(sorted(reached)), solver),
        )


def unreached(store: Store, solver: int) -> Unreached | None:
    """For the source and the problem of a run's solver. None if it has never been counted."""
    if not (found := _stored(store, solver)):
        return None
    (row,) = store.rows("SELECT problem, name, source_hash FROM solvers WHERE id = ?", solver)
    source = Source.from_bytes(store.get(row["source_hash"]))
    texts = {name: data.splitlines() for name, data in source.files.items()}
    lines = [
        UnreachedLine(source.real_path(file), n, texts[file][n - 1].decode(errors="replace"))
        for file, n in sorted(found.lines - found.reached)
    ]
    return Unreached(row["problem"], row["name"], found.inputs, len(found.lines), lines)


def forget_unused(store: Store) -> None:
    store.execute("DELETE FROM coverage WHERE source NOT IN (SELECT hash FROM solvers)")


def _stored(store: Store, solver: int) -> Coverage | None:
    row = store.row(f"SELECT * FROM coverage WHERE (problem, source) = ({_KEY})", solver)
    if row is None:
        return None
    lines, reached = (set(map(Line._make, json.loads(row[key]))) for key in ("lines", "reached"))
    return Coverage(solver, row["inputs"], lines, reached)
