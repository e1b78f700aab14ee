"""Runs `hardcase` as a user would, and reads what it leaves."""

import csv
import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from pipeline.cli.app import run_command

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-P", "-m", "hardcase"]
OUT = Path("hardcase-out")
COLUMNS_OF_A_CASE = ("problem", "solver", "case", "family", "size", "seed", "repeat")

TANKS = """\
import os, sys, time
n = int(input())
tanks = [tuple(map(int, input().split())) for _ in range(n)]
moves = []
for axis, (back, forth) in enumerate(["UD", "LR"]):
    ranked = list(enumerate(sorted((t[axis], i) for i, t in enumerate(tanks, 1)), 1))
    for goal, (line, number) in ranked:
        moves += [f"{number} {back}"] * (line - goal)
    for goal, (line, number) in reversed(ranked):
        moves += [f"{number} {forth}"] * (goal - line)
%s
print("\\n".join([str(len(moves)), *moves]))
"""


def tanks_solver(twist="", header=""):
    """A right solver for Tanks, with some code of the test's own before it prints `moves`."""
    return header + TANKS % twist


@dataclass(frozen=True)
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Hardcase:
    """Calls commands in this process, which spares each the imports. Workers are real."""

    def __init__(self, capture):
        self._capture = capture

    def __call__(self, *arguments, code=0):
        """The first argument may hold several words. `code=None` allows any exit code."""
        words = [*arguments[0].split(), *map(str, arguments[1:])]
        self._capture.readouterr()
        result = Result(run_command(words), *self._capture.readouterr())
        assert "fault in hardcase" not in result.out + result.err, result.out + result.err
        assert code is None or result.code == code, result.out + result.err
        return result


def spawn(*arguments, **options):
    """The real command, in a process group of its own, as a shell would start it."""
    words = [*arguments[0].split(), *map(str, arguments[1:])]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # Tests that are run in the background inherit a SIGINT that is ignored.
    heeding = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    return subprocess.Popen([*COMMAND, *words], process_group=0, **streams | heeding | options)


def rows(out=OUT, name="results.csv"):
    with (Path(out) / "latest" / name).open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def verdicts(out=OUT):
    """For each solver, the verdicts that it got."""
    found = {}
    for row in rows(out):
        found.setdefault(row["solver"], set()).add(row["verdict"])
    return found


def outcomes(out=OUT):
    """All that a fixed plan must reproduce."""
    names = [*COLUMNS_OF_A_CASE, "verdict", "reason", "moves"]
    return [tuple(row[name] for name in names) for row in rows(out)]


def summary(out=OUT):
    return json.loads((Path(out) / "latest" / "summary.json").read_text())


def failures(out=OUT):
    """Each failure.json of the latest run, with its `folder` and its shrunk `input`."""
    return [
        json.loads(path.read_text())
        | {"folder": path.parent, "input": path.with_name("input.txt").read_text()}
        for path in sorted((Path(out) / "latest").resolve().glob("failures/*/failure.json"))
    ]


def blocks(page, language):
    """The code blocks of a page of the docs."""
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def stored_rows(out=OUT):
    """How many results a run that is still going has saved."""
    try:
        with closing(sqlite3.connect(f"file:{out}/results.db?mode=ro", uri=True)) as store:
            return store.execute("SELECT count(*) FROM results").fetchone()[0]
    except sqlite3.Error:
        return 0


def wait_until(condition, timeout_s=60):
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def descendants(process):
    try:
        return psutil.Process(process.pid).children(recursive=True)
    except psutil.NoSuchProcess:
        return []


def running(process, script):
    """Whether a Python solver is at work below the process."""
    for child in descendants(process):
        with suppress(psutil.Error):
            words = child.cmdline()  # Read once: it becomes empty when the process ends.
            if words[1:] and words[1].endswith(f"/{script}"):
                return True
    return False


def alive(processes):
    def lives(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return [process for process in processes if lives(process)]


def git(*arguments, cwd="."):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    clean = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    subprocess.run(
        ["git", *identity, *arguments], cwd=cwd, env=clean, check=True, capture_output=True
    )
