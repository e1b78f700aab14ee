"""How far a solver's answers were checked."""

from dataclasses import dataclass

from pipeline.model.cases import CORPUS, VARIANT
from pipeline.model.records import AGREES, NOT_CHECKED, Doubt
from pipeline.model.verdict import Verdict
from pipeline.store.database import Store, from_row
from pipeline.store.results import COUNTS
from pipeline.store.solvers import SolverRow, get_solver


@dataclass(frozen=True, slots=True)
class Reach:
    cases: int = 0
    size: int = 0
    """That of the largest case."""


@dataclass(frozen=True, slots=True)
class Checked:
    checked: Reach
    unchecked: Reach
    generated: bool
    generated_checked: bool
    by_reference: bool
    """Some output was accepted on a case that came with no answer."""
    why: str
    """Why the smallest unchecked case has no answer."""
    agreed: int
    """The unchecked cases on which its output is like a peer's."""


def checked_of(store: Store, solver: int) -> Checked:
    """Counts the stored cases whose verdict is neither `JE` nor `CE`, nor disputed."""
    rows = store.rows(
        "SELECT doubt != ? AS checked, count(*) AS cases, coalesce(max(size), 0) AS size, "
        "count(seed) + total(family IN (?, ?)) AS generated, "
        "total(answer_hash = '' AND verdict = 'AC') AS by_reference, "
        "total(instr(message, ?) > 0) AS agreed FROM results "
        f"WHERE solver = ? AND verdict NOT IN ('JE', 'CE') AND {COUNTS} GROUP BY 1",
        *(Doubt.UNCHECKED, VARIANT, CORPUS, AGREES, solver),
    )
    reach = {bool(row["checked"]): from_row(Reach, row) for row in rows}
    query = "SELECT message FROM results WHERE solver = ? AND doubt = ? ORDER BY size LIMIT 1"
    why = store.column(query, solver, Doubt.UNCHECKED)[0] if False in reach else ""
    return Checked(
        checked=reach.get(True, Reach()),
        unchecked=reach.get(False, Reach()),
        generated=any(row["generated"] for row in rows),
        generated_checked=any(row["generated"] and row["checked"] for row in rows),
        by_reference=any(row["by_reference"] and row["checked"] for row in rows),
        why=why.removeprefix(NOT_CHECKED).partition(AGREES)[0],
        agreed=sum(int(row["agreed"]) for row in rows if not row["checked"]),
    )


def has_passed(store: Store, solver: int, input_hash: str, verdict: Verdict) -> bool:
    """Whether it has passed that input in a way that would have shown this verdict."""
    query = "SELECT doubt FROM results WHERE solver = ? AND input_hash = ? AND verdict = 'AC'"
    doubts = store.column(query, solver, input_hash)
    return any(verdict != Verdict.WA or each != Doubt.UNCHECKED for each in doubts)


def last_version(store: Store, solver: int) -> SolverRow | None:
    """The solver of the same name and problem in the last run that hunted on it."""
    found = store.column(
        "SELECT old.id FROM solvers now "
        "JOIN solvers old ON old.name = now.name AND old.id < now.id "
        "JOIN problems p ON p.run = now.run AND p.name = now.problem "
        "JOIN problems q ON q.run = old.run AND q.name = old.problem AND q.identity = p.identity "
        "WHERE now.id = ? AND old.state = 'ran' AND EXISTS (SELECT 1 FROM failures WHERE solver = "
        "old.id UNION SELECT 1 FROM efforts WHERE solver = old.id) ORDER BY old.id DESC LIMIT 1",
        solver,
    )
    return get_solver(store, found[0]) if found else None


def count_drawn(store: Store, solver: int) -> int:
    """How many of its stored cases have a recipe."""
    return int(store.column("SELECT count(seed) FROM results WHERE solver = ?", solver)[0])


def set_unchecked(store: Store, solver: int) -> None:
    """Too little was checked for it to pass."""
    store.update("solvers", {"id": solver}, unchecked=True)


def effort_of(store: Store, solver: int, strategy: str) -> int:
    """How many cases that strategy of its hunt has tried."""
    query = "SELECT total(cases) FROM efforts WHERE solver = ? AND strategy = ?"
    return int(store.column(query, solver, strategy)[0])
