"""The record of every case. Each function takes a solver by its id."""

import json
import sys
from collections.abc import Iterable, Iterator

from pipeline.model.cases import SET_UP, TINY
from pipeline.model.records import NOT_CHECKED, Doubt, FailureGroup, Record, Standing, VerdictCount
from pipeline.model.verdict import Verdict
from pipeline.store.database import Store

_FIELDS = ", ".join(Record._fields)
_INSERT = (
    f"INSERT OR IGNORE INTO results ({_FIELDS}) VALUES ({', '.join('?' * len(Record._fields))})"
)
_FAILED = "solver = ? AND symptom != ''"  # As written, so that SQLite uses the index of failures.
_EVERYWHERE = range(sys.maxsize)
COUNTS = f"standing != {Standing.DISPUTED:d}"
"""The condition that leaves out disputed failures."""


def add(store: Store, records: Iterable[Record]) -> None:
    store.connection.executemany(_INSERT, map(tuple, records))  # Plain tuples are bound faster.


def count(store: Store, solver: int) -> int:
    return _count(store, "solver = ?", solver)


def count_tiny(store: Store, solver: int, size: int) -> int:
    return _count(store, "solver = ? AND family = ? AND size = ?", solver, TINY, size)


def has_run(store: Store, solver: int) -> bool:
    return store.row("SELECT 1 FROM results WHERE solver = ? AND cpu_s >= 0", solver) is not None


def positions_done(store: Store, solver: int, window: range = _EVERYWHERE) -> Iterator[int]:
    query = "SELECT position FROM results WHERE solver = ? AND position >= ? AND position < ?"
    rows = store.connection.execute(query, [solver, window.start, window.stop])
    return (position for (position,) in rows)


def of_solver(store: Store, solver: int) -> Iterable[Record]:
    return _records(store, "solver = ?", solver).values()


def first_failure(store: Store, solver: int) -> Record | None:
    found = _records(store, f"{_FAILED} AND {COUNTS} ORDER BY position LIMIT 1", solver)
    return next(iter(found.values()), None)


def count_unconfirmed(store: Store, solver: int) -> int:
    return _count(store, f"{_FAILED} AND doubt = ?", solver, Doubt.UNCONFIRMED)


def count_disputed(store: Store, solver: int) -> int:
    return _count(store, f"{_FAILED} AND NOT {COUNTS}", solver)


def count_with_finding(store: Store, solver: int, words: str) -> int:
    """The failures of which a step of triage has said this."""
    return _count(store, f"{_FAILED} AND instr(triage, ?)", solver, words)


def untriaged(store: Store, solver: int) -> dict[int, Record]:
    """The suspects that wait for idle workers, by row id. The closest timeouts come first."""
    condition = f"{_FAILED} AND doubt = ? AND triage = '' ORDER BY cpu_s"
    return _records(store, condition, solver, Doubt.UNCONFIRMED)


def verdict_counts(
    store: Store, solver: int, by_case: bool, tests_only: bool = False
) -> list[VerdictCount]:
    case, message = ("name", "message") if by_case else ("''", "''")
    rows = store.rows(
        f"SELECT {case}, verdict, {message}, count(*) FROM results "
        f"WHERE solver = ? AND {COUNTS} AND (seed IS NULL OR NOT ?) GROUP BY 1, 2, 3",
        *(solver, tests_only),
    )
    return [VerdictCount(row[0], Verdict(row[1]), row[2], row[3]) for row in rows]


def failing(store: Store, solver: int) -> dict[FailureGroup, int]:
    """How many cases each of its groups has."""
    query = f"SELECT symptom, standing, count(*) FROM results WHERE {_FAILED} GROUP BY 1, 2"
    return {FailureGroup(solver, row[0], row[1]): row[2] for row in store.rows(query, solver)}


def cases_in(store: Store, group: FailureGroup) -> Iterator[str]:
    query = f"SELECT name FROM results WHERE {_FAILED} AND symptom = ? AND standing = ?"
    return (name for (name,) in store.connection.execute(query, group))


def record_in(store: Store, group: FailureGroup, case: str) -> Record | None:
    found = _records(
        store, f"{_FAILED} AND symptom = ? AND standing = ? AND name = ?", *group, case
    )
    return next(iter(found.values()), None)


