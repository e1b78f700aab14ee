import subprocess
import sys

import hardcase
from tests.files import write_files


def python(folder, *args):
    return subprocess.run([sys.executable, *args], cwd=folder, capture_output=True, text=True)


def test_the_public_names_stay():
    authoring, running = {"Accept", "Problem", "Reject", "Tokens"}, {"compare", "grade", "stress"}
    assert set(hardcase.__all__) == authoring | running | {"Failure", "Result", "SolverResult"}


def test_importing_hardcase_loads_neither_the_engine_nor_a_library(tmp_path):
    script = "import sys; old = {*sys.modules}; from hardcase import *; print(*{*sys.modules}-old)"
    loaded = python(tmp_path, "-c", script).stdout.split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"hardcase"}


def test_running_it_as_a_module_ignores_the_working_folder(tmp_path):
    names = ["pipeline/__init__.py", "solvers/__init__.py", "typer.py", "difflib.py", "math.py"]
    write_files(tmp_path, dict.fromkeys(names, "raise SystemExit('the wrong one')"))
    result = python(tmp_path, "-m", "hardcase", "--help")
    assert result.returncode == 0, result.stderr
    assert "stress" in result.stdout
