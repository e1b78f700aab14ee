"""What the user asked for. A run stores it, and `resume` and `replay` resolve it again."""

from __future__ import annotations

import json
import os
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal

from pipeline.settings.policy import POLICIES, Policy

FORMAT_FILE = "format.txt"
PROGRAM_OPTIONS = ("gen", "ref", "checker", "validator", "interactor")
DEFAULT_OUT = Path("hardcase-out")
UNTIL_THE_DEADLINE = 10**9
"""As `Selection.cases`: as many as there is time for."""


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4)) >> 1


@dataclass(frozen=True, slots=True)
class Flags:
    """Settings from the command line. None leaves one to the configuration."""

    config: str | None = None
    jobs: int | None = None
    sandbox: Literal["auto", "on", "off"] | None = None
    scheduler: str | None = None
    cflags: str | None = None
    time_limit_s: float | None = None
    memory_limit_mib: float | None = None
    output_limit_mib: float | None = None
    time_multiplier: float | None = None


@dataclass(frozen=True, slots=True)
class ProblemOptions:
    """How the user wants a problem set up, from flags or from its table in the configuration."""

    gen: str | tuple[str, ...] | None = None
    """Each a path, perhaps with arguments such as `{seed}` and `{size}`, quoted as in a shell."""
    format: str | None = None
    ref: str | None = None
    checker: str | None = None
    validator: str | None = None
    convention: Literal["auto", "testlib", "icpc", "answer-first"] = "auto"
    float_tolerance: float | None = None
    ignore_case: bool = False
    compare: Literal["tokens", "lines", "exact"] | None = None
    io_files: str | None = None
    """IN,OUT: the files that stand in for a solver's streams."""
    switches: tuple[str, ...] = ()
    """The optional rules that are turned on, such as Tanks' "allow_collisions"."""
    max_size: int | None = None
    """The largest `{size}` that a generator is asked for."""
    score: Literal["max", "min"] | None = None

    interactor: str | None = None
    passes: int | None = None

    @property
    def generators(self) -> tuple[str, ...]:
        return (self.gen,) if isinstance(self.gen, str) else self.gen or ()

    @property
    def judging_flags(self) -> list[str]:
        """Those that are set, of the flags that say how an output is judged."""
        given = {
            "--ignore-case": self.ignore_case,
            "--float-tolerance": self.float_tolerance is not None,
            "--compare": self.compare,
            "--convention": self.convention != "auto",
        }
        return [flag for flag, value in given.items() if value]

    @property
    def names_programs(self) -> bool:
        return any(getattr(self, role) for role in PROGRAM_OPTIONS) or bool(self.passes)


@dataclass(frozen=True, slots=True)
class Selection:
    """Which cases to run: a fixed plan of all the parts that are set, and then perhaps a hunt."""

    tests: str | None = None
    points: tuple[str, ...] = ()
    standard: bool = False
    own_tests: bool = False
    """The problem's tests come on top of `cases`, as in a suite."""
    cases: int | None = None
    exhaustive: bool = False
    input: str | None = None
    families: tuple[str, ...] = ()
    sizes: tuple[int, int] | None = None
    repeat: int = 1
    deadline_s: float | None = None
    """Cuts the fixed plan short."""
    hunt_s: float | None = None
    """The fixed plan and the hunt together take this long."""

    @property
    def is_fixed(self) -> bool:
        """Whether it names cases for a fixed plan."""
        named = self.tests is not None or self.input is not None
        return named or self.standard or self.exhaustive or self.cases is not None


@dataclass(frozen=True, slots=True)
class Request:
    command: str
    command_line: str
    folder: str
    """The working folder, to which all its paths are relative."""
    selection: Selection
    problems: tuple[str, ...] = ()
    solvers: tuple[str, ...] = ()
    suite: str = ""
    flags: Flags = Flags()
    options: ProblemOptions = ProblemOptions()
    seed: int = 0
    hunt_seed: int = 0
    keep_going: bool = True
    drafts: bool = False
    """A problem with a validator and no format gets a drafted one."""
    shrink_s: float | None = None
    name_pattern: str | None = None
    show_inputs: tuple[str, ...] = ()
    """The groups whose cases a student's page may show. Empty for the samples."""
    threshold: float | None = None
    gate: tuple[str, ...] = ()
    fail_on: Literal["any", "new"] = "any"
    stop_early: bool = False
    """A solver leaves each group at the first failure."""
    params: tuple[str, ...] = ()
    """Each reads NAME=V1,V2."""
    keep_outputs: bool = False
    in_rounds: bool = False
    """The plan is left as soon as the results so far say enough."""
    sanitize: Literal["auto", "off"] = "auto"

    @property
    def policy(self) -> Policy:
        return POLICIES[self.command]

    @property
    def runs_whole_plan(self) -> bool:
        """Neither a failure nor the clock cuts the fixed plan short."""
        return self.keep_going and not self.selection.deadline_s

    def under(self, flags: Flags) -> Request:
        """With the `flags` that are set laid over its own."""
        given = {name: value for name, value in asdict(flags).items() if value is not None}
        if flags.config:
            given["config"] = str(Path(flags.config).absolute())
        return replace(self, flags=replace(self.flags, **given))

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Request:
        """A field that an earlier version did not store gets its default."""
        fields = json.loads(text, object_hook=_with_tuples)
        for name, kind in (("selection", Selection), ("flags", Flags), ("options", ProblemOptions)):
            fields[name] = kind(**fields[name])
        return cls(**fields)


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(each) if isinstance(each, list) else each for key, each in fields.items()}
