"""Two ways to put an input through a bundled solver and its problem's checker."""

import io
import re
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from unittest import mock

import solvers
from pipeline.problems.builtin import load_builtin
from pipeline.settings.request import ProblemOptions

ROOT = Path(solvers.__file__).parent


@cache
def problem(name):
    return load_builtin(name, ProblemOptions()).definition.open(None)


def input_of(name, table):
    return problem(name).measure.input(table)


def sizes_of(name, version):
    source = (ROOT / name / f"{version}.py").read_text(encoding="utf-8")
    if declared := re.match(r"# hardcase: sizes (\d+)\.\.(\d+)\n", source):
        return range(int(declared[1]), int(declared[2]) + 1)
    return problem(name).generators["uniform"].sizes


def rejection(name, input, output):
    """Empty if the output is accepted."""
    finding = problem(name).check(input, output)
    return finding.reason and f"{finding.message}\n{input.data[:500]}"


def moves(name, version, input):
    """How many the solver's answer has. It must be right."""
    finding = problem(name).check(input, call(name, version, input))
    assert not finding.reason, f"{finding.message}\n{input.data[:500]}"
    return finding.moves


def call(name, version, input):
    """Calls the solver's main(), which is quick enough for thousands of cases."""
    stdin = io.TextIOWrapper(io.BytesIO(input.data))
    stdout = io.TextIOWrapper(io.BytesIO(), write_through=True)
    with mock.patch.multiple(sys, stdin=stdin, stdout=stdout):
        import_module(f"solvers.{name}.{version}").main()
    return stdout.buffer.getvalue()


def start(name, version, text, *flags):
    """Runs the solver as a judge would."""
    command = [sys.executable, "-I", *flags, ROOT / name / f"{version}.py"]
    return subprocess.run(command, input=text, capture_output=True, check=True).stdout
