"""Reports on stored runs, and removes old ones: `report`, `history` and `prune`."""

from pathlib import Path

from pipeline.runs.publish import Published, drop_dead_links, publish, publish_history
from pipeline.runs.upgrade import renew_built_in_problems
from pipeline.store.frames import load_history
from pipeline.store.prune import Pruned, prune
from pipeline.store.runs import find_run, whole_runs
from pipeline.workflows.results import open_results
from reports.model import History


def write_report(run: str, out: Path | None, config: str | None) -> Published:
    with open_results(out, config) as store:
        return publish(store, find_run(store, run).id)


def write_history(out: Path | None, config: str | None) -> tuple[History, Path]:
    """All runs, and the page that lists them."""
    with open_results(out, config) as store:
        page = publish_history(store)
        return load_history(store), page


def prune_runs(keep: int, dry_run: bool, out: Path | None, config: str | None) -> Pruned:
    with open_results(out, config) as store:
        if not dry_run:  # The best known figures are kept by digest.
            with store.transaction():
                renew_built_in_problems(store)
        pruned = prune(store, keep, dry_run)
        if not dry_run:
            publish_history(store)
            for run_id in whole_runs(store):
                drop_dead_links(store, run_id)
    return pruned
