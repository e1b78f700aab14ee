"""Keeps the results folder bounded. Saved failures stay, with all that it takes to replay them."""

import shutil
from contextlib import suppress
from dataclasses import dataclass

from pipeline.store.database import Store
from pipeline.store.runs import RunIsActive, hold, run_folder, whole_runs
from pipeline.store.written import STAGING, WrittenFiles

_IN_USE = """
    SELECT source_hash FROM solvers
    UNION SELECT input_hash FROM details UNION SELECT output_hash FROM details
    UNION SELECT picture_hash FROM details
    UNION SELECT input_hash FROM results UNION SELECT answer_hash FROM results
    UNION SELECT original_hash FROM failures UNION SELECT original_answer_hash FROM failures
    UNION SELECT input_hash FROM failures UNION SELECT answer_hash FROM failures
    UNION SELECT output_hash FROM failures UNION SELECT stderr_hash FROM failures
"""
# The same id is the same solver, symptom and input, so the later one stands for both.
_SAVED_AGAIN = """
    SELECT f.id FROM failures f JOIN solvers s ON s.id = f.solver WHERE s.run = ?
    AND EXISTS (SELECT 1 FROM failures later WHERE later.id = f.id AND later.solver > f.solver)
"""


@dataclass(frozen=True, slots=True)
class Pruned:
    runs: list[str]
    failures_kept: int


def prune(store: Store, keep: int, dry_run: bool = False) -> Pruned:
    """Spares the newest `keep` runs, those with a label, and those that are still going."""
    whole = whole_runs(store)
    spared = {*whole[:keep], *store.column("SELECT run FROM labels")}
    pruned, busy = [], False
    (newest,) = store.column("SELECT coalesce(max(number), 0) FROM runs")
    for run_id in store.column("SELECT id FROM runs ORDER BY number"):
        try:
            with hold(run_folder(store, run_id)):
                if run_id not in spared and not dry_run:
                    _strip(store, run_id)
        except RunIsActive:
            busy = True
        else:
            if run_id in whole and run_id not in spared:
                pruned.append(run_id)
    if not dry_run and not busy:  # A run that is going has stored tests that no row names yet.
        with store.transaction():
            if not store.row("SELECT 1 FROM runs WHERE number > ?", newest):
                store.execute(f"DELETE FROM blobs WHERE hash NOT IN ({_IN_USE})")
        store.execute("VACUUM")
        store.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return Pruned(pruned, store.column("SELECT count(DISTINCT id) FROM failures")[0])


def _strip(store: Store, run_id: str) -> None:
    mine = "solver IN (SELECT id FROM solvers WHERE run = ?)"
    _remove_files(store, run_id)
    with store.transaction():
        store.execute(
            f"DELETE FROM failures WHERE {mine} AND id IN ({_SAVED_AGAIN})", run_id, run_id
        )
        for table in ("results", "details", "efforts", "explanations", "corpus"):
            store.execute(f"DELETE FROM {table} WHERE {mine}", run_id)
        store.execute(
            "DELETE FROM solvers WHERE run = ? AND id NOT IN (SELECT solver FROM failures)", run_id
        )
        store.update("runs", {"id": run_id}, status="pruned")
        store.execute(
            "DELETE FROM runs WHERE id = ? AND id NOT IN (SELECT run FROM solvers)", run_id
        )


def _remove_files(store: Store, run_id: str) -> None:
    """Whatever the user has put there, or has edited, stays."""
    folder, written = run_folder(store, run_id), WrittenFiles(store)
    for failure_id in store.column(_SAVED_AGAIN, run_id):
        written.remove(folder / "failures" / failure_id)
    for left in folder.glob(f"{STAGING}*"):  # By a process that was killed.
        shutil.rmtree(left, ignore_errors=True)
    (folder / "run.log").unlink(missing_ok=True)
    written.remove(folder, sparing=folder / "failures")
    for empty in (folder / "failures", folder):
        with suppress(OSError):
            empty.rmdir()
