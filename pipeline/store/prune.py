"""Keeps the results folder bounded. The corpus stays, and all that a saved failure needs."""

import shutil
from contextlib import suppress
from dataclasses import dataclass

from pipeline.model import identity
from pipeline.model.errors import Exit
from pipeline.store import coverage, details, totals
from pipeline.store.database import Store
from pipeline.store.runs import RunIsActive, get_run, hold, run_folder, whole_runs
from pipeline.store.written import STAGING, WrittenFiles

_IN_USE = """
    SELECT source_hash FROM solvers UNION SELECT input_hash FROM corpus
    UNION SELECT input_hash FROM details UNION SELECT output_hash FROM details
    UNION SELECT picture_hash FROM details
    UNION SELECT input_hash FROM explanations UNION SELECT answer_hash FROM explanations
    UNION SELECT each.value FROM explanations, json_each(explanations.files) each
    UNION SELECT input_hash FROM results UNION SELECT answer_hash FROM results
    UNION SELECT original_hash FROM failures UNION SELECT original_answer_hash FROM failures
    UNION SELECT input_hash FROM failures UNION SELECT answer_hash FROM failures
    UNION SELECT output_hash FROM failures UNION SELECT stderr_hash FROM failures
    UNION SELECT other_input_hash FROM failures UNION SELECT other_output_hash FROM failures
"""
# The same id is the same solver, symptom and input, so the later one stands for both.
_SAVED_AGAIN = """
    SELECT f.id FROM failures f JOIN solvers s ON s.id = f.solver WHERE s.run = ?
    AND EXISTS (SELECT 1 FROM failures later WHERE later.id = f.id AND later.solver > f.solver)
"""
# As `solvers.in_last_run` finds them.
_LAST_RUNS = f"""
    SELECT r.id, max(r.number) FROM runs r JOIN solvers s ON s.run = r.id
    WHERE r.status = 'finished' AND r.exit_code != {Exit.OUR_FAULT:d} AND s.state = 'ran'
    GROUP BY r.title, s.problem, s.name
"""
# `solvers.digest_before_upgrade` reads a problem's digest on each side of an upgrade.
_AROUND_AN_UPGRADE = f"""
    SELECT CASE WHEN r.identity_version < {identity.VERSION} THEN max(number) ELSE min(number) END
    FROM runs r JOIN problems p ON p.run = r.id
    GROUP BY p.identity, r.identity_version < {identity.VERSION}
"""


@dataclass(frozen=True, slots=True)
class Pruned:
    runs: list[str]
    failures_kept: int


def prune(store: Store, keep: int, dry_run: bool = False) -> Pruned:
    """Spares the newest `keep` runs, those with a label, and those that are still going.

    It also spares each solver's last run in a suite, which tells known failures from new ones.
    """
    whole = whole_runs(store)
    spared = {*whole[:keep], *store.column("SELECT run FROM labels")}
    spared |= {run for run in store.column(_LAST_RUNS) if get_run(store, run).request.policy.suite}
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
    if pruned and not dry_run:
        with store.transaction():
            details.limit_remembered(store)
            coverage.forget_unused(store)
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
        totals.remember(store, run_id)
        details.remember_best(store, run_id, ranked=get_run(store, run_id).request.policy.graded)
        for table in ("results", "details", "efforts", "explanations"):
            store.execute(f"DELETE FROM {table} WHERE {mine}", run_id)
        store.execute("DELETE FROM answers WHERE run = ?", run_id)
        store.execute(
            "DELETE FROM solvers WHERE run = ? AND id NOT IN (SELECT solver FROM failures)", run_id
        )
        store.update("runs", {"id": run_id}, status="pruned")
        store.execute(
            "DELETE FROM runs WHERE id = ? AND id NOT IN (SELECT run FROM solvers) "
            f"AND number NOT IN ({_AROUND_AN_UPGRADE})",
            run_id,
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
