"""Writes a run's files from the store alone, so that they can always be written again."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.files.cache import cache_folder
from pipeline.model.errors import JudgeError
from pipeline.store.database import Store
from pipeline.store.details import kept_files
from pipeline.store.failures import of_run
from pipeline.store.frames import load_history, load_run
from pipeline.store.latest import awaits_run, link_latest
from pipeline.store.runs import (
    end_killed_runs,
    get_run,
    has_page,
    run_folder,
    unjudged_runs,
    whole_runs,
)
from pipeline.store.written import WrittenFiles, beside
from pipeline.triage.judgement import judge_stored
from reports.model import Run

if TYPE_CHECKING:
    from reports.statistics.comparison import Comparison

_HISTORY = "index.html"
_REPORT = "report.html"


@dataclass(frozen=True, slots=True)
class Published:
    run: Run
    folder: Path
    comparison: Comparison | None
    moved: Mapping[Path, Path]

    def path(self, name: str) -> Path:
        """Where the run's file of this name is: beside the user's, if they have taken the name."""
        return self.moved.get(self.folder / name, self.folder / name)


def publish(store: Store, run_id: str, just_ended: bool = False) -> Published:
    if unfinished := not get_run(store, run_id).finished:
        judge_stored(store, run_id)  # An earlier release may have judged it while it ran.
    judge_old_runs(store)
    try:
        published = write_files(store, run_id)
        publish_history(store, run_id if just_ended or unfinished else None)
    except OSError as error:
        raise JudgeError(
            f"cannot write the report to {run_folder(store, run_id)}: {error.strerror}. The "
            "results are saved: `hardcase report` writes it once that is fixed"
        ) from None
    return published


def write_files(store: Store, run_id: str) -> Published:
    """Those of the run's own folder. It must be judged."""
    from reports.files import write_run

    folder, written = run_folder(store, run_id), WrittenFiles(store)
    run = with_history_page(store, load_run(store, run_id))
    _write_failures(store, written, run, folder / "failures")
    written.write_stored({folder / each.path: each.hash for each in kept_files(store, run_id)})
    with written.staged(folder) as new:
        comparison = write_run(run, new, cache_folder()).comparison
    if any(failure.since for failure in run.failures):
        drop_dead_links(store, run_id)
    return Published(run, folder, comparison, written.moved)


def drop_dead_links(store: Store, run_id: str) -> None:
    """Edits the run's pages, since a diff cannot be made again without both of its runs."""
    from reports.pages.links import without_dead_links

    written = WrittenFiles(store)
    for page in filter(written.may_replace, list(run_folder(store, run_id).glob("*.html"))):
        text = without_dead_links(page.read_bytes(), lambda run: has_page(store, run, _REPORT))
        written.write({page: text})


def with_history_page(store: Store, run: Run) -> Run:
    return replace(run, history_page=WrittenFiles(store).place_for(store.out / _HISTORY).name)


def judge_old_runs(store: Store) -> None:
    """Judges the runs that were killed or are still going, and those of a version 1 store."""
    killed = end_killed_runs(store)
    for run_id in unjudged_runs(store):
        judge_stored(store, run_id)
    for run_id in killed:
        if has_page(store, run_id, _REPORT):  # It is from before the run's end.
            write_files(store, run_id)


def publish_history(store: Store, ended: str | None = None) -> Path:
    """Writes the history's page and the link to the newest run with a report. Gives the page.

    A link that awaits a run stays as it is, unless that newest run is the one that has `ended`.
    """
    from reports.files import write_history

    judge_old_runs(store)
    written, page = WrittenFiles(store), store.out / _HISTORY
    with written.staged(store.out) as new:
        write_history(load_history(store), new, cache_folder())
    if page not in written.moved and beside(page).exists() and written.may_replace(beside(page)):
        # The user has removed their own page, and the reports written until then link to this one.
        written.write({beside(page): page.read_bytes()})
    runs = whole_runs(store)
    newest = next((run for run in runs if has_page(store, run, _REPORT)), None)
    if (ended and ended == newest) or not awaits_run(store.out):
        link_latest(store.out, newest)
    return written.moved.get(page, page)


def _write_failures(store: Store, written: WrittenFiles, run: Run, folder: Path) -> None:
    if run.failures:
        _write_folders(store, written, run, folder)
    # A resumed run may have shrunk a failure that it had written, which gives it another id.
    current = {failure.id for failure in run.failures}
    for path in list(folder.glob("*/failure.json")):
        if path.parent.name not in current:
            written.remove(path.parent)


def _write_folders(store: Store, written: WrittenFiles, run: Run, folder: Path) -> None:
    from pipeline.store.failure_folder import from_store, made_files, stored_files

    rows = {row.id: row for row in of_run(store, run.id)}
    saved = {folder / each.id: from_store(store, rows[each.id], each) for each in run.failures}
    written.write_stored(
        {
            own / name: digest
            for own, each in saved.items()
            for name, digest in stored_files(each).items()
        }
    )
    for own, each in saved.items():
        written.write({own / name: data for name, data in made_files(each).items()})
