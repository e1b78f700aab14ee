"""Finds stored runs by name, and knows their folders."""

from __future__ import annotations

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pipeline.model.errors import UserError, suggest
from pipeline.settings.request import Request
from pipeline.store.database import Row, Store

RELATIVE_NAMES = ("latest", "previous")


class RunIsActive(UserError):
    """Another process is working on the run."""


def find_run(store: Store, name: str) -> Row:
    """By "latest", "previous", a label, an id or the start of one, or the run's folder."""
    runs = store.rows("SELECT * FROM runs WHERE status != 'pruned' ORDER BY number DESC")
    if name in RELATIVE_NAMES:
        if len(runs) <= RELATIVE_NAMES.index(name):
            raise UserError(f"there is no {name} run in {store.out}")
        return runs[RELATIVE_NAMES.index(name)]
    labels = dict(map(tuple, store.rows("SELECT label, run FROM labels")))
    start = labels.get(name) or (Path(name).resolve().name if os.path.isdir(name) else name)
    matches = [run for run in runs if run["id"].startswith(start)]
    if len(matches) > 1:
        raise UserError(f"{len(matches)} runs begin with '{name}'; `hardcase history` lists them")
    if not matches:
        known = [*RELATIVE_NAMES, *labels, *(run["id"] for run in runs[:5])]
        raise UserError(f"no run in {store.out} is called '{name}'; {suggest(name, known)}")
    return matches[0]


def check_label(label: str) -> None:
    if label in RELATIVE_NAMES or not label.strip() or not label.isprintable():
        raise UserError(f"'{label}' cannot be a label; choose a word such as 'baseline'")


def set_label(store: Store, run_id: str, label: str) -> None:
    """A label names one run, so it leaves the run that had it."""
    check_label(label)
    with store.transaction():
        store.insert("labels", {"label": label, "run": run_id}, "REPLACE")


def request_of(run: Row) -> Request:
    return Request.from_json(run["request"])


def run_folder(store: Store, run_id: str) -> Path:
    return store.out / "runs" / run_id


@contextmanager
def hold(folder: Path) -> Iterator[None]:
    """Claims a run's folder. The kernel drops the claim when its holder dies, however it does."""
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
