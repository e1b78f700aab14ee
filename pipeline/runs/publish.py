"""Writes a run's files from the store alone, so that they can always be written again."""

from __future__ import annotations

import json
import os
import shutil
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.files.cache import cache_folder
from pipeline.model.errors import JudgeError
from pipeline.runs.judgement import judge_stored
from pipeline.store.database import Store
from pipeline.store.frames import load_history, load_run
from pipeline.store.runs import get_run, run_folder, unjudged_runs, whole_runs
from reports.atomic import write_atomically
from reports.model import Failure, Run

if TYPE_CHECKING:
    from reports.comparison import Comparison


@dataclass(frozen=True, slots=True)
class Published:
    run: Run
    folder: Path
    comparison: Comparison | None


def publish(store: Store, run_id: str) -> Published:
    from reports.files import write_run

    if not get_run(store, run_id).finished:
        judge_stored(store, run_id)  # It may have been killed, or still be going.
    judge_old_runs(store)
    run, folder = load_run(store, run_id), run_folder(store, run_id)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _write_failures(run, folder / "failures")
        comparison = write_run(run, folder, cache_folder()).comparison
        publish_history(store)
    except OSError as error:
        raise JudgeError(
            f"cannot write the report to {folder}: {error.strerror}. The results are saved: "
            "`hardcase report` writes it once that is mended"
        ) from None
    return Published(run, folder, comparison)


def judge_old_runs(store: Store) -> None:
    """Those that were killed, or were stored before judgements were."""
    for run_id in unjudged_runs(store):
        judge_stored(store, run_id)


def publish_history(store: Store) -> None:
    """index.html, and the link to the newest run that has a report."""
    from reports.files import write_history

    judge_old_runs(store)
    write_history(load_history(store), store.out, cache_folder())
    runs = whole_runs(store)
    newest = next((run for run in runs if (run_folder(store, run) / "report.html").exists()), None)
    if newest is None:
        (store.out / "latest").unlink(missing_ok=True)
        return
    link = store.out / f".latest-{os.getpid()}"
    link.unlink(missing_ok=True)
    try:
        link.symlink_to(Path("runs", newest))
    except PermissionError:
        return  # This file system has no links.
    try:
        link.replace(store.out / "latest")
    except IsADirectoryError:
        link.unlink()  # A copy of the folder has made the link a folder, which is not ours to drop.


def failure_json(failure: Failure) -> dict[str, object]:
    """All but the bytes and the picture."""
    left_out = {"input", "original", "output", "stderr", "answer", "trace", "figures", "since"}
    kept = {f.name: getattr(failure, f.name) for f in fields(failure) if f.name not in left_out}
    return kept | {"since": failure.since and asdict(failure.since)}


def _write_failures(run: Run, folder: Path) -> None:
    for failure in run.failures:
        (folder / failure.id).mkdir(parents=True, exist_ok=True)
        files = {
            "input.txt": failure.input,
            "original.txt": failure.original,
            "output.txt": failure.output,
            "dialogue.txt": failure.dialogue.encode() or None,
            "stderr.txt": failure.stderr,
            "answer.txt": failure.answer,
            "failure.json": json.dumps(failure_json(failure), indent=2).encode() + b"\n",
        }
        for name, data in files.items():
            if data is not None:
                write_atomically(folder / failure.id / name, data)
    # A resumed run may have shrunk a failure that it had written, which gives it another id.
    current = {failure.id for failure in run.failures}
    for path in folder.glob("*/failure.json"):
        if path.parent.name not in current:
            shutil.rmtree(path.parent)
