"""`hardcase.stress`, `grade` and `compare`, as a user's own tests call them."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest

import hardcase
from tests.files import write_files
from tests.harness import OUT, ROOT, alive, blocks, descendants, running, wait_until

FILES = {
    "twice/format.txt": "n\nwhere\n1 <= n <= 1000\n",
    "twice/brute.py": "print(2 * int(input()))\n",
    "twice/tests/1.in": "900\n",
    "twice/tests/1.ans": "1800\n",
    "right.py": "print(int(input()) * 2)\n",
    "wrong.py": "n = int(input())\nprint(2 * n if n < 17 else 0)\n",
}
NAMESAKES = {
    f"{package}/__init__.py": f"raise SystemExit('hardcase imported my {package}/')"
    for package in ("pipeline", "solvers", "generators", "reports")
}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, FILES))


@pytest.mark.slow
def test_a_failure_comes_shrunk_whatever_packages_the_project_has(tmp_path, monkeypatch):
    write_files(tmp_path / "src", NAMESAKES)
    write_files(tmp_path, NAMESAKES)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "src"))
    result = hardcase.stress(
        Path("twice"), Path("wrong.py"), tests=Path("twice/tests"), jobs=1, keep_going=False
    )
    assert (result.passed, bool(result), result.exit_code) == (False, False, 1)
    (failure,) = result.failures
    assert (failure.input, failure.expected, failure.output) == ("17\n", "34\n", "0\n")
    assert (failure.verdict, failure.label) == ("WA", "new")
    assert (failure.folder / "input.txt").read_text() == "17\n"
    assert [(each.solver, each.outcome) for each in result.solvers] == [("wrong.py", "failed")]
    with pytest.raises(AssertionError, match=r"expected '34'(?s:.*)input:\n  17\n"):
        result.assert_passed()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ({"keep_gong": False}, "did you mean 'keep_going'"),
        pytest.param({"time": "soon"}, "'soon' is not a duration", marks=pytest.mark.slow),
        pytest.param({"keep_going": "no"}, "True or False", marks=pytest.mark.slow),
        pytest.param({"cases": True}, "takes a value", marks=pytest.mark.slow),
        pytest.param({"seed": [1, 2]}, "takes one value", marks=pytest.mark.slow),
        pytest.param({"ref": "gone.py"}, "there is no file 'gone.py'", marks=pytest.mark.slow),
    ],
)
def test_bad_input_raises_and_leaves_no_earlier_run_as_latest(flags, words):
    (OUT / "runs/20260101-000000-abcd").mkdir(parents=True)
    (OUT / "latest").symlink_to("runs/20260101-000000-abcd")
    with pytest.raises(ValueError, match=words):
        hardcase.stress("twice", "right.py", **flags)
    assert not (OUT / "latest").exists()


@pytest.mark.slow
def test_threads_share_a_results_folder_and_flags_are_python_values():
    Path("broken.py").write_text("print(")
    flags = {"time_limit": timedelta(seconds=3), "sandbox": False, "jobs": 1, "label": None}
    with ThreadPoolExecutor() as threads:
        calls = [
            threads.submit(
                hardcase.grade, "twice", ["right.py"], param={"T": [1, 2]}, cases=2, **flags
            ),
            threads.submit(hardcase.grade, "twice", "broken.py", cases=2, size=(1, 5), **flags),
            threads.submit(hardcase.compare, "twice", "right.py", "wrong.py", cases=1, **flags),
        ]
    swept, broken, compared = (call.result() for call in calls)
    swept.assert_passed()
    assert [each.solver for each in swept.solvers] == ["right.py[T=1]", "right.py[T=2]"]
    assert not broken.passed
    assert "SyntaxError" in broken.explanation
    assert compared.summary["comparison"]["regressed"]
    assert "input:\n  900\n" in compared.explanation
    assert {each.folder for each in (swept, broken, compared)} == {*OUT.absolute().glob("runs/*")}


@pytest.mark.slow
def test_the_references_example_fails_under_xdist_at_the_users_own_line():
    example = next(
        b for b in blocks(ROOT / "docs/reference/python-api.md", "python") if "stress" in b
    )
    files = {"test_sol.py": example, "sol.py": FILES["wrong.py"], "conftest.py": ""}
    write_files(Path(), NAMESAKES | files)
    Path("twice").rename("subarray")
    command = [sys.executable, "-m", "pytest", "-n", "1", "-p", "no:hypothesispytest"]
    said = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    assert "1 failed" in said
    assert "E         17\n" in said
    assert "results.py" not in said


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_the_call(number):
    Path("slow.py").write_text("import time\ntime.sleep(30)\n")
    script = (
        "import hardcase, signal, time\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "try: hardcase.grade('twice', 'slow.py', time_limit=30, jobs=1, cases=1)\n"
        "except KeyboardInterrupt: time.sleep(30)\n"
    )
    with subprocess.Popen([sys.executable, "-c", script]) as caller:
        try:
            wait_until(lambda: running(caller, "slow.py"))
            started = descendants(caller)
            os.kill(caller.pid, number)
            wait_until(lambda: not alive(started), 20)
        finally:
            caller.kill()
