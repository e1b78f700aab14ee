"""A Polygon package's tests: their files or commands, their groups and their points."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from xml.etree.ElementTree import Element

from pipeline.layouts.polygon.descriptor import Descriptor
from pipeline.model.errors import suggest
from pipeline.model.expectations import Group
from pipeline.problems.generators.program import SEED, GeneratorFamily
from pipeline.problems.points.aggregators import Minimum, Sum
from pipeline.problems.points.scored_tests import CheckerScoredTest
from pipeline.problems.points.tree import PointGroup
from pipeline.problems.program import ProblemProgram
from pipeline.problems.testsets.case_files import TOP_GROUP
from pipeline.problems.testsets.made_files import MadeFile
from pipeline.programs.source import NotAProgram

_NUMBER = re.compile(r"[0-9]{1,18}")
_WORD = re.compile(r'"([^"]*)"|(\S+)')
_FAMILIES_EACH = 6


@dataclass(frozen=True, slots=True)
class PolygonTest:
    name: str
    group: str
    points: float
    input: Path | MadeFile
    answer: Path | None
    generator: ProblemProgram | None
    """With this test's arguments, if it prints the test."""


def read_tests(package: Descriptor, testset: Element) -> Iterator[PolygonTest]:
    generators = _generators(package)
    well_formed = package.top.find("properties/property[@name='tests-wellformed'][@value='true']")
    for number, test in enumerate(testset.iterfind("tests/test"), 1):
        path = _numbered(package, testset, "input-path-pattern", number, "tests/%02d")
        answer = _numbered(package, testset, "answer-path-pattern", number, "tests/%02d.a")
        words = [quoted or plain for quoted, plain in _WORD.findall(test.get("cmd", ""))]
        generator = generators.get(words[0].removesuffix(".exe")) if words else None
        generator = generator and replace(generator, args=tuple(words[1:]))
        data: Path | MadeFile = path
        written = test.get("from-file", "")
        if not path.is_file():
            if not generator:
                cause = f"has no generator '{words[0]}' that can run here" if words else "lacks it"
                raise package.error(
                    test, f"test {number} is not in {path}, and the package {cause}"
                )
            data = MadeFile(path.name, generator, None, written, well_formed is not None)
        yield PolygonTest(
            f"{number:02}",
            test.get("group") or TOP_GROUP,
            package.number(test, "points"),
            data,
            answer if answer.is_file() and data is path else None,
            None if written else generator,
        )


def read_points(
    package: Descriptor, testset: Element, tests: Sequence[PolygonTest], as_percent: bool
) -> tuple[dict[str, Group], PointGroup | None]:
    """What each group is worth, and how that is earned. Neither, if no test has points."""
    stated = {group.get("name", ""): group for group in testset.iterfind("groups/group")}
    members: dict[str, list[PolygonTest]] = {name: [] for name in stated}
    for test in tests:
        members.setdefault(test.group, []).append(test)
    worths, groups = {}, []
    for name, own in members.items():
        needs = frozenset(t.name for n in _needed(package, stated, name) for t in members[n])
        if not own:
            continue
        points = sum(test.points for test in own)
        complete = name in stated and stated[name].get("points-policy") == "complete-group"
        if complete:
            points = points or package.number(stated[name], "points")
        scored = [
            CheckerScoredTest(test.name, points if complete else test.points, as_percent)
            for test in own
        ]
        worths[name] = Group(points, per_test=not complete)
        groups.append(PointGroup(Minimum() if complete else Sum(), scored, name, needs))
    if not any(worth.points for worth in worths.values()):
        return {}, None
    return worths, PointGroup(Sum(), groups)


def families_of(tests: Sequence[PolygonTest]) -> tuple[GeneratorFamily, ...]:
    """A family for each command. Of those that differ only in numbers, the smallest is taken.

    testlib seeds itself from all the arguments, so one more at the end gives a new input.
    """
    programs = [t.generator for t in tests if t.generator and not _ends_in_option(t.generator)]
    programs.sort(key=lambda each: sum(map(int, _NUMBER.findall(" ".join(each.args)))))
    kinds: dict[str, dict[str, ProblemProgram]] = {}
    for program in programs:
        stem = PurePosixPath(program.source.entry).stem
        kinds.setdefault(stem, {}).setdefault(_NUMBER.sub("0", " ".join(program.args)), program)
    return tuple(
        GeneratorFamily(
            f"{stem}-{place}" if place > 1 else stem,
            replace(program, args=(*program.args, SEED)),
            lenient=True,
        )
        for stem, commands in kinds.items()
        for place, program in enumerate([*commands.values()][:_FAMILIES_EACH], 1)
    )


def _ends_in_option(program: ProblemProgram) -> bool:
    """The seed would be read as the option's value."""
    return bool(program.args and re.fullmatch(r"--?[a-zA-Z][^=]*", program.args[-1]))


def _generators(package: Descriptor) -> dict[str, ProblemProgram]:
    found = {}
    for executable in package.top.iterfind("files/executables/executable[source]"):
        try:
            stem = PurePosixPath(package.source(package.child(executable, "source")).entry).stem
        except NotAProgram:
            continue
        found[stem] = package.program("generator", executable)
    return found


def _numbered(package: Descriptor, testset: Element, tag: str, number: int, default: str) -> Path:
    pattern = (testset.findtext(tag) or default).strip()
    if not re.fullmatch(r"[^%]*%0?[0-9]?d[^%]*", pattern):
        raise package.error(package.child(testset, tag), f"expected a pattern such as {default}")
    return package.path(testset, pattern % number)


def _needed(package: Descriptor, stated: Mapping[str, Element], name: str) -> set[str]:
    """The groups that it depends on, directly or through others."""
    found: set[str] = set()
    waiting = [name] if name in stated else []
    while waiting:
        for dependency in stated[waiting.pop()].iterfind("dependencies/dependency"):
            if (other := dependency.get("group", "")) not in stated:
                cause = f"there is no group '{other}'; {suggest(other, stated)}"
                raise package.error(dependency, cause)
            if other not in found:
                found.add(other)
                waiting.append(other)
    return found
