"""What a problem brings along on the user's machine: limits, tests and submissions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pipeline.problems.interface import Definition
from pipeline.verdict import Verdict

if TYPE_CHECKING:
    from pipeline.execution.source import Source


@dataclass(frozen=True, slots=True)
class Options:
    """How the user wants a problem set up, from flags or from its table in the configuration."""

    gen: str | None = None
    """A path, perhaps followed by arguments with `{seed}` and `{size}`, quoted as in a shell."""
    ref: str | None = None
    checker: str | None = None
    validator: str | None = None
    convention: Literal["auto", "testlib", "icpc"] = "auto"
    float_tolerance: float | None = None
    ignore_case: bool = False
    allow_collisions: bool = False
    max_size: int | None = None
    """The largest `{size}` that a generator is asked for."""


@dataclass(frozen=True, slots=True)
class CaseFile:
    """A test on disk. Its name is its path below the tests' folder, without the suffix."""

    name: str
    group: str
    input: Path
    answer: Path | None = None


@dataclass(frozen=True, slots=True)
class Group:
    """What a group of tests is worth: all or nothing, or an equal share for each test."""

    points: float
    per_test: bool = False


@dataclass(frozen=True, slots=True)
class Expectation:
    """One rule that a solver's verdicts must meet, on the named cases or on all."""

    permitted: frozenset[Verdict]
    required: frozenset[Verdict] = frozenset()
    """At least one case must get one of these, unless there are none."""
    cases: frozenset[str] | None = None
    message: str = ""
    """Must be part of the checker's message on at least one case."""
    bounds_time: Literal["lower", "upper"] | None = None
    """Whether the slowest of these cases bounds the time limit from below or from above."""


@dataclass(frozen=True, slots=True)
class Submission:
    """A solver as it was found. Without a source, `unreadable` or `unsupported` says why."""

    name: str
    source: Source | None
    expectations: tuple[Expectation, ...] = ()
    """Empty if nothing was declared, which means that every case must be accepted."""
    points: tuple[float, float] | None = None
    """The range in which its points must lie."""
    student: str = ""
    unreadable: str = ""
    """A fault of the submission, such as a folder with no program in it: `CE`."""
    unsupported: str = ""
    """A gap of ours, such as a language that is not configured: "not run"."""


@dataclass(frozen=True, slots=True)
class TimingRule:
    """How a package derives its time limit from its submissions."""

    accepted_factor: float
    """The limit is at least the slowest time that must pass, times this."""
    too_slow_factor: float
    """The limit, times this, is at most the fastest time that must fail."""
    resolution_s: float


@dataclass(frozen=True, slots=True)
class Kit:
    """A problem as loaded. Only `definition` travels to the workers."""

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
    reference: Source | None = None
    timing: TimingRule | None = None
    notes: tuple[str, ...] = ()
    """What the user should hear once, such as a validator that cannot be run here."""
