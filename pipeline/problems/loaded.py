"""A problem as loaded on the user's machine, with its limits, tests and submissions."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from pipeline.execution.machine import Machine
    from pipeline.model.expectations import Group, TimingRule
    from pipeline.model.notices import Notice
    from pipeline.model.verdict import Direction
    from pipeline.problems.definition import Definition
    from pipeline.problems.points.tree import PointGroup
    from pipeline.problems.testsets.case_files import CaseFile
    from pipeline.programs.source import Source
    from pipeline.programs.submission import Submission

ReadSolvers = Callable[[str], Sequence["Submission"]]
"""From a SOLVER argument to the submissions that it names."""


class FileToMake(Protocol):
    @property
    def path(self) -> Path: ...

    @property
    def maker(self) -> str:
        """The title of the program that makes it."""

    def content(self, machine: Machine) -> bytes:
        """Raises `JudgeError`. A test's input is made before its answer."""


@dataclass(frozen=True, slots=True)
class LoadedProblem:
    """Only `definition` travels to the workers."""

    name: str
    definition: Definition
    cpu_s: float | None
    """None if `timing` derives it."""
    memory_mib: float
    output_mib: float
    tests: tuple[CaseFile, ...] = ()
    groups: Mapping[str, Group] = field(default_factory=dict)
    submissions: tuple[Submission, ...] = ()
    """The solvers to run when the user names none."""
    bundled: Mapping[str, Path] = field(default_factory=dict)
    """The solvers that come with hardcase: "reference", "faulty/greedy" and so on."""
    read_solvers: Callable[[ReadSolvers, str], Sequence[Submission]] | None = None
    """Wraps the usual reading, where the problem has its own rules and claims for a submission."""
    timing: TimingRule | None = None
    notes: tuple[Notice, ...] = ()
    """What the user should hear once, such as a validator that cannot be run here."""
    score: Direction | None = None
    """Which way its scores are better, if it is scored and that is known."""
    assumes_pypy: bool = False
    """Its limits were set for Python on PyPy."""
    validates_as_samples: bool = False
    """Its validators get the samples' arguments, and so may allow less than the statement."""
    argument: str = ""
    """How a command in the same folder names it again."""
    identity: str = ""
    """The same for every name of one problem: a built-in name, or an absolute path."""
    points: PointGroup | None = None
    """Counts the points of `groups`. A loader leaves it to planning if they are independent."""
    made: Mapping[Path, FileToMake] = field(default_factory=dict)
    """The files of `tests` that must be made before they are read."""
    tests_suffice: bool = False
    """Its standard set is its tests alone, and its families are for hunts and `--cases`."""
    states_limits: bool = True
    """Otherwise its limits are defaults, and give way to those saved with its tests."""

    @property
    def reference(self) -> Source | None:
        """The program that the problem or its user names as a right solver."""
        program = self.definition.reference
        return program.source if program and self.definition.answers_pass else None