def has_spread(store: Store, group: FailureGroup, before: int) -> bool:
    """Whether a case that passed for the solver `before` is in the group now."""
    query = (
        "SELECT 1 FROM results now JOIN results old "
        "ON old.solver = ? AND old.position = now.position AND old.name = now.name "
        "AND old.seed IS now.seed AND old.size IS now.size "
        "AND CASE WHEN old.seed IS NULL THEN old.input_hash = now.input_hash ELSE ? END "
        "WHERE now.solver = ? AND now.symptom = ? AND now.standing = ? "
        "AND now.symptom != '' AND old.symptom = ''"
    )
    by_recipe = not _may_draw_differently(store, before, group.solver)
    return store.row(query, before, by_recipe, *group) is not None


def _may_draw_differently(store: Store, before: int, now: int) -> bool:
    """Whether an upgrade between two solvers' runs may have given their recipes other inputs."""
    query = (
        "SELECT count(DISTINCT r.identity_version) > 1 AND count(DISTINCT p.recipes) > 1 "
        "FROM solvers s JOIN runs r ON r.id = s.run "
        "JOIN problems p ON p.run = s.run AND p.name = s.problem WHERE s.id IN (?, ?)"
    )
    return bool(store.column(query, before, now)[0])


def rival_passed(store: Store, solver: int, position: int | None) -> bool:
    """Whether another solver of its run and problem was accepted on the case at this position."""
    query = (
        "SELECT 1 FROM solvers own "
        "JOIN solvers other ON other.run = own.run AND other.id != own.id "
        "AND other.problem = own.problem "
        "JOIN results ON solver = other.id AND position = ? WHERE own.id = ? AND symptom = ''"
    )
    return store.row(query, position, solver) is not None


def searched(store: Store, solver: int) -> int:
    """How many cases its hunt has tried, with a record or without."""
    return int(store.column("SELECT total(cases) FROM efforts WHERE solver = ?", solver)[0])


def cut_after(store: Store, solver: int, position: int) -> None:
    """Forgets what other workers had run past the failure that stopped a plan."""
    _forget(store, "solver = ? AND position > ?", solver, position)


def forget_at(store: Store, solver: int, positions: Iterable[int | None]) -> None:
    among = "solver = ? AND position IN (SELECT value FROM json_each(?))"
    _forget(store, among, solver, json.dumps(list(positions)))


def withdraw(store: Store, group: FailureGroup, why: str) -> None:
    """Takes back a failure that no answer showed. Its cases are left as unchecked."""
    with store.transaction():
        unchecked = {"verdict": Verdict.AC, "doubt": Doubt.UNCHECKED, "message": NOT_CHECKED + why}
        cleared = {"reason": "", "symptom": "", "triage": "", "standing": Standing.CONFIRMED}
        store.update("results", group._asdict(), **unchecked, **cleared)
        _forget(store, "solver = ? AND symptom = ? AND standing = ?", *group)


def forget_example(store: Store, group: FailureGroup, case: str) -> None:
    """The group's other cases stay, and triage gives them another."""
    condition = "solver = ? AND symptom = ? AND standing = ?"
    store.execute(f"DELETE FROM results WHERE {condition} AND name = ?", *group, case)
    store.execute(f"DELETE FROM failures WHERE {condition}", *group)


def without_example(store: Store, solver: int) -> dict[int, Record]:
    """By row id, a case of each group for which no failure is saved."""
    saved = "SELECT symptom, standing FROM failures WHERE solver = ?"
    unsaved = f"{_FAILED} AND (symptom, standing) NOT IN ({saved}) GROUP BY symptom, standing"
    return _records(store, unsaved, solver, solver)


def forget_set_up(store: Store, solver: int) -> None:
    """Forgets the failures that came before any case."""
    _forget(store, f"{_FAILED} AND (family = ? OR verdict = 'CE')", solver, SET_UP.family)


def _forget(store: Store, condition: str, *values: object) -> None:
    with store.transaction():
        for table in ("results", "failures"):
            store.execute(f"DELETE FROM {table} WHERE {condition}", *values)


def _count(store: Store, condition: str, *values: object) -> int:
    return int(store.column(f"SELECT count(*) FROM results WHERE {condition}", *values)[0])


def _records(store: Store, condition: str, *values: object) -> dict[int, Record]:
    rows = store.rows(f"SELECT rowid, {_FIELDS} FROM results WHERE {condition}", *values)
    return {row[0]: Record(*row[1:]) for row in rows}
