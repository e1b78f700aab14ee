"""How far a solver's answers were checked."""

from dataclasses import dataclass

from pipeline.model.cases import VARIANT
from pipeline.model.records import NOT_CHECKED, UNCHECKED
from pipeline.store.database import Store


@dataclass(frozen=True, slots=True)
class Reach:
    cases: int = 0
    size: int = 0
    """The largest."""


@dataclass(frozen=True, slots=True)
class Coverage:
    checked: Reach
    unchecked: Reach
    generated: bool
    generated_checked: bool
    why: str
    """The smallest unchecked case has no answer."""


def coverage_of(store: Store, solver: int) -> Coverage:
    """Of the cases that have a row and a verdict of the solver's own."""
    rows = store.rows(
        "SELECT doubt = ?, count(*), coalesce(max(size), 0), "
        "count(seed) + total(family = ?) FROM results "
        "WHERE solver = ? AND verdict NOT IN ('JE', 'CE') GROUP BY 1",
        *(UNCHECKED, VARIANT, solver),
    )
    reach = {row[0]: Reach(row[1], row[2]) for row in rows}
    generated = {row[0] for row in rows if row[3]}
    query = "SELECT message FROM results WHERE solver = ? AND doubt = ? ORDER BY size LIMIT 1"
    why = store.column(query, solver, UNCHECKED)[0] if 1 in reach else ""
    checked, unchecked = reach.get(0, Reach()), reach.get(1, Reach())
    return Coverage(
        checked, unchecked, bool(generated), 0 in generated, why.removeprefix(NOT_CHECKED)
    )


def effort_of(store: Store, solver: int, strategy: str) -> int:
    """How many cases that strategy of its hunt has tried."""
    query = "SELECT total(cases) FROM efforts WHERE solver = ? AND strategy = ?"
    return int(store.column(query, solver, strategy)[0])
