import re
import subprocess
import sys

import pytest

from tests.harness import ROOT

HEAVY = {"pandas", "numba", "scipy", "hypothesis", "altair", "pydantic", "jinja2", "yaml", "tqdm"}
ENGINE = sorted(ROOT.glob("pipeline/**/*.py"))
LAUNCHER = "execution/launching/launcher/"


def matching(pattern, *but):
    """The engine's files that hold the pattern, apart from those below the given paths."""
    names = {path.relative_to(ROOT / "pipeline").as_posix(): path for path in ENGINE}
    found = [name for name, path in names.items() if re.search(pattern, path.read_text(), re.M)]
    assert any(name.startswith(but) for name in found), "the pattern no longer finds anything"
    return [name for name in found if not name.startswith(but)]


def test_the_engine_holds_only_packages():
    assert [path.name for path in ROOT.glob("pipeline/*.py")] == ["__init__.py"]


def test_all_sql_is_in_the_store():
    pattern = (
        r"\b(SELECT|DELETE FROM|INSERT|PRAGMA)\b|store\.(rows?|column|execute|insert|update)\("
    )
    assert matching(pattern, "store/") == []


def test_only_the_command_line_prints_or_knows_click():
    assert matching(r"^ *(print\(|(from|import) click)", "cli/", LAUNCHER) == []


def test_only_a_stored_request_changes_the_working_folder():
    assert matching(r"\bchdir\(", "workflows/results.py", LAUNCHER) == []


def test_below_the_workflows_only_the_policy_knows_a_command_by_its_name():
    pattern = r'"(grade|stress)"[:,)]|\.command (==|!=|in) '
    assert matching(pattern, "settings/policy.py", "workflows/", "cli/") == []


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


def test_the_first_build_of_a_run_waits_for_no_heavy_library():
    modules = "pipeline.cli.app, pipeline.cli.monitor, pipeline.cli.run_text"
    script = f"import sys, {modules}, pipeline.runs.lifecycle; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True)
    assert set(done.stdout.decode().split()) & {"numpy", "pandas", "jinja2", "hypothesis"} == set()
