"""Installs hardcase as users do, and runs the quick suite in folders such as they have.

It needs the package index and a few minutes, so CI runs it after the suite:
python -m tests.installs
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.files import write_files
from tests.harness import ROOT, verdicts

NAMESAKES = {
    f"{package}/__init__.py": f"raise SystemExit('hardcase imported my {package}/')"
    for package in ("pipeline", "solvers", "generators", "reports")
}
TYPED = """\
from typing import assert_type
import hardcase
result = hardcase.grade("tanks", "faulty/collides", family="samples")
assert_type(result.passed, bool)
assert_type([failure.input for failure in result.failures], list[str])
assert_type(hardcase.Tokens("1").integer(), int)
"""


def check(scratch, what):
    subprocess.run([sys.executable, "-m", "venv", scratch / "venv"], check=True)
    subprocess.run([scratch / "venv/bin/pip", "install", "--quiet", what], check=True)
    for name, files in {"empty": {}, "namesakes": NAMESAKES}.items():
        folder = write_files(scratch / name, files)
        folder.mkdir(exist_ok=True)
        environment = os.environ | {"XDG_CACHE_HOME": str(scratch / "cache"), "PYTHONPATH": "."}
        command = [scratch / "venv/bin/hardcase", "run"]
        subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)
        assert verdicts(folder / "hardcase-out")["reference"] == {"AC"}
        print(f"installed from {str(what).rpartition('/')[2]}: the quick suite passes in {name}/")
    python, script = (
        scratch / "venv/bin/python",
        write_files(folder, {"typed.py": TYPED}) / "typed.py",
    )
    subprocess.run([python, script], cwd=folder, env=environment, check=True)
    mypy = [sys.executable, "-m", "mypy", "--strict", "--python-executable", python, script]
    subprocess.run(mypy, cwd=folder, check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        base = Path(temporary)
        build = [sys.executable, "-m", "build", "--wheel", "--outdir", base, ROOT]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        check(base / "wheel", next(base.glob("*.whl")))
        check(base / "git", f"git+file://{ROOT}")
