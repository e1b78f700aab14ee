"""A saved failure as a folder with one test."""

from collections.abc import Callable
from pathlib import Path

from pipeline.store.database import Store
from pipeline.store.failures import FailureRow
from pipeline.workflows.replay import Reopened, answer_today
from reports.atomic import write_atomically


def write_as_test(
    store: Store, failure: FailureRow, folder: Path, reopen: Callable[[FailureRow], Reopened]
) -> None:
    """Writes into an empty folder. A problem's test keeps its name, by which it finds its flags."""
    case, name = failure.smallest, failure.id
    if any(test.name == case.name for test in reopen(failure).loaded.tests):
        name = case.name
    write_atomically(folder / f"{name}.in", store.get(case.input_hash))
    if (answer := answer_today(store, failure, reopen)) is not None:
        write_atomically(folder / f"{name}.ans", answer)
