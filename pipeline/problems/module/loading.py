"""From a module's file to a definition, and from a definition to an open problem."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.authoring.problem import Parts, Problem, parts_of
from pipeline.errors import JudgeError, UserError
from pipeline.execution.source import Source, read_source
from pipeline.filenames import readable
from pipeline.problems.kit import Kit, Options
from pipeline.problems.module.adapter import ModuleProblem
from pipeline.problems.module.guard import Guard
from pipeline.problems.module.imports import Namespace
from pipeline.problems.testset import TestSet, find_tests

if TYPE_CHECKING:
    from pipeline.execution.languages import Language
    from pipeline.execution.machine import Machine

IMPORT_LIMIT_S = 120.0


@dataclass(frozen=True, slots=True)
class ModuleDefinition:
    """A module and the local files that it imports, as content."""

    source: Source

    @property
    def digest(self) -> str:
        return self.source.digest

    def open(self, machine: Machine) -> ModuleProblem:
        return ModuleProblem(*_run(self.source))


def load_module(path: Path, options: Options, languages: Mapping[str, Language]) -> Kit:
    """Runs the module once, here, so that its mistakes show before any worker starts."""
    if not path.is_file():
        raise UserError(f"{path}: there is no such file; `hardcase init module` writes one")
    source = read_source(path, languages)
    try:
        parts, _ = _run(source)
    except JudgeError as error:
        raise UserError(f"{path}: {str(error).removeprefix(f'{source.entry}: ')}") from None
    folder = path.parent / "tests"
    found = find_tests(folder) if folder.is_dir() else TestSet((), {})
    notes = []
    if not options.checker and (options.float_tolerance is not None or options.ignore_case):
        notes.append(f"{path} checks answers itself, so tolerance and letter case are up to it")
    return Kit(
        name=readable(path.stem),
        definition=ModuleDefinition(source),
        cpu_s=float(parts.limits["time_limit_s"]),
        memory_mib=float(parts.limits["memory_limit_mib"]),
        output_mib=float(parts.limits["output_limit_mib"]),
        tests=found.tests,
        groups=found.groups,
        notes=tuple(notes),
    )


def _run(source: Source) -> tuple[Parts, Guard]:
    namespace = Namespace(source.files, source.entry, f"hardcase_{source.digest[:12]}")
    guard = Guard(namespace, source.entry, IMPORT_LIMIT_S)
    module = guard.call("loading it as a problem", namespace.run_entry)
    problems = {value for value in vars(module).values() if isinstance(value, Problem)}
    if len(problems) != 1:
        raise guard.misuse(
            f"defines {len(problems) or 'no'} problems; it needs one `problem = Problem()`."
            " `hardcase init module` writes an example"
        )
    parts = parts_of(problems.pop())
    if "check" not in parts.single:
        raise guard.misuse("has no check; put @problem.check on the function that judges an answer")
    return parts, Guard(namespace, source.entry, parts.limits["call_limit_s"])
