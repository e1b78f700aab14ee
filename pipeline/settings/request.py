"""What the user asked for. A run stores it, and `resume` and `replay` resolve it again.

Every option is declared here, once: `schema.py` says how.
"""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pipeline.settings.policy import POLICIES, Policy
from pipeline.settings.schema import Option, Syntax, declarations, overlay
from pipeline.settings.units import (
    Budget,
    Commands,
    Count,
    Duration,
    FileNames,
    Positive,
    Share,
    Sizes,
)

FORMAT_FILE = "format.txt"
DEFAULT_OUT = Path("hardcase-out")
UNTIL_THE_DEADLINE = 10**9
"""As `Selection.cases`: as many as there is time for."""

SandboxMode = Literal["auto", "on", "off"]
SanitizeMode = Literal["auto", "off"]
FailOn = Literal["any", "new"]
MeasureName = Literal["moves", "score", "cpu", "memory"]


@dataclass(frozen=True)
class LimitOptions:
    """Flags, keys of config.toml, and keys of a problem's table. None keeps the problem's own."""

    time_limit_s: Annotated[
        Duration | None, Option("CPU time for one case, as 2s or 500ms.", name="time_limit")
    ] = None
    memory_limit_mib: Annotated[
        Positive | None, Option("Peak resident memory.", "MIB", name="memory_limit")
    ] = None
    output_limit_mib: Annotated[
        Positive | None, Option("Size of the output.", "MIB", name="output_limit")
    ] = None


@dataclass(frozen=True)
class Settings(LimitOptions):
    """Flags of every command that makes a run, and top-level keys of config.toml."""

    time_multiplier: Annotated[
        Positive | None, Option("Stretches time limits for a slow machine.")
    ] = None
    cflags: Annotated[str | None, Option("Added to C and C++ builds.", "FLAGS", path="flags")] = (
        None
    )
    sandbox: Annotated[SandboxMode | None, Option("Confine solvers with bubblewrap.")] = None
    jobs: Annotated[
        Count | None, Option("Worker processes.  [default: all cores]", short_flag="-j")
    ] = None
    scheduler: Annotated[str | None, Option("Run on this Dask cluster.", "ADDRESS")] = None


@dataclass(frozen=True)
class Flags(Settings):
    """The settings from the command line. None leaves one to the configuration."""

    config: Annotated[str | None, Option("The configuration.  [default: config.toml]", "FILE")] = (
        None
    )


def _program(help: str) -> Option:
    return Option(help, "FILE", path="command")


def _parse_collisions(allowed: object) -> tuple[str, ...]:
    if not isinstance(allowed, bool):
        raise ValueError("this must be true or false")
    return ("allow_collisions",) if allowed else ()


@dataclass(frozen=True)
class ProblemOptions:
    """How the user wants a problem set up: flags, and keys of its table in config.toml."""

    gen: Annotated[
        Commands,
        Option("A generator, perhaps with {seed} and {size}; may be repeated.", path="command"),
    ] = ()
    format: Annotated[
        str | None, Option("What a valid input is.  [default: format.txt]", "FILE", path="file")
    ] = None
    subtask: Annotated[str | None, Option("Keep the cases to a subtask of the format.", "NAME")] = (
        None
    )
    ref: Annotated[str | None, _program("The solver that gives the right answers.")] = None
    checker: Annotated[str | None, _program("The program that judges an output.")] = None
    validator: Annotated[str | None, _program("The program that judges an input.")] = None
    interactor: Annotated[str | None, _program("The program that a solver talks with.")] = None
    passes: Annotated[Count | None, Option("The most runs on one case.")] = None
    convention: Annotated[
        Literal["auto", "testlib", "icpc", "answer-first"],
        Option("How the checker and the interactor are called."),
    ] = "auto"
    float_tolerance: Annotated[
        Positive | None, Option("For numbers in a token comparison.", "EPS")
    ] = None
    ignore_case: Annotated[bool, Option("In a token comparison.")] = False
    compare: Annotated[
        Literal["tokens", "lines", "exact", "any-order"] | None,
        Option("Whether spaces, line breaks and order count.  [default: tokens]"),
    ] = None
    io_files: Annotated[
        FileNames | None,
        Option("The files that solvers read and write, in place of stdin and stdout."),
    ] = None
    score: Annotated[
        Literal["max", "min"] | None, Option("The problem is scored, and this way is better.")
    ] = None
    max_size: Annotated[Count | None, Option()] = None
    """The largest `{size}` that a generator is asked for."""
    switches: Annotated[
        tuple[str, ...], Syntax(_parse_collisions, ""), Option(name="allow_collisions")
    ] = ()
    """The optional rules that are turned on. Only Tanks has one."""

    @property
    def names_programs(self) -> bool:
        return bool(self.passes) or any(
            getattr(self, name)
            for name, declared in declarations(ProblemOptions).items()
            if declared.option.path == "command"
        )


