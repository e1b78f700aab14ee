"""Opens the stored results, and answers what needs only a look at them."""

from contextlib import AbstractContextManager, chdir
from pathlib import Path

from pipeline.model.errors import UserError
from pipeline.settings.config import load_config
from pipeline.settings.request import Request
from pipeline.store.database import Store, open_store
from pipeline.store.runs import find_run, set_label


def open_results(out: Path | None, config: str | None) -> AbstractContextManager[Store]:
    """The store in `out`, or else in the folder that the configuration names."""
    return open_store(out or load_config(config, suites=False).out_folder())


def in_folder_of(request: Request) -> AbstractContextManager[None]:
    """A stored request's paths are relative to the folder in which it was made."""
    return chdir(request.folder if Path(request.folder).is_dir() else ".")


def stored_input(digest: str, out: Path | None, config: str | None) -> bytes:
    with open_results(out, config) as store:
        if not store.has(digest):
            raise UserError(f"{store.out} has no input with the hash '{digest}'")
        return store.get(digest)


def label_run(run: str, label: str, out: Path | None, config: str | None) -> str:
    """Gives the run's id."""
    with open_results(out, config) as store:
        run_id = find_run(store, run).id
        set_label(store, run_id, label)
    return run_id
