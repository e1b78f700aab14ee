"""Opens the stored results, and answers what needs only a look at them."""

from contextlib import AbstractContextManager, chdir
from pathlib import Path

from pipeline.settings.config import load_config
from pipeline.store.database import Store, open_store
from pipeline.store.runs import find_run, set_label


def open_results(out: Path | None, config: str | None) -> AbstractContextManager[Store]:
    """The store in `out`, or else in the folder that the configuration names."""
    return open_store(out or load_config(config, suites=False).out_folder())


def in_folder(folder: str) -> AbstractContextManager[None]:
    """A stored request's paths are relative to the folder in which it was made."""
    return chdir(folder if Path(folder).is_dir() else ".")


def label_run(run: str, label: str, out: Path | None, config: str | None) -> str:
    """Gives the run's id."""
    with open_results(out, config) as store:
        run_id = find_run(store, run).id
        set_label(store, run_id, label)
    return run_id
