"""Tests as .in and .ans files: `sample/`, and `secret/` with a folder for each subtask."""

import re
from collections.abc import Collection, Sequence
from itertools import chain, count
from pathlib import PurePosixPath
from typing import NamedTuple

from pipeline.layouts.writing.records import Files, Test, TestSet, Written
from pipeline.problems.problem import Problem
from pipeline.problems.testsets.testset import POINTS_FILE

SAMPLE, SECRET = "sample", "secret"
ENTRIES = SAMPLE, SECRET, POINTS_FILE


class Folder(NamedTuple):
    path: str
    tests: dict[str, Test]
    """By their names there, in the order in which a judge runs them."""
    subtask: str = ""
    points: float = 0


def files_of(tests: TestSet, problem: Problem) -> tuple[Files, Written]:
    folders = folders_of(tests.tests, problem)
    files, inputs = pairs_in(folders)
    if lines := [f'"{each.path}" = {each.points:.12g}\n' for each in folders if each.points]:
        files[POINTS_FILE] = "".join(lines).encode()
    return files, Written(inputs, tests.limits.cpu_s)


def folders_of(tests: Sequence[Test], problem: Problem) -> list[Folder]:
    """Those that have tests, in a judge's order. `secret/` holds either tests or folders."""
    named: dict[str, Test] = {}
    for test in tests:
        named[free_name(test.name, named)] = test
    named = dict(sorted(named.items(), key=lambda each: f"{each[0]}.ans"))
    secret = {name: test for name, test in named.items() if not test.sample}
    groups: dict[str, Folder] = {}
    for subtask, points, *_ in problem.subtasks:
        own = {name: test for name, test in secret.items() if subtask in test.subtasks}
        name = free_name(subtask, groups)
        groups[name] = Folder(f"{SECRET}/{name}", own, subtask, points)
    rest = {name: test for name, test in secret.items() if not test.subtasks}
    folders = [
        Folder(SAMPLE, {name: test for name, test in named.items() if test.sample}),
        Folder(f"{SECRET}/{free_name('other', groups)}" if groups else SECRET, rest),
        *groups.values(),
    ]
    return sorted((each for each in folders if each.tests), key=lambda each: each.path)


def pairs_in(folders: Sequence[Folder], top: str = "") -> tuple[Files, dict[str, PurePosixPath]]:
    """Also gives the place of each test's input."""
    homes = {each.subtask: each.path for each in folders}
    files: Files = {}
    inputs = {}
    for folder in folders:
        for name, test in folder.tests.items():
            home = homes[test.subtasks[0]] if folder.subtask else folder.path
            inputs[test.name] = PurePosixPath(top, home, f"{name}.in")
            for suffix, data in (".in", test.input), (".ans", test.answer):
                if data is not None:
                    content = data if home == folder.path else inputs[test.name].with_suffix(suffix)
                    files[str(PurePosixPath(top, folder.path, name + suffix))] = content
    return files, inputs


def free_name(wanted: str, taken: Collection[str] = ()) -> str:
    """One that any judge allows for a file, and that has no suffix."""
    plain = re.sub(r"[^A-Za-z0-9_-]+", "-", wanted)[:200].strip("-") or "unnamed"
    names = chain([plain], (f"{plain}-{number}" for number in count(2)))
    return next(each for each in names if each not in taken)