@dataclass(frozen=True, slots=True)
class Selection:
    """Which cases to run: a fixed plan of all the parts that are set, and then perhaps a hunt."""

    tests: Annotated[
        str | None, Option("Run the *.in files in this folder, at any depth.", "DIR")
    ] = None
    points: Annotated[
        tuple[str, ...], Option("What a subfolder of the tests is worth.", "GROUP=N")
    ] = ()
    standard: bool = False
    own_tests: bool = False
    """The problem's tests come on top of `cases`, as in a suite."""
    cases: Annotated[Count | None, Option("A fixed plan of this many drawn cases.")] = None
    exhaustive: Annotated[bool, Option("Run every case of a tiny size.")] = False
    input: Annotated[str | None, Option("Shrink this failing input.", "FILE")] = None
    families: Annotated[
        tuple[str, ...], Option("Draw only from this; may be repeated.", "NAME", name="family")
    ] = ()
    sizes: Annotated[Sizes | None, Option("Draw only these sizes.", name="size")] = None
    repeat: Annotated[Count, Option("Run each case N times, for randomised solvers.")] = 1
    deadline_s: Annotated[Duration | None, Option("Draw cases for this long.", name="time")] = None
    """Cuts the fixed plan short."""
    hunt_s: float | None = None
    """The fixed plan and the hunt together take this long."""

    @property
    def is_fixed(self) -> bool:
        """Whether it names cases for a fixed plan."""
        named = self.tests is not None or self.input is not None
        return named or self.standard or self.exhaustive or self.cases is not None

    def as_fixed(self) -> "Selection":
        """If it names no cases: as many as its deadline allows, or else the standard set."""
        if self.is_fixed:
            return self
        if self.deadline_s:
            return replace(self, cases=UNTIL_THE_DEADLINE)
        return replace(self, standard=True)


@dataclass(frozen=True)
class GradeOptions:
    name_pattern: Annotated[
        str | None, Option("Finds students' names, as '{name}_*'.", "PATTERN")
    ] = None
    show_inputs: Annotated[
        tuple[str, ...],
        Option(
            "Students may see these cases; or 'all' or 'none'.  [default: the samples]", "GROUP"
        ),
    ] = ()
    params: Annotated[
        tuple[str, ...],
        Option(
            "A version for each value, in its environment; may be repeated.",
            "NAME=V1,V2",
            name="param",
        ),
    ] = ()
    keep_outputs: Annotated[bool, Option("Keep every input and output, and its visualisation.")] = (
        False
    )
    stop_early: Annotated[bool, Option("Leave a group of tests at its first failure.")] = False
    fail_on: Annotated[FailOn, Option("'new' lets known failures pass.")] = "any"


@dataclass(frozen=True)
class CompareOptions:
    in_rounds: Annotated[
        bool, Option("Stop once each gated measure is settled.", name="until_sure")
    ] = False
    """The plan is left as soon as the results so far say enough."""
    threshold: Annotated[Share | None, Option("The least change that counts, as 5%.")] = None
    gate: Annotated[
        tuple[MeasureName, ...],
        Option("Let only this measure fail the comparison; may be repeated."),
    ] = ()


@dataclass(frozen=True, kw_only=True)
class Request(GradeOptions, CompareOptions):
    command: str
    command_line: str
    folder: str
    """The working folder, to which all its paths are relative."""
    selection: Selection
    problems: tuple[str, ...] = ()
    solvers: tuple[str, ...] = ()
    suite: str = ""
    only: Annotated[
        tuple[str, ...],
        Option("Only this problem of the suite; may be repeated.", "NAME", "problem"),
    ] = ()
    base: str = ""
    """The git revision with which a suite is compared, as the user wrote it."""
    base_commit: str = ""
    flags: Flags = Flags()
    options: ProblemOptions = ProblemOptions()
    seed: int = 0
    hunt_seed: int = 0
    keep_going: Annotated[bool, Option("Go on after a failure.")] = True
    shrink_s: Annotated[
        Budget | None,
        Option("For each failure; 0 turns shrinking off.  [default: 20s]", name="shrink_time"),
    ] = None
    sanitize: Annotated[SanitizeMode, Option("Hunt under the sanitizers too, in C and C++.")] = (
        "auto"
    )

    @property
    def policy(self) -> Policy:
        return POLICIES[self.command]

    @property
    def runs_a_part(self) -> bool:
        """Whether some of the problem's tests may be left out."""
        return bool(self.selection.families or self.options.subtask)

    @property
    def drafts(self) -> bool:
        """Whether a problem with a validator and no format gets a drafted one, to draw from."""
        selection = self.selection
        draws = selection.hunt_s or selection.cases or selection.exhaustive
        return self.policy.drafts and bool(draws)

    @property
    def runs_whole_plan(self) -> bool:
        """Neither a failure nor the clock cuts the fixed plan short."""
        return self.keep_going and not self.selection.deadline_s

    def under(self, flags: Flags) -> "Request":
        """With the `flags` that are set laid over its own."""
        if flags.config:
            flags = replace(flags, config=str(Path(flags.config).absolute()))
        return replace(self, flags=overlay(self.flags, flags))

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "Request":
        """A field that an earlier version did not store gets its default."""
        fields = json.loads(text, object_hook=_with_tuples)
        for name, kind in (("selection", Selection), ("flags", Flags), ("options", ProblemOptions)):
            fields[name] = kind(**fields[name])
        return cls(**fields)


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(each) if isinstance(each, list) else each for key, each in fields.items()}
