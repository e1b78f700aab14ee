"""What was noted of failed cases, for the students' pages."""

import json
from collections.abc import Iterable

from pipeline.model.feedback import Setback
from pipeline.store.database import Store
from reports.model import Remark


def add(store: Store, setbacks: Iterable[Setback]) -> None:
    """Call it once their cases' records are stored.

    Excerpts are dropped if the group has an earlier, certain failure.
    """
    for setback in setbacks:
        late = setback.excerpts and store.row(
            "SELECT 1 FROM results this JOIN results other ON other.solver = this.solver "
            "WHERE this.solver = ? AND this.position = ? AND other.position < this.position "
            "AND other.family = this.family AND other.symptom != '' AND other.doubt = ''",
            *(setback.solver, setback.position),
        )
        kept = setback._replace(excerpts="") if late else setback
        store.insert("setbacks", kept._asdict(), "REPLACE")


def of_run(store: Store, run_id: str) -> dict[str, list[Remark]]:
    """By solver. Leaves out a case that has passed since, when it was run again alone."""
    rows = store.rows(
        "SELECT s.name AS solver, r.name, b.mistakes, b.excerpts FROM solvers s "
        "JOIN setbacks b ON b.solver = s.id "
        "JOIN results r ON r.solver = s.id AND r.position = b.position "
        "WHERE s.run = ? AND r.verdict NOT IN ('AC', 'JE') ORDER BY s.id, b.position",
        run_id,
    )
    found: dict[str, list[Remark]] = {}
    for solver, case, mistakes, excerpts in rows:
        remark = Remark(case, tuple(mistakes.split()), json.loads(excerpts or "[]"))
        found.setdefault(solver, []).append(remark)
    return found
