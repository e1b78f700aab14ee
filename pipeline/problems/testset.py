"""A folder of tests: `*.in` files with their answers, in groups that may be worth points."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from pipeline.files.names import is_hidden, natural_key, readable
from pipeline.files.text import read_text
from pipeline.model.errors import UserError, suggest
from pipeline.model.expectations import Group
from pipeline.settings.config import line_of

TOP_GROUP = "tests"
POINTS_FILE = "points.toml"

_WORTH = re.compile(r"\s*([0-9]{1,9}(?:\.[0-9]+)?)\s*(:\s*each\s*)?")


@dataclass(frozen=True, slots=True)
class CaseFile:
    """A test on disk. Its name is its path below the tests' folder, without the suffix."""

    name: str
    group: str
    input: Path
    answer: Path | None = None


@dataclass(frozen=True, slots=True)
class TestSet:
    """`groups` holds only the groups that were given points."""

    __test__ = False

    tests: tuple[CaseFile, ...]
    groups: Mapping[str, Group]


def find_tests(folder: Path, points: Sequence[str] = ()) -> TestSet:
    """The tests below a folder, or the one that a file is. `points` are `GROUP=30[:each]` flags."""
    try:
        if not folder.exists():
            raise UserError(f"{folder}: there is no such folder of tests")
        tests = list(_tests_below(folder)) if folder.is_dir() else [_single_test(folder)]
    except OSError as error:
        raise UserError(f"{error.filename}: cannot read it: {error.strerror}") from None
    tests.sort(key=lambda test: natural_key(test.name))

    known = {name for test in tests for name in _enclosing(test.group)}
    flagged = dict(_points_from_flag(flag, known) for flag in points)
    filed = _points_from_file(folder / POINTS_FILE, known) if tests else {}
    groups = {name: filed[name] for name in filed if not flagged.keys() & _enclosing(name)}
    groups |= flagged

    tests = [replace(test, group=_scoring_group(test.group, groups)) for test in tests]
    used = dict.fromkeys(test.group for test in tests)
    if idle := sorted(groups.keys() - used.keys()):
        raise UserError(
            f"{folder}: no test is left to earn the points of '{idle[0]}', since every folder in"
            " it has points of its own; give points to it or to them"
        )
    return TestSet(tuple(tests), {name: groups[name] for name in used if name in groups})


def _tests_below(folder: Path, prefix: str = "", above: Sequence[Path] = ()) -> Iterator[CaseFile]:
    above = [*above, folder.resolve()]
    children = sorted(path for path in folder.iterdir() if not is_hidden(path.name))
    answers = _answers(children)
    taken: set[str] = set()
    for path in children:
        if path.is_dir():
            target = path.resolve()
            if not any(place.is_relative_to(target) for place in above):
                yield from _tests_below(path, f"{prefix}{readable(path.name)}/", above)
        # A broken link stays a test, so that it is reported and not quietly left out.
        elif path.suffix.lower() == ".in" and (path.is_file() or not path.exists()):
            name = readable(path.stem)
            while name in taken:
                name += path.suffix
            taken.add(name)
            yield CaseFile(prefix + name, prefix[:-1] or TOP_GROUP, path, answers.get(path.stem))


def _single_test(path: Path) -> CaseFile:
    others = (path.with_suffix(suffix) for suffix in (".ans", ".ANS", ".out", ".OUT"))
    beside = [other for other in others if other != path and other.exists()]
    return CaseFile(readable(path.stem), TOP_GROUP, path, _answers(beside).get(path.stem))


def _answers(paths: Sequence[Path]) -> dict[str, Path]:
    """By stem. `.ans` wins, since `.out` may be what some solver last printed."""
    return {
        path.stem: path
        for suffix in (".out", ".ans")
        for path in paths
        if path.suffix.lower() == suffix and not path.is_dir()
    }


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
        table = tomllib.loads(text)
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
