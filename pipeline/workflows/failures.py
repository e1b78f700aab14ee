"""Takes saved failures back to their problem as it is now: `replay` and `export`."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from pipeline.model.errors import UserError
from pipeline.model.records import Replayed
from pipeline.planning.catalogue import Catalogue
from pipeline.settings.config import load_config
from pipeline.settings.request import Flags
from pipeline.store.database import Store
from pipeline.store.failures import FailureRow, find_failure, of_problem
from pipeline.store.runs import get_run
from pipeline.workflows.replay import Reopened, export, replay
from pipeline.workflows.results import in_folder_of, open_results


def replay_failure(
    failure: str, solver: str | None, original: bool, out: Path | None, flags: Flags
) -> tuple[str, Replayed]:
    """The failure's id, and how it goes on `solver`, or else on the source that was stored."""
    with open_results(out, flags.config) as store:
        found = find_failure(store, failure)
        now = reopen(store, found, flags.config)
        return found.id, replay(store, found, now, solver, flags, original)


def export_failures(
    problem: str, folder: Path, out: Path | None = None, config: str | None = None
) -> list[Path]:
    """Writes a problem's saved failures as tests, and gives their files."""
    identity = Catalogue(load_config(config, ["suites"])).identify(problem)
    with open_results(out, config) as store:
        if not of_problem(store, identity):
            raise UserError(f"{store.out} has no saved failures of {problem}")
        return export(store, identity, folder, partial(reopen, store))


def reopen(store: Store, failure: FailureRow, config: str | None = None) -> Reopened:
    """The failure's problem, under the configuration of its run unless another is named."""
    request = get_run(store, failure.run).request.under(Flags(config=config))
    with in_folder_of(request):
        file = load_config(request.flags.config)
        catalogue = Catalogue(replace(file, path=file.path.absolute()))
        loaded = catalogue.load(failure.problem_argument, request.options, request.flags.cflags)
    return Reopened(request, catalogue, loaded)
