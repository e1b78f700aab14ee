"""The three built-in problems. Importing this loads none of them, and not NumPy either."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import solvers
from pipeline.model.errors import UserError, suggest
from pipeline.model.identity import digest_of
from pipeline.problems.definition import Definition
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.testsets.case_files import CaseFile
from pipeline.settings.request import ProblemOptions

if TYPE_CHECKING:
    from pipeline.execution.machine import Machine
    from pipeline.problems.problem import Problem

REFERENCE = "reference"
FAULTY = "faulty"
_HERE = Path(__file__).parent

# CPU seconds, memory in MiB and output in MiB. The longest right answers take 0.2, 31 and 1.4 MB.
_LIMITS = {
    "color_tubes": (1.0, 1024.0, 16.0),
    "corrupted_order": (2.0, 2048.0, 128.0),
    "tanks": (1.0, 256.0, 32.0),
}
NAMES = tuple(_LIMITS)

_SWITCHES = {"allow_collisions": "tanks"}
"""The optional rules, each with the problem that has it."""
_RULES_VERSION = 1
"""Rises if a verdict on a built-in problem changes. A recipe's input never does."""


@dataclass(frozen=True, slots=True)
class Builtin:
    name: str
    switches: tuple[str, ...] = ()
    runs_programs = False

    @property
    def digest(self) -> str:
        return digest_of("built-in", name=self.name, switches=self.switches, rules=_RULES_VERSION)

    @property
    def recipes(self) -> str:
        return self.name

    def open(self, machine: Machine) -> Problem:
        from pipeline.problems.builtin.parts import table_problem

        rules = import_module(f"{__name__}.{self.name}")
        return table_problem(rules.LENIENT_RULES if self.switches else rules.RULES)


def load_builtin(name: str, options: ProblemOptions) -> LoadedProblem:
    """The problem's limits, samples and solvers. Of the options it reads only the switches."""
    if name not in NAMES:
        raise UserError(f"no built-in problem is called '{name}'; {suggest(name, NAMES)}")
    for switch in options.switches:
        if (owner := _SWITCHES[switch]) != name:
            raise UserError(f"{switch} is a setting of {owner}, not of {name}; remove it")
    samples = tuple(
        CaseFile(f"samples/{path.stem}", "samples", path, path.with_suffix(".ans"))
        for path in sorted((_HERE / "samples" / name).glob("*.in"))
    )
    return LoadedProblem(
        name,
        Definition(Builtin(name, options.switches)),
        *_LIMITS[name],
        tests=samples,
        bundled=bundled(name),
    )


def bundled(name: str) -> dict[str, Path]:
    """The solvers that come with a problem, the reference first."""
    folder = Path(solvers.__file__).parent / name
    paths = [*sorted(folder.glob("*.*")), *sorted(folder.glob(f"{FAULTY}/*.*"))]
    named = {path.relative_to(folder).with_suffix("").as_posix(): path for path in paths}
    order = sorted(named, key=lambda key: key != REFERENCE)
    return {key: named[key] for key in order if not named[key].name.startswith("_")}
