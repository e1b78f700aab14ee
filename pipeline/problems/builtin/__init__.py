"""The three built-in problems. Importing this loads none of them, and not NumPy either."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import solvers
from pipeline.model.errors import UserError, suggest
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.testsets.testset import CaseFile
from pipeline.settings.request import ProblemOptions

if TYPE_CHECKING:
    from pipeline.execution.machine import Machine
    from pipeline.problems.interface import OpenProblem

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


# By name and switches. Stores hold these, so one changes only if its rules or recipes do.
_DIGESTS: dict[tuple[str, ...], str] = {
    ("color_tubes",): "787a5eadc87ecf5ef81b5ac6f23aa20bd236b11e13b5f56e2eada8e6e955517a",
    ("corrupted_order",): "5f99321e0dbb0a2c479e2dbc1485905d1f8da92ba70f701097fcd5b9d8bb4675",
    ("tanks",): "8a2487d2a89753b9867673a5c442f5d34a2ec233b1ac6fae1664da2454fbcba9",
    ("tanks", "allow_collisions"): (
        "0f06b1ae2afa3b932c8e093a5cda7e08e3ac87f100d60bbaf814af63e853b11c"
    ),
}


@dataclass(frozen=True, slots=True)
class Builtin:
    """The definition of a built-in problem."""

    name: str
    switches: tuple[str, ...] = ()

    @property
    def digest(self) -> str:
        return _DIGESTS[self.name, *self.switches]

    def open(self, machine: Machine | None = None) -> OpenProblem[Any]:
        from pipeline.problems.builtin.problem import TableProblem

        rules = import_module(f"{__name__}.{self.name}")
        return TableProblem(rules.LENIENT_RULES if self.switches else rules.RULES)


def load_builtin(name: str, options: ProblemOptions) -> LoadedProblem:
    """The problem's limits, samples and solvers. Of the options it reads only the switches."""
    if name not in NAMES:
        raise UserError(f"no built-in problem is called '{name}'; {suggest(name, NAMES)}")
    for switch in options.switches:
        if (name, switch) not in _DIGESTS:
            owner = next(key[0] for key in _DIGESTS if switch in key)
            raise UserError(f"{switch} is a setting of {owner}, not of {name}; remove it")
    samples = tuple(
        CaseFile(f"samples/{path.stem}", "samples", path, path.with_suffix(".ans"))
        for path in sorted((_HERE / "samples" / name).glob("*.in"))
    )
    return LoadedProblem(
        name,
        Builtin(name, options.switches),
        *_LIMITS[name],
        tests=samples,
        bundled=bundled(name),
        runs_programs=False,
        recipes=name,
    )


def bundled(name: str) -> dict[str, Path]:
    """The solvers that come with a problem, the reference first."""
    folder = Path(solvers.__file__).parent / name
    paths = [*sorted(folder.glob("*.*")), *sorted(folder.glob(f"{FAULTY}/*.*"))]
    named = {path.relative_to(folder).with_suffix("").as_posix(): path for path in paths}
    order = sorted(named, key=lambda key: key != REFERENCE)
    return {key: named[key] for key in order if not named[key].name.startswith("_")}
