"""Stored runs: adding one, finding one by name, and their folders."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from pipeline.model import identity
from pipeline.model.errors import Exit, UserError, suggest
from pipeline.model.records import Standing
from pipeline.settings.request import Request
from pipeline.store.database import Store, from_row
from reports.measures import Thresholds

RELATIVE_NAMES = ("latest", "previous")


class RunIsActive(UserError):
    """Another process is working on the run."""


@dataclass(frozen=True, slots=True)
class RunRow:
    id: str
    finished: bool
    request: Request
    identity_version: int
    """That of its digests; 0 if an earlier store held it."""


def add_run(store: Store, request: Request, title: str, run_id: str, chosen: Thresholds) -> None:
    columns = {
        "id": run_id,
        "command": request.command,
        "title": title,
        "request": request.to_json(),
        "thresholds": chosen.to_json(),
        "status": "running",
        "machine": "{}",  # Each session describes its own.
        "identity_version": identity.VERSION,
        "started": datetime.now(UTC).isoformat(timespec="seconds"),
    }
    store.insert("runs", columns)


def mark_running(store: Store, run_id: str) -> None:
    """For as long as the caller `hold`s its folder, or until `end_run`."""
    store.update("runs", {"id": run_id}, status="running", exit_code=Exit.INTERRUPTED)


def end_run(store: Store, run_id: str, finished: bool, exit_code: int) -> None:
    status = "finished" if finished else "interrupted"
    store.update("runs", {"id": run_id}, status=status, exit_code=exit_code)


def whole_runs(store: Store) -> list[str]:
    """The ids of those that are not pruned, newest first."""
    return store.column("SELECT id FROM runs WHERE status != 'pruned' ORDER BY number DESC")


def end_killed_runs(store: Store) -> list[str]:
    """Brings the running runs up to date, and ends those whose process is gone. Gives those."""
    running = "SELECT id FROM runs WHERE status = 'running'"
    if not store.row(running):
        return []
    with store.transaction():  # So none can end by itself, or be resumed, while its lock is tried.
        _mark_failures_so_far(store)
        killed = [run for run in store.column(running) if not _is_held(run_folder(store, run))]
        for run_id in killed:
            end_run(store, run_id, False, Exit.INTERRUPTED)
            store.update("solvers", {"run": run_id}, outcome="")
    return killed


def _mark_failures_so_far(store: Store) -> None:
    """A run counts its failures' cases, and marks the known ones, only when it ends by itself."""
    store.execute(
        f"UPDATE failures SET known = standing = {Standing.KNOWN:d}, count = max(1, "
        "(SELECT count(*) FROM results r WHERE r.solver = failures.solver AND r.symptom != '' "
        "AND r.symptom = failures.symptom AND r.standing = failures.standing)) "
        "WHERE solver IN (SELECT s.id FROM solvers s JOIN runs ON runs.id = s.run "
        "WHERE status = 'running')"
    )


def unjudged_runs(store: Store) -> list[str]:
    """The judgement of a run that is still going is out of date at once."""
    unjudged = "(status = 'running' OR id IN (SELECT run FROM solvers WHERE outcome = ''))"
    return store.column(f"SELECT id FROM runs WHERE status != 'pruned' AND {unjudged}")


def last_unfinished(store: Store) -> RunRow:
    """The last run that was stopped, or else the latest run."""
    unfinished = "status IN ('interrupted', 'running')"
    found = store.column(f"SELECT id FROM runs WHERE {unfinished} ORDER BY number DESC")
    return get_run(store, found[0]) if found else find_run(store, "latest")


def get_run(store: Store, run_id: str) -> RunRow:
    (row,) = store.rows("SELECT * FROM runs WHERE id = ?", run_id)
    request = Request.from_json(row["request"])
    return from_row(RunRow, row, finished=row["status"] == "finished", request=request)


def find_run(store: Store, name: str) -> RunRow:
    """By "latest", "previous", a label, an id or the start of one, or the run's folder."""
    runs = whole_runs(store)
    if name in RELATIVE_NAMES:
        if len(runs) <= RELATIVE_NAMES.index(name):
            raise UserError(f"there is no {name} run in {store.out}")
        return get_run(store, runs[RELATIVE_NAMES.index(name)])
    labels = dict(map(tuple, store.rows("SELECT label, run FROM labels")))
    start = labels.get(name) or (Path(name).resolve().name if os.path.isdir(name) else name)
    matches = [run for run in runs if run.startswith(start)]
    if len(matches) > 1:
        raise UserError(f"{len(matches)} runs begin with '{name}'; `hardcase history` lists them")
    if not matches:
        known = [*RELATIVE_NAMES, *labels, *runs[:5]]
        raise UserError(f"no run in {store.out} is called '{name}'; {suggest(name, known)}")
    return get_run(store, matches[0])


def check_label(label: str) -> None:
    if label in RELATIVE_NAMES or not label.strip() or not label.isprintable():
        raise UserError(f"'{label}' cannot be a label; choose a word such as 'baseline'")


def set_label(store: Store, run_id: str, label: str) -> None:
    """A label names one run, so it leaves the run that had it."""
    check_label(label)
    with store.transaction():
        store.insert("labels", {"label": label, "run": run_id}, "REPLACE")


def run_folder(store: Store, run_id: str) -> Path:
    return store.out / "runs" / run_id


def has_page(store: Store, run_id: str, name: str) -> bool:
    return os.path.exists(run_folder(store, run_id) / name)


def _is_held(folder: Path) -> bool:
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError:
        return False
    try:
        fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    finally:
        os.close(descriptor)
    return False


@contextmanager
def hold(folder: Path) -> Iterator[None]:
    """Locks a run's folder itself, so no lock file is left. The lock ends with its process."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"cannot make {folder}: {error.strerror}; choose another --out") from None
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise RunIsActive(f"run {folder.name} is still going in another process") from None
        yield
    finally:
        os.close(descriptor)
