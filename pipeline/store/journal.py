"""Writes one run into the store as it goes, and says how far it has come."""

from __future__ import annotations

import json
import time
from collections.abc import Iterable
from typing import Literal

from pipeline.judging.tasks import Outcome
from pipeline.model.records import UNCONFIRMED, Record
from pipeline.store import failures
from pipeline.store.database import Store

_FIELDS = ", ".join(Record._fields)
_INSERT = (
    f"INSERT OR IGNORE INTO results ({_FIELDS}) VALUES ({', '.join('?' * len(Record._fields))})"
)


class Journal:
    def __init__(self, store: Store, run_id: str) -> None:
        self.store = store
        self.run_id = run_id
        (run,) = store.rows("SELECT * FROM runs WHERE id = ?", run_id)
        self._began = time.monotonic() - run["elapsed_s"]
        self._budget_spent_s: float = run["budget_spent_s"]
        self._budget_began: float | None = None
        self._machine: dict[str, str] = json.loads(run["machine"])

    def start_budget(self) -> float:
        """Starts the clock of the run's time budget, and returns when it would have read zero."""
        self._budget_began = time.monotonic() - self._budget_spent_s
        return self._budget_began

    def save(self, outcome: Outcome, earliest: bool = False) -> None:
        """All of it or none. `earliest` keeps each symptom's first case, not its smallest."""
        with self.store.transaction():
            for data in outcome.files.values():
                self.store.put(data)
            self.store.connection.executemany(_INSERT, outcome.records)
            for evidence in outcome.evidence:
                failures.keep(self.store, evidence, earliest)
            for note in outcome.notes:
                self.note(note)
            self.tick()

    def tick(self) -> None:
        now = time.monotonic()
        spent_s = self._budget_spent_s if self._budget_began is None else now - self._budget_began
        where = {"id": self.run_id}
        self.store.update("runs", where, elapsed_s=now - self._began, budget_spent_s=spent_s)

    def note(self, text: str, kind: Literal["note", "error"] = "note") -> None:
        text = text.encode(errors="replace").decode()
        self.store.insert("notes", {"run": self.run_id, "kind": kind, "text": text}, "IGNORE")

    def describe(self, name: str, value: str) -> None:
        """Adds a fact about the machines, or a second value to one that has changed."""
        known = self._machine.get(name, "")
        if value not in known:
            self._machine[name] = f"{known}; then {value}" if known else value
            self.store.update("runs", {"id": self.run_id}, machine=json.dumps(self._machine))

    def add_effort(self, solver: int, strategy: str, cases: int, seconds: float, note: str) -> None:
        self.store.execute(
            "INSERT INTO efforts VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET "
            "cases = cases + excluded.cases, seconds = seconds + excluded.seconds, "
            "note = excluded.note",
            *(solver, strategy, cases, seconds, note),
        )

    def positions_done(self, solver: int) -> Iterable[int]:
        query = "SELECT position FROM results WHERE solver = ? AND position IS NOT NULL"
        return (position for (position,) in self.store.connection.execute(query, [solver]))

    def count(self, solver: int) -> int:
        return int(self.store.column("SELECT count(*) FROM results WHERE solver = ?", solver)[0])

    def first_failure(self, solver: int) -> Record | None:
        found = self.records("solver = ? AND symptom != '' ORDER BY position LIMIT 1", solver)
        return next(iter(found.values()), None)

    def unconfirmed(self, solver: int) -> dict[int, Record]:
        """Provisional timeouts, the closest calls first."""
        condition = "solver = ? AND symptom != '' AND doubt = ? ORDER BY cpu_s"
        return self.records(condition, solver, UNCONFIRMED)

    def records(self, condition: str, *values: object) -> dict[int, Record]:
        """By row id."""
        rows = self.store.rows(f"SELECT rowid, {_FIELDS} FROM results WHERE {condition}", *values)
        return {row[0]: Record(*row[1:]) for row in rows}

    def replace(self, row_id: int, outcome: Outcome, earliest: bool) -> None:
        with self.store.transaction():
            self.store.execute("DELETE FROM results WHERE rowid = ?", row_id)
            self.save(outcome, earliest)

    def cut_after(self, solver: int, position: int) -> None:
        """Forgets what other workers had run past the failure that stopped a plan."""
        with self.store.transaction():
            for table in ("results", "failures"):
                statement = f"DELETE FROM {table} WHERE solver = ? AND position > ?"
                self.store.execute(statement, solver, position)
