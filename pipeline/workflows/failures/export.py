"""Writes saved failures out as tests."""

from pathlib import Path

from pipeline.model.cases import content_hash
from pipeline.model.errors import BrokenPromise, InvalidInput, UserError
from pipeline.model.notices import notices
from pipeline.planning.catalogue import Catalogue
from pipeline.settings.config import load_config
from pipeline.settings.request import Flags
from pipeline.store.failure_folder import from_store
from pipeline.store.failures import of_problem
from pipeline.store.written import WrittenFiles
from pipeline.workflows.cases import open_problem
from pipeline.workflows.failures.reopened import Reopened, reopen
from pipeline.workflows.results import open_results
from reports.atomic import write_atomically


def export_failures(problem: str, folder: Path, out: Path | None, config: str | None) -> list[Path]:
    """Writes ID.in for each distinct saved input of a problem, and ID.ans where there is one."""
    identity = Catalogue(load_config(config, suites=False)).identify(problem)
    with open_results(out, config) as store:
        saved = {each.smallest.input_hash: each for each in reversed(of_problem(store, identity))}
        if not saved:
            raise UserError(f"{store.out} has no saved failures of {problem}")
        written, paths = WrittenFiles(store), list[Path]()
        for failure in saved.values():
            now = reopen(from_store(store, failure), Flags(config=config))
            try:
                files = _test_files(now, folder, failure.id)
            except (InvalidInput, BrokenPromise) as error:
                notices.warning(
                    "failure %s is left out, as it is now invalid: %s", failure.id, error
                )
                continue
            taken = [path for path in files if written.is_taken(path, content_hash(files[path]))]
            if taken:
                notices.warning("%s is not as hardcase wrote it; its test stays as it is", taken[0])
            else:
                written.write(files)
                paths += files
    return paths


def write_as_test(now: Reopened, folder: Path) -> None:
    """Writes into an empty folder. A problem's test keeps its name, by which it finds its flags."""
    name = now.saved.smallest.name
    is_own_test = any(test.name == name for test in now.loaded.tests)
    try:
        files = _test_files(now, folder, name if is_own_test else now.saved.failure.id)
    except (InvalidInput, BrokenPromise) as error:
        raise now.misfit(error) from None
    for path, data in files.items():
        write_atomically(path, data)


def _test_files(now: Reopened, folder: Path, name: str) -> dict[Path, bytes]:
    """Raises `InvalidInput` or `BrokenPromise` if the problem as it is now refuses the input."""
    case, had_answer = now.case(), now.saved.smallest.answer_hash
    data = now.saved.read(case.input_hash)
    files = {folder / f"{name}.in": data}
    with open_problem(now.catalogue, now.loaded) as problem:
        input = problem.input_of(case, {case.input_hash: data})
        problem.require_promise(input)
        if case.answer_hash:
            files[folder / f"{name}.ans"] = now.saved.read(case.answer_hash)
        elif had_answer and (answer := problem.oracle.answer(input)) is not None:
            files[folder / f"{name}.ans"] = answer
    return files
