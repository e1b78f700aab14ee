"""Writes a test set into a folder: as pairs of files, or as a whole ICPC package.

A destination owns a few entries of its folder, such as `secret/`, and replaces those as one. It
refuses to if a file of the user's lies in them, and leaves every other entry alone.
"""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple

from pipeline.model.errors import UserError
from pipeline.model.facts import Limits
from pipeline.model.verdict import Verdict
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.problem import Problem
from pipeline.problems.testsets.testset import POINTS_FILE
from pipeline.programs.source import Source
from pipeline.store.written import WrittenFiles

Form = Literal["tests", "icpc"]

SAMPLE, SECRET = "sample", "secret"


@dataclass(frozen=True, slots=True)
class Test:
    __test__ = False

    name: str
    """Unique in its set, such as "03-max-tree". A judge runs tests in the order of their names."""
    input: bytes
    answer: bytes | None
    """None where the problem needs none, as an interactive one may not."""
    sample: bool = False
    subtasks: tuple[str, ...] = ()
    """Those in which it counts. Its files lie in the first, and the others link to them."""
    why: str = ""


class Result(NamedTuple):
    verdict: Verdict
    cpu_s: float
    """Of a run that was stopped, the time until then."""


@dataclass(frozen=True, slots=True)
class Solution:
    name: str
    source: Source
    results: Mapping[str, Result]
    """By the name of the test. A package promises nothing about a test that is missing here."""


@dataclass(frozen=True, slots=True)
class TestSet:
    __test__ = False

    tests: Sequence[Test]
    model: Solution
    others: Sequence[Solution]
    """Right or wrong, as their results say."""
    limits: Limits
    """Those under which the results were measured."""


class Written(NamedTuple):
    inputs: Mapping[str, PurePosixPath]
    """Where each test's input lies within the folder, by the test's name."""
    cpu_s: float
    """The time limit: a package's is chosen to separate the solutions."""


@dataclass(frozen=True, slots=True)
class Destination:
    """`problem` is `loaded`, and stays open until the set is written."""

    folder: Path
    form: Form
    loaded: LoadedProblem
    problem: Problem
    files: WrittenFiles

    def check(self) -> None:
        """Raises `UserError` now if `write` would refuse any set. Leaves the folder as it is."""
        with self._explaining():
            above = next(filter(os.path.lexists, (self.folder, *self.folder.absolute().parents)))
            if not above.is_dir():
                raise UserError(f"{above} is no folder; choose another with --to")
            if not os.access(above, os.W_OK | os.X_OK):
                raise UserError(f"{above}: cannot write there; choose another folder with --to")
            if taken := self.files.first_of_the_users(self.folder / name for name in self._owned):
                raise FileExistsError(0, "", taken)

    def write(self, tests: TestSet) -> Written:
        """Replaces what an earlier call wrote there. If it fails, the folder stays as it was."""
        if self.form == "icpc":
            raise UserError("--as icpc is not ready")
        with self._explaining(), self.files.replacing(self.folder, self._owned) as new:
            inputs = {}
            for test in tests.tests:
                groups = [f"{SECRET}/{plain_name(each)}" for each in test.subtasks] or [SECRET]
                first, *others = [SAMPLE] if test.sample else groups
                for suffix, data in (".ans", test.answer), (".in", test.input):
                    path = inputs[test.name] = PurePosixPath(first, plain_name(test.name) + suffix)
                    if data is not None:
                        (new / first).mkdir(parents=True, exist_ok=True)
                        (new / path).write_bytes(data)
                        for other in others:
                            (new / other).mkdir(parents=True, exist_ok=True)
                            (new / other / path.name).symlink_to(os.path.relpath(path, other))
            groups = [f"{SECRET}/{plain_name(each.name)}" for each in self.problem.subtasks]
            worths = zip(groups, self.problem.subtasks, strict=True)
            if lines := [f'"{at}" = {it.points:g}\n' for at, it in worths if (new / at).exists()]:
                (new / POINTS_FILE).write_text("".join(lines))
        return Written(inputs, tests.limits.cpu_s)

    @property
    def _owned(self) -> tuple[str, ...]:
        return SAMPLE, SECRET, POINTS_FILE

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except FileExistsError as error:
            raise UserError(
                f"{error.filename} is not as hardcase wrote it, and would be lost; move it, or"
                " choose another folder with --to"
            ) from None
        except OSError as error:
            raise UserError(f"{self.folder}: cannot write there: {error.strerror}") from None


def plain_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]+", "-", name).strip("-") or "_"
