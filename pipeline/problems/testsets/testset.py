"""A folder of tests: inputs with their answers, in groups that may be worth points."""

import os
import re
import tomllib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from pipeline.files.bounds import load_toml
from pipeline.files.names import natural_key, readable
from pipeline.files.text import read_text
from pipeline.model.errors import UserError, cannot_read, suggest
from pipeline.model.expectations import Group
from pipeline.model.notices import Notice, note
from pipeline.problems.testsets.case_files import CaseFile, tests_at
from pipeline.settings.config import line_of
from reports.wording import listed

POINTS_FILE = "points.toml"

_MOST_LISTED = 20
_WORTH = re.compile(r"\s*([0-9]{1,9}(?:\.[0-9]+)?)\s*(:\s*each\s*)?")


@dataclass(frozen=True, slots=True)
class TestSet:
    """`groups` holds only the groups that were given points."""

    __test__ = False

    tests: tuple[CaseFile, ...]
    groups: Mapping[str, Group]
    notes: tuple[Notice, ...] = ()


def find_tests(folder: Path, points: Sequence[str] = ()) -> TestSet:
    """The tests below a folder, or in one file. `points` are `GROUP=30[:each]` flags."""
    seen: list[Path] = []
    try:
        if not folder.exists():
            raise UserError(f"{folder}: there is no such folder of tests")
        tests = tests_at(folder, seen)
    except OSError as error:
        raise cannot_read(error.filename, error) from None
    tests = _named_apart(sorted(tests, key=lambda test: natural_key(test.name)))
    filed = _points_from_file(folder / POINTS_FILE, _known_groups(tests)) if tests else {}
    unused = _unused(folder, seen, tests)
    listing = f"not used as tests in {folder}: {listed(unused, _MOST_LISTED)}"
    found = TestSet(tuple(tests), filed, (note("tests", listing),) if unused else ())
    return with_points(found, points, str(folder))


def with_points(found: TestSet, points: Sequence[str], where: str) -> TestSet:
    """A flag replaces the points of its group and of those below it."""
    known = _known_groups(found.tests)
    flagged = dict(_points_from_flag(flag, known) for flag in points)
    groups = {
        name: each for name, each in found.groups.items() if not flagged.keys() & _enclosing(name)
    }
    groups |= flagged
    tests = [
        replace(test, group=_scoring_group(own, groups), subgroup=own)
        for test in found.tests
        for own in [test.subgroup or test.group]
    ]
    used = dict.fromkeys(test.group for test in tests)
    if idle := sorted(groups.keys() - used.keys()):
        raise UserError(
            f"{where}: no test is left to earn the points of '{idle[0]}', since every folder in"
            " it has points of its own; give points to it or to them"
        )
    return TestSet(
        tuple(tests), {name: groups[name] for name in used if name in groups}, found.notes
    )


def _named_apart(tests: Sequence[CaseFile]) -> list[CaseFile]:
    named: dict[str, CaseFile] = {}
    for test in tests:
        name = test.name
        while name in named:
            name += test.input.suffix or "'"
        named[name] = replace(test, name=name)
    return sorted(named.values(), key=lambda test: natural_key(test.name))


def _unused(folder: Path, seen: Sequence[Path], tests: Sequence[CaseFile]) -> list[str]:
    used = {folder / POINTS_FILE, *(path for test in tests for path in (test.input, test.answer))}
    names = [readable(os.path.relpath(path, folder)) for path in seen if path not in used]
    return sorted(names, key=natural_key)


def _known_groups(tests: Sequence[CaseFile]) -> set[str]:
    return {name for test in tests for name in _enclosing(test.subgroup or test.group)}


def _enclosing(group: str) -> list[str]:
    """The group and those that it lies in, the nearest first."""
    return [group, *map(str, PurePosixPath(group).parents[:-1])]


def _scoring_group(group: str, groups: Collection[str]) -> str:
    return next((name for name in _enclosing(group) if name in groups), group)


def _points_from_flag(flag: str, known: Collection[str]) -> tuple[str, Group]:
    name, equals, worth = flag.rpartition("=")
    if not equals:
        raise UserError(f"--points {flag}: write it as GROUP=30, or GROUP=30:each")
    return _group(name, worth, known, f"--points {flag}")


def _points_from_file(path: Path, known: Collection[str]) -> dict[str, Group]:
    if not path.is_file():
        return {}
    text = read_text(path)
    try:
        table = load_toml(path, text)
    except tomllib.TOMLDecodeError as error:
        raise UserError(
            f'{path}: {error}; write lines such as small = 30 or "large/deep" = "70:each"'
        ) from None
    return dict(
        _group(name, str(worth), known, f"{path}: line {line_of(text, [name]) or 1}")
        for name, worth in table.items()
    )


def _group(name: str, worth: str, known: Collection[str], where: str) -> tuple[str, Group]:
    name = readable(name.strip().strip("/"))
    if name not in known:
        raise UserError(f"{where}: no group of tests is called '{name}'; {suggest(name, known)}")
    if not (match := _WORTH.fullmatch(worth)):
        raise UserError(
            f"{where}: the points of '{name}' must be a number such as 30 for all or nothing,"
            ' or "30:each" to share them among its tests'
        )
    return name, Group(float(match[1]), per_test=bool(match[2]))
