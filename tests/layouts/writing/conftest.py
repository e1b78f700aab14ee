from contextlib import ExitStack
from pathlib import Path

import pytest

from pipeline.layouts.writing import Destination
from pipeline.planning.catalogue import Catalogue
from pipeline.settings.config import load_config
from pipeline.settings.request import ProblemOptions
from pipeline.store.database import open_store
from pipeline.store.written import WrittenFiles
from tests.files import write_files


@pytest.fixture
def package_of(tmp_path, machine, monkeypatch):
    """The checked destination `pack`, for a problem of these files."""
    monkeypatch.chdir(tmp_path)
    with ExitStack() as stack:
        store = stack.enter_context(open_store(tmp_path / "store", create=True))

        def destination(files, problem="my_task", **options):
            write_files(Path("my_task"), files)
            loaded = Catalogue(load_config(None)).load(problem, ProblemOptions(**options))
            opened = loaded.definition.open(machine)
            to = Destination(Path("pack"), "icpc", loaded, opened, WrittenFiles(store))
            to.check()
            return to

        yield destination
