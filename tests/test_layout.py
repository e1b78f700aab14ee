import ast
import subprocess
import sys

import pytest

from pipeline.execution.sandbox import OUR_PACKAGES
from tests.harness import ROOT

HEAVY = {"pandas", "numba", "scipy", "hypothesis", "altair", "pydantic", "jinja2", "yaml", "tqdm"}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize("package", ["generators", "solvers", "reports"])
def test_the_outer_packages_import_neither_the_engine_nor_each_other(package):
    files = list((ROOT / package).rglob("*.py"))
    others = {*OUR_PACKAGES, "hardcase"} - {package}
    assert files
    assert [(path, name) for path in files for name in imported_by(path) if name in others] == []


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("--help", HEAVY | {"numpy"}),
        ("check tanks {samples}/1.in {samples}/1.ans", HEAVY),
    ],
)
def test_quick_commands_load_no_heavy_library(arguments, unwanted):
    samples = ROOT / "pipeline/problems/builtin/samples/tanks"
    words = [word.format(samples=samples) for word in arguments.split()]
    command = [sys.executable, "-X", "importtime", "-m", "hardcase", *words]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded
    assert loaded & unwanted == set()
