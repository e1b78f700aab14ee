"""Any problem, for solvers that read and write named files in place of the standard streams."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from pipeline.execution.machine import Machine
from pipeline.execution.reuse import ProgramCall
from pipeline.model.cases import stored_digest
from pipeline.model.errors import UserError
from pipeline.model.facts import Execution, IoFiles
from pipeline.problems.external.definition import ExternalDefinition
from pipeline.problems.interface import OpenProblem, ProblemDefinition
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.program import ProblemProgram


@dataclass(frozen=True, slots=True)
class NamedFilesDefinition:
    inner: ProblemDefinition
    names: IoFiles

    @property
    def digest(self) -> str:
        return stored_digest((self.inner.digest, *self.names))

    def open(self, machine: Machine) -> OpenProblem[Any]:
        problem = self.inner.open(machine)
        if problem.way != "batch":
            raise UserError("--io-files does not apply to an interactive or multi-pass problem")
        problem.way, problem.io_files = "files", self.names
        return problem


@dataclass(frozen=True, slots=True)
class _EitherWayReference(ProblemProgram):
    """It only makes the answers, so it may use the files or the streams."""

    names: IoFiles = field(kw_only=True)

    def run(
        self,
        machine: Machine,
        stdin: bytes = b"",
        args: Sequence[str] = (),
        files: Mapping[str, bytes] = {},
        collect: Sequence[str] = (),
    ) -> Execution:
        given, wanted = self.names
        files = {**files, given: stdin} if given else files
        collect = [*collect, wanted] if wanted else collect
        execution = ProblemProgram.run(self, machine, stdin, args, files, collect)
        return replace(execution, stdout=execution.files.get(wanted, execution.stdout))

    def run_together(self, machine: Machine, calls: Sequence[ProgramCall]) -> list[Execution]:
        return []  # A reused process has only the streams.


def with_named_files(loaded: LoadedProblem, text: str) -> LoadedProblem:
    """`text` is IN,OUT, as `parse_io_files` has passed it."""
    names = IoFiles(*("" if name == "-" else name for name in text.split(",")))
    definition, recipes = loaded.definition, loaded.recipes or loaded.definition.digest
    if not any(names):
        return loaded
    if isinstance(definition, ExternalDefinition) and (old := definition.reference):
        kept = {each.name: getattr(old, each.name) for each in fields(old)}
        new = _EitherWayReference(**kept, names=names)
        definition = replace(definition, reference=new)
    return replace(loaded, definition=NamedFilesDefinition(definition, names), recipes=recipes)
