"""Finishes a run that was stopped."""

from pathlib import Path

from pipeline.model.notices import notices
from pipeline.planning.run_plan import resolve
from pipeline.runs import lifecycle
from pipeline.runs.driver import Monitor
from pipeline.runs.publish import Published, publish
from pipeline.settings.config import load_config
from pipeline.settings.request import Flags
from pipeline.store.runs import find_run, last_unfinished
from pipeline.workflows.results import in_folder, open_results


def resume(run: str | None, out: Path | None, flags: Flags, monitor: Monitor) -> Published:
    """By default the last unfinished run. The `flags` that are set beat those that it had."""
    with open_results(out, flags.config) as store:
        found = last_unfinished(store) if run is None else find_run(store, run)
        if found.finished:
            notices.warning("%s has finished; there is nothing to resume", found.id)
            return publish(store, found.id)
        lifecycle.check_resumable(store, found.id)
        request, folder = found.request.under(flags), store.out.absolute()
        with in_folder(request.folder):
            plan = resolve(request, load_config(request.flags.config), folder)
        return lifecycle.resume(store, plan, found.id, monitor)
