"""What was noted of failed cases, for the students' pages."""

import json
from collections.abc import Iterable

from pipeline.model.students import Explanation
from pipeline.store.database import Store, from_row
from reports import model


def add(store: Store, explanations: Iterable[Explanation]) -> None:
    """Call it once their cases' records are stored.

    Only the mistakes are kept if the group has an earlier, certain failure.
    """
    for explanation in explanations:
        late = explanation.excerpts and store.row(
            "SELECT 1 FROM results this JOIN results other ON other.solver = this.solver "
            "WHERE this.solver = ? AND this.position = ? AND other.position < this.position "
            "AND other.family = this.family AND other.symptom != '' "
            "AND other.doubt IN ('', 'guessed')",
            *(explanation.solver, explanation.position),
        )
        bare = Explanation(explanation.solver, explanation.position, explanation.mistakes)
        kept = bare if late else explanation
        store.insert("explanations", kept._asdict(), "REPLACE")


def of_run(store: Store, run_id: str) -> dict[str, list[model.Explanation]]:
    """By solver. Leaves out a case that has passed since, when it was run again alone."""
    rows = store.rows(
        "SELECT s.name AS solver_name, r.name AS case_name, b.* FROM solvers s "
        "JOIN explanations b ON b.solver = s.id "
        "JOIN results r ON r.solver = s.id AND r.position = b.position "
        "WHERE s.run = ? AND r.verdict NOT IN ('AC', 'JE') ORDER BY s.id, b.position",
        run_id,
    )
    found: dict[str, list[model.Explanation]] = {}
    for row in rows:
        explanation = from_row(
            model.Explanation,
            row,
            case=row["case_name"],
            mistakes=tuple(row["mistakes"].split()),
            excerpts=json.loads(row["excerpts"] or "[]"),
            files=json.loads(row["files"]),
        )
        found.setdefault(row["solver_name"], []).append(explanation)
    return found
