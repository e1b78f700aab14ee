"""A module as content, and how it becomes an open problem."""

from dataclasses import dataclass

from hardcase.authoring.problem import Functions, functions_of
from hardcase.authoring.problem import Problem as AuthoredProblem
from pipeline.execution.machine import Machine
from pipeline.problems.module.guard import Guard
from pipeline.problems.module.imports import Namespace
from pipeline.problems.module.parts import module_problem
from pipeline.problems.problem import Problem
from pipeline.programs.source import Source

IMPORT_LIMIT_S = 120.0


@dataclass(frozen=True, slots=True)
class Module:
    """A module and the local files that it imports, as content."""

    source: Source
    runs_programs = False

    @property
    def digest(self) -> str:
        return self.source.digest

    @property
    def recipes(self) -> str:
        return self.source.digest

    def open(self, machine: Machine) -> Problem:
        return module_problem(*run_module(self.source))


def run_module(source: Source) -> tuple[Functions, Guard]:
    namespace = Namespace(source.files, source.entry, f"hardcase_{source.digest[:12]}")
    guard = Guard(namespace, IMPORT_LIMIT_S)
    module = guard.call("loading it as a problem", namespace.run_entry)
    problems = {value for value in vars(module).values() if isinstance(value, AuthoredProblem)}
    if len(problems) != 1:
        raise guard.misuse(
            f"defines {len(problems) or 'no'} problems; it needs one `problem = Problem()`."
            " `hardcase init module` writes an example"
        )
    functions = functions_of(problems.pop())
    if "check" not in functions.single:
        raise guard.misuse("has no check; put @problem.check on the function that judges an answer")
    return functions, Guard(namespace, functions.limits["call_limit_s"])
