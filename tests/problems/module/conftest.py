from textwrap import dedent

import pytest

from pipeline.layouts.module import load as load_module
from pipeline.programs.languages import load_languages
from pipeline.settings.request import ProblemOptions
from tests.files import write_files

HEAD = "from hardcase import *; problem = Problem({})\n"
LENIENT_CHECK = "@problem.check\ndef check(instance, output):\n    output.integer()\n"


@pytest.fixture
def kit_of(tmp_path_factory):
    """Loads a module whose body begins on line 2. Its check, unless it has one, reads a number."""

    def load(body, beside=(), limits="", name="mine.py"):
        text = HEAD.format(limits) + dedent(body).lstrip("\n") + "\n"
        text += "" if "problem.check" in body else LENIENT_CHECK
        folder = write_files(tmp_path_factory.mktemp("module"), {name: text, **dict(beside)})
        return load_module(folder / name, ProblemOptions(), load_languages())

    return load


@pytest.fixture
def problem_of(kit_of):
    return lambda *args, **kwargs: kit_of(*args, **kwargs).definition.open(None)
