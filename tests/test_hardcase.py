import subprocess
import sys

import hardcase
from tests.files import write_files


def python(folder, *args):
    return subprocess.run([sys.executable, *args], cwd=folder, capture_output=True, text=True)


def test_the_public_names_stay():
    assert hardcase.__all__ == ["Accept", "Problem", "Reject", "Tokens"]


def test_importing_hardcase_loads_neither_the_engine_nor_a_library(tmp_path):
    script = "import sys; old = set(sys.modules); import hardcase; print(*set(sys.modules) - old)"
    loaded = python(tmp_path, "-c", script).stdout.split()
    ours = {name for name in loaded if name.partition(".")[0] not in sys.stdlib_module_names}
    assert {name for name in ours if "authoring" not in name} == {
        "hardcase",
        "pipeline",
        "pipeline.problems",
    }


def test_running_it_as_a_module_ignores_the_working_folder(tmp_path):
    names = ["pipeline/__init__.py", "solvers/__init__.py", "typer.py", "difflib.py"]
    write_files(tmp_path, dict.fromkeys(names, "raise SystemExit('the wrong one')"))
    result = python(tmp_path, "-m", "hardcase", "--help")
    assert result.returncode == 0, result.stderr
    assert "stress" in result.stdout
