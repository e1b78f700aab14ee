import pytest

from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import Machine
from pipeline.layouts.folder import load as load_folder
from pipeline.settings.request import ProblemOptions
from tests.problems.external.files import LANGUAGES, write


@pytest.fixture(scope="session")
def machine():
    with Machine(choose_isolation("off")) as machine:
        yield machine


@pytest.fixture
def folder(tmp_path, machine, monkeypatch):
    """Writes files into the working folder, and opens it as a problem."""
    monkeypatch.chdir(tmp_path)

    def open_folder(files, **options):
        loaded = load_folder(write(tmp_path, files), ProblemOptions(**options), LANGUAGES)
        return loaded.definition.open(machine)

    return open_folder
