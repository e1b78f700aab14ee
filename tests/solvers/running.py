"""Two ways to put an instance through a bundled solver and its problem's checker."""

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


def sizes_of(name, version):
    source = (ROOT / name / f"{version}.py").read_text(encoding="utf-8")
    if declared := re.match(r"# hardcase: sizes (\d+)\.\.(\d+)\n", source):
        return range(int(declared[1]), int(declared[2]) + 1)
    return problem(name).families["uniform"].sizes


def accepted(name, instance, output):
    finding = problem(name).check(instance, output)
    assert not finding.reason, f"{finding.message}\n{problem(name).render(instance)[:500]}"
    return finding


def call(name, version, instance):
    """Calls the solver's main(), which is quick enough for thousands of cases."""
    stdin = io.TextIOWrapper(io.BytesIO(problem(name).render(instance)))
    stdout = io.TextIOWrapper(io.BytesIO(), write_through=True)
    with mock.patch.multiple(sys, stdin=stdin, stdout=stdout):
        import_module(f"solvers.{name}.{version}").main()
    return accepted(name, instance, stdout.buffer.getvalue())


def start(name, version, text, *flags):
    """Runs the solver as a judge would."""
    command = [sys.executable, "-I", *flags, ROOT / name / f"{version}.py"]
    return subprocess.run(command, input=text, capture_output=True, check=True).stdout
