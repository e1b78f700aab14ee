"""A failure's folder, as a CI job hands it on, serves in a checkout somewhere else."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from pipeline.files.commits import Repository
from tests.files import write_files
from tests.harness import COMMAND, OUT, git, tanks_solver
from tests.needs import needs

WRONG, RIGHT = "read x; echo $((x == 3 ? 0 : 2 * x))\n", "read x; echo $((2 * x))\n"
TESTS = {"p/tests/1.in": "3\n", "p/tests/1.ans": "6\n"}
FILES = {**TESTS, "sol.sh": WRONG, "right.sh": RIGHT, "elsewhere/notes.txt": ""}
MODULE = """\
from hardcase import Problem, Reject
problem = Problem()
@problem.check
def check(text, output):
    if output.integer() != 2 * int(text):
        raise Reject("not twice")
"""
INTERACTOR = 'read n < "$1"; echo $n; read r; [ "$r" = $((2 * n)) ] && exit 42; exit 43\n'
SUITE = """\
[problems.twice]
path = "p"
[solvers.mine]
path = "sol.sh"
[suites.night]
problems = ["twice"]
solvers = ["mine"]
"""
PATTERNS = '[suites.night]\nproblems = ["p*"]\nsolvers = ["mine.*"]\n'


def hand_on(hc, command, files, run_in="."):
    """Fails in ci/, which then goes. Ends in laptop/, and gives the folder that came there."""
    top = Path.cwd()
    for name in "ci", "laptop":
        write_files(top / name, files)
    os.chdir(top / "ci" / run_in)
    hc(command.format(ci=top / "ci"), "-j", 1, code=1)
    shutil.copytree(next(top.rglob(OUT.name)) / "latest", top / "laptop/report")
    os.chdir(top / "laptop")
    shutil.rmtree(top / "ci")
    return next((top / "laptop/report/failures").iterdir())


@pytest.fixture
def folder(hc):
    return hand_on(hc, "grade ./p sol.sh", FILES)


def edit(path, change):
    data = json.loads(path.read_text())
    change(data)
    path.write_text(json.dumps(data))


def test_it_serves_every_command_from_any_subfolder_and_no_store_is_made(hc, folder):
    os.chdir("elsewhere")
    assert f"replay {folder}\ndebug: hardcase debug {folder}\n" in hc("show", folder).out
    assert hc("show --json", folder / "input.txt").json["input"] == hc("input", folder).out == "3\n"
    replayed = hc("replay", folder, code=1)
    assert "as it was then" not in replayed.out
    assert "has changed" not in replayed.err
    hc("replay", folder, "../right.sh")
    commands = hc("debug", folder).out
    assert subprocess.check_output(["sh", "-c", commands]) == b"0\n"
    Path("../sol.sh").write_text(RIGHT)
    assert "sol.sh has changed" in hc("replay", folder).err
    Path("../sol.sh").unlink()
    assert "name a SOLVER" in hc("replay", folder, code=2).err
    shutil.rmtree("../p")
    assert "The failure was found in" in hc("replay", folder, "../right.sh", code=2).err
    assert not list(Path("..").rglob("results.db"))


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("command", "files", "run_in"),
    [
        ("run night", {"config.toml": SUITE}, "."),
        ("grade {ci}/p {ci}/sol.sh --ref {ci}/right.sh", {}, "elsewhere"),
        slow(
            "run night --config etc/ci.toml",
            {"etc/ci.toml": SUITE.replace('h = "', 'h = "../')},
            ".",
        ),
        slow("run night", {"config.toml": PATTERNS, "p/mine.sh": WRONG}, "p/tests"),
        slow("grade twice mine.sh", {"config.toml": SUITE, "p/mine.sh": WRONG}, "p"),
        slow("grade . ../sol.sh", {"q/1.in": "3\n", "q/1.ans": "0\n"}, "p"),
        slow("grade p/twice.py sol.sh", {"p/twice.py": MODULE}, "."),
        slow("grade ./p sol.sh --interactor talk.sh", {"talk.sh": INTERACTOR}, "."),
        slow("grade ./p mine", {"mine/a.sh": WRONG}, "."),
        slow("grade ./p sol.sh --param T=1", {}, "."),
        slow("compare ./p right.sh sol.sh", {}, "."),
        slow("stress ./elsewhere sol.sh --gen g.sh --ref right.sh", {"g.sh": "echo 3\n"}, "."),
        slow(
            "grade ./p sol.sh",
            {
                "p/problem.yaml": "name: Twice\nlimits:\n  time_limit: 1\n",
                "p/data/secret/1.in": "3\n",
                "p/data/secret/1.ans": "6\n",
            },
            ".",
        ),
    ],
)
def test_it_is_replayed_whatever_its_run_was(hc, command, files, run_in):
    folder = hand_on(hc, command, FILES | files, run_in)
    os.chdir("q" if "q/1.in" in files else "elsewhere")
    assert hc("replay --json", folder, code=1).json["verdict"] == "WA"
    hc("replay", folder, "../right.sh")


@pytest.mark.slow
def test_the_checkout_that_one_is_in_beats_the_runs_own(hc):
    folder = hand_on(hc, "grade . sol.sh", {"1.in": "3\n", "1.ans": "6\n", "sol.sh": WRONG})
    shutil.copytree(".", "../ci")
    Path("sol.sh").write_text(RIGHT)
    hc("replay", folder)
    assert f"failures/{folder.name} in the report" in hc("replay", folder.name, code=2).err
    os.chdir(folder)
    hc("replay .")


@pytest.mark.slow
def test_a_shrunk_failure_keeps_its_picture_and_its_original(hc):
    files = {"sol.py": tanks_solver("moves = moves[:-1]"), "right.py": tanks_solver()}
    folder = hand_on(hc, "stress tanks sol.py --cases 5 --size 9 --shrink-time 1", files)
    shown = hc("show", folder).out
    assert "With no move made:" in shown or "the last:" in shown
    assert hc("input --original", folder).out.startswith("9\n")
    assert hc("input", folder).out == (folder / "input.txt").read_text()
    assert hc("replay --original --json", folder, code=1).json["size"] == 9
    hc("replay --original", folder, "right.py")


@pytest.mark.slow
@needs("gcc")
def test_its_build_flags_hold_from_another_folder(hc):
    code = '#include <stdio.h>\n#include "k.h"\nint main() { printf("%d", K * SIGN); }\n'
    files = FILES | {"lib/k.h": "#define K 6\n", "sol.c": f"#define SIGN -1\n{code}"}
    folder = hand_on(hc, "grade ./p sol.c --cflags=-Ilib", files)
    os.chdir("elsewhere")
    hc("replay", folder, code=1)
    Path("mended.c").write_text("#define SIGN 1\n" + code)
    hc("replay", folder, "mended.c")


@pytest.mark.slow
def test_it_is_bisected_with_the_flags_of_its_run(hc):
    folder = hand_on(hc, "grade ./p sol.sh --interactor talk.sh", FILES | {"talk.sh": INTERACTOR})
    git("init", "-q")
    commits = []
    for body in RIGHT, WRONG, f"{WRONG}# more\n":
        Path("sol.sh").write_text(body)
        git("add", "sol.sh")
        git("commit", "-m", "work")
        commits.append(Repository(Path.cwd()).resolve("HEAD"))
    os.chdir("elsewhere")
    found = hc("bisect ../p ../sol.sh -j 1 --json --good", commits[0], "--failure", folder).json
    assert found["commit"] == commits[1]


def test_nothing_that_came_with_it_is_run(hc, folder):
    mark = Path("ran").absolute()
    write_files(folder.parents[1], {"evil.py": f"open({str(mark)!r}, 'w')\n{MODULE}"})
    write_files(folder, {"config.toml": "", "evil.sh": f"touch {mark}\n"})
    shell, before = shutil.which("sh"), (folder / "replay.json").read_text()
    for change in (
        {"problem": "report/evil.py"},
        {"options": {"ref": f"{folder}/evil.sh"}},
        {"options": {"checker": f"{shell} -c 'touch {mark}'"}},
        {"flags": {"config": f"{folder}/config.toml"}},
        {"flags": {"cflags": f"-wrapper {folder}/evil.sh"}},
        {"flags": {"cflags": f"-MD -MF {mark}"}},
        {"flags": {"cflags": f"-I {folder}"}},
    ):
        (folder / "replay.json").write_text(before)
        edit(folder / "replay.json", lambda data, change=change: data["then"].update(change))
        hc("show", folder)
        for command in "replay", "debug":
            said = hc(command, folder, "--sandbox", "off", code=2).err
            assert "no part of this checkout" in said or "If you trust them" in said
    hc("replay", folder, "--cflags=-O1", code=1)
    for solver in f"{folder}/evil.sh", shell, "sol.sh[BASH_ENV=report/evil.sh]":
        (folder / "replay.json").write_text(before)
        edit(folder / "failure.json", lambda data, solver=solver: data.update(solver=solver))
        hc("replay", folder, code=2)
    assert not mark.exists()


def test_a_spoilt_or_newer_folder_is_refused_with_the_cause(hc, folder):
    def spoilt(name, change, command="show"):
        shutil.rmtree("copy", ignore_errors=True)
        path = shutil.copytree(folder, Path("copy")) / name
        if callable(change):
            edit(path, change)
        else:
            path.unlink() if change is None else path.write_text(change)
        return hc(command, "copy", code=2).err

    assert "newer hardcase" in spoilt("replay.json", lambda data: data.update(version=2))
    assert "newer hardcase" in spoilt(
        "replay.json", lambda data: data["then"]["options"].update(x=1)
    )
    assert "older hardcase" in spoilt("replay.json", None)
    assert "input.txt is damaged" in spoilt("input.txt", "4\n", "input")
    assert "answer.txt is damaged" in spoilt("answer.txt", None, "replay")
    assert "not a failure's folder" in spoilt("failure.json", None)
    assert "name one such as report/failures/" in hc("show report", code=2).err
    assert "no such folder" in hc("show report/nothing", code=2).err
    for name, change in (
        ("failure.json", '{"id": '),
        ("failure.json", "[]"),
        ("failure.json", lambda data: data.update(id="../../x")),
        ("failure.json", lambda data: data.update(size="large")),
        ("replay.json", lambda data: data.update(trace={"steps": 3})),
        ("replay.json", lambda data: data.update(files={})),
        ("replay.json", lambda data: data["then"].update(symptom="")),
        ("replay.json", lambda data: data["then"].update(options={"io_files": "../a,b"})),
    ):
        assert f"{name} is damaged" in spoilt(name, change)


def test_input_prints_the_bare_bytes_and_minds_no_closed_pipe(hc):
    data = b"\xff\x1b[2J" + b"12345 " * 100_000 + b"\n"
    write_files(Path(), FILES | {"p/tests/1.in": data, "sol.sh": "echo 0\n"})
    hc("grade ./p sol.sh -j 1", code=1)
    assert subprocess.check_output([*COMMAND, "input"]) == data
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "input", "latest"], **streams) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
