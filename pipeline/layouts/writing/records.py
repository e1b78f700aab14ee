"""A test set, as it is handed over to be written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from pipeline.model.facts import Limits
from pipeline.model.verdict import Verdict
from pipeline.programs.source import Source

Files = dict[str, bytes | PurePosixPath]
"""By its path: the content of each file, or the path of the file to which it links."""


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
    """Those that are meant to fail."""
    limits: Limits
    """Those under which the results were measured."""


class Written(NamedTuple):
    inputs: Mapping[str, PurePosixPath]
    """Where each test's input lies within the folder, by the test's name."""
    cpu_s: float
    """The time limit: a package's is chosen to separate the solutions."""
