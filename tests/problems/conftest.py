from textwrap import dedent

import pytest

from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import Machine
from pipeline.layouts.folder import load as load_folder
from pipeline.layouts.module import load as load_module
from pipeline.settings.request import ProblemOptions
from tests.files import write_files
from tests.problems.files import LANGUAGES, write
from tests.problems.module.texts import HEAD, LENIENT_CHECK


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


@pytest.fixture
def loaded_module(tmp_path_factory):
    """Loads a module whose body begins on line 2. Its check, unless it has one, reads a number."""

    def load(body, beside=(), limits="", name="mine.py"):
        text = HEAD.format(limits) + dedent(body).lstrip("\n") + "\n"
        text += "" if "problem.check" in body else LENIENT_CHECK
        folder = write_files(tmp_path_factory.mktemp("module"), {name: text, **dict(beside)})
        return load_module(folder / name, ProblemOptions(), LANGUAGES)

    return load


@pytest.fixture
def problem_of(loaded_module):
    return lambda *args, **kwargs: loaded_module(*args, **kwargs).definition.open(None)
