"""Writes one run into the store as it goes."""

import json
import time
from dataclasses import asdict

from pipeline.model.notices import Notice
from pipeline.model.records import Doubt, Results
from pipeline.settings.request import Request
from pipeline.store import coverage, details, explanations, failures, results
from pipeline.store.database import Store
from reports.model import Effort


class Journal:
    def __init__(self, store: Store, run_id: str) -> None:
        self.store = store
        self.run_id = run_id
        (run,) = store.rows("SELECT * FROM runs WHERE id = ?", run_id)
        self._began = time.monotonic() - run["elapsed_s"]
        self._budget_spent_s: float = run["budget_spent_s"]
        self.paired = Request.from_json(run["request"]).policy.paired
        self._budget_began: float | None = None
        self._machine: dict[str, str] = json.loads(run["machine"])

    def start_budget(self) -> float:
        """Starts the clock of the run's time budget, and returns when it would have read zero."""
        self._budget_began = time.monotonic() - self._budget_spent_s
        return self._budget_began

    def save(self, found: Results, earliest: bool = False) -> None:
        """All of it or none. `earliest` keeps each symptom's first case, not its smallest."""
        with self.store.transaction():
            for data in found.files.values():
                self.store.put(data)
            results.add(self.store, found.records)
            details.add(self.store, found.details)
            coverage.add(self.store, found.coverage)
            explanations.add(self.store, found.explanations)
            for evidence in found.evidence:
                failures.keep(self.store, evidence, earliest, self.paired)
            for notice in found.notes:
                self.add(notice)
            self.tick()

    def tick(self) -> None:
        now = time.monotonic()
        spent_s = self._budget_spent_s if self._budget_began is None else now - self._budget_began
        where = {"id": self.run_id}
        self.store.update("runs", where, elapsed_s=now - self._began, budget_spent_s=spent_s)

    def add(self, notice: Notice) -> None:
        text = notice.text.encode(errors="replace").decode()
        self.store.insert("notes", {"run": self.run_id, **asdict(notice), "text": text}, "IGNORE")

    def mark_unconfined(self) -> None:
        self.store.update("runs", {"id": self.run_id}, confined=False)

    def describe(self, name: str, value: str) -> None:
        """Adds a fact about the machines, or a second value to one that has changed."""
        known = self._machine.get(name, "")
        if value not in known:
            self._machine[name] = f"{known}; then {value}" if known else value
            self.store.update("runs", {"id": self.run_id}, machine=json.dumps(self._machine))

    def add_effort(self, solver: int, effort: Effort) -> None:
        self.store.execute(
            "INSERT INTO efforts VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT (solver, strategy) DO UPDATE SET "
            "cases = cases + excluded.cases, seconds = seconds + excluded.seconds, "
            "note = excluded.note",
            *(solver, effort.strategy, effort.cases, effort.seconds, effort.note),
        )

    def forget_errors(self) -> None:
        self.store.execute("DELETE FROM notes WHERE run = ? AND level = 'error'", self.run_id)

    def forget_unconfirmed_failures(self) -> None:
        """Their cases keep their rows, from which triage takes them up again."""
        own = "solver IN (SELECT id FROM solvers WHERE run = ?)"
        query = f"DELETE FROM failures WHERE {own} AND doubt = ?"
        self.store.execute(query, self.run_id, Doubt.UNCONFIRMED)

    def replace(self, row_id: int, found: Results, earliest: bool) -> None:
        with self.store.transaction():
            self.store.execute("DELETE FROM results WHERE rowid = ?", row_id)
            self.save(found, earliest)
