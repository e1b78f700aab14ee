"""Turns a FAILURE argument into a saved failure."""

import os
import re
from contextlib import suppress
from pathlib import Path

from pipeline.model.errors import UserError
from pipeline.runs.publish import judge_old_runs
from pipeline.store.failure_folder import REPLAY_FILE, SavedFailure, from_store, read_folder
from pipeline.store.failures import find_failure, latest_of, rows_of_run
from pipeline.store.runs import get_run
from pipeline.workflows.results import open_results
from reports.wording import listed

_ID, _HASH = re.compile("[0-9a-f]{8}"), re.compile("[0-9a-f]{9,}")


def saved_failure(name: str, out: Path | None, config: str | None) -> SavedFailure:
    """A folder is read only if the store, which has the source too, lacks that very failure."""
    if name == "latest" or not (os.path.exists(name) or "/" in name):
        try:
            return _stored(name, out, config)
        except UserError as error:
            if not _ID.fullmatch(name):
                raise
            advice = (
                f"If it is from another machine, name its folder: failures/{name} in the report"
            )
            raise UserError(f"{error}\n{advice}") from None
    if not os.path.exists(name):
        raise UserError(f"{name}: there is no such folder")
    folder, stored = Path(name) if os.path.isdir(name) else Path(name).parent, None
    with suppress(UserError):
        stored = _stored(name, out, config)
    if stored and folder.resolve().is_relative_to(stored.place.resolve() / "runs"):
        return stored
    if stored and not (folder / REPLAY_FILE).exists():
        return stored
    copied = read_folder(folder)
    return stored if stored and stored.then.run == copied.then.run else copied


def saved_input(name: str, original: bool, out: Path | None, config: str | None) -> bytes:
    """That of a failure, or the stored input that has this hash."""
    if not _HASH.fullmatch(name):
        saved = saved_failure(name, out, config)
        return saved.read((saved.original if original else saved.smallest).input_hash)
    with open_results(out, config) as store:
        if not store.has(name):
            raise UserError(f"{store.out} has no input with the hash '{name}'")
        return store.get(name)


def _stored(name: str, out: Path | None, config: str | None) -> SavedFailure:
    with open_results(out, config) as store:
        judge_old_runs(store)
        return from_store(store, find_failure(store, name))


def failure_for(
    name: str, solver: str | None, out: Path | None, config: str | None
) -> SavedFailure:
    """The failure that `replay NAME SOLVER` means: `latest` is that solver's, if it has any.

    Another solver is taken for a corrected copy, which is plain only if one solver failed.
    """
    if name == "latest" and solver is not None:
        name = _latest_of(solver, out, config)
    return saved_failure(name, out, config)


def _latest_of(solver: str, out: Path | None, config: str | None) -> str:
    with open_results(out, config) as store:
        latest, path = find_failure(store, "latest"), Path(os.path.abspath(solver))
        folder = Path(get_run(store, latest.run).request.folder)
        # One that was found in a folder is named by its path below that.
        own = latest_of(store, lambda each: Path(os.path.abspath(folder / each)) == path)
        own = own or latest_of(store, lambda each: f"{path}".endswith(f"/{each}"))
        if own:
            return own.id
        rows = rows_of_run(store, latest.run)
        ids = {row["solver_name"]: row["id"] for row in reversed(rows)}
    if len(ids) > 1:
        choices = listed([f"{id} of {each}" for each, id in sorted(ids.items())], 10)
        raise UserError(
            f"{solver} has no saved failure, and several others do; name one: {choices}"
        )
    return "latest"
