"""The three built-in problems. Importing this loads none of them, and not NumPy either."""

from __future__ import annotations

from dataclasses import dataclass
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import generators
from pipeline.errors import UserError, suggest
from pipeline.problems.kit import CaseFile, Kit, Options

if TYPE_CHECKING:
    from pipeline.execution.machine import Machine
    from pipeline.problems.interface import Problem

_HERE = Path(__file__).parent

# CPU seconds, memory in MiB and output in MiB. The longest right answers take 0.2, 31 and 1.4 MB.
_LIMITS = {
    "color_tubes": (1.0, 1024.0, 16.0),
    "corrupted_order": (2.0, 2048.0, 128.0),
    "tanks": (1.0, 256.0, 32.0),
}
NAMES = tuple(_LIMITS)


@dataclass(frozen=True, slots=True)
class Builtin:
    """The definition of a built-in problem."""

    name: str
    allow_collisions: bool = False

    @property
    def digest(self) -> str:
        """Covers the generators too: a recipe means nothing once its family has changed."""
        makers = Path(generators.__file__).parent
        digest = sha256(repr(self).encode())
        for folder in (_HERE, makers, makers / self.name):
            for source in sorted(folder.glob("*.py")):
                digest.update(source.read_bytes())
        return digest.hexdigest()

    def open(self, machine: Machine | None = None) -> Problem[Any]:
        from pipeline.problems.builtin.problem import TableProblem

        rules = import_module(f"{__name__}.{self.name}")
        return TableProblem(rules.LENIENT_RULES if self.allow_collisions else rules.RULES)


def load_builtin(name: str, options: Options) -> Kit:
    """The problem's limits and samples. Of the options it reads only `allow_collisions`."""
    if name not in NAMES:
        raise UserError(f"no built-in problem is called '{name}'; {suggest(name, NAMES)}")
    if options.allow_collisions and name != "tanks":
        raise UserError(f"allow_collisions is a setting of tanks, not of {name}; remove it")
    samples = tuple(
        CaseFile(f"samples/{path.stem}", "samples", path, path.with_suffix(".ans"))
        for path in sorted((_HERE / "samples" / name).glob("*.in"))
    )
    return Kit(name, Builtin(name, options.allow_collisions), *_LIMITS[name], tests=samples)
