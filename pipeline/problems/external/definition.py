"""The programs and settings that a problem is assembled from: all that travels to a worker."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from pipeline.model.cases import stored_digest
from pipeline.problems.external.checker import Convention
from pipeline.problems.external.patched import PatchedProblem
from pipeline.problems.external.problem import CaseFlags, ExternalProblem
from pipeline.problems.external.program import ProblemProgram

if TYPE_CHECKING:
    from pipeline.execution.machine import Machine
    from pipeline.problems.interface import ProblemDefinition


@dataclass(frozen=True)
class ExternalDefinition:
    """The definition of a folder or a package, or of the replaced parts of an `inner` problem."""

    generator: ProblemProgram | None = None
    sizes: range | None = None
    reference: ProblemProgram | None = None
    answers_pass: bool = True
    """Whether a checker that rejects an answer shows a fault of the problem's."""
    checkers: tuple[ProblemProgram, ...] = ()
    convention: Convention = "auto"
    validators: tuple[ProblemProgram, ...] = ()
    icpc_validators: bool = False
    validators_missing: bool = False
    """Others could not be run, so no solver is accused on an input that was only mutated."""
    flags: tuple[CaseFlags, ...] = (CaseFlags(),)
    """A case gets the first of these under which it is valid, unless `case_flags` names it."""
    case_flags: Mapping[str, CaseFlags] = field(default_factory=dict)
    inner: ProblemDefinition | None = None

    @cached_property
    def digest(self) -> str:
        """The sizes are no part of it: they bound the draws, and change no case."""
        programs = (self.generator, self.reference, *self.checkers, None, *self.validators)
        facts = (
            [program and program.identity for program in programs],
            (self.answers_pass, self.convention, self.icpc_validators, self.flags),
            sorted(self.case_flags.items()),
            self.inner and self.inner.digest,
        )
        return stored_digest(facts, CaseFlags="Flags", TokenComparison="Comparison")

    def open(self, machine: Machine) -> ExternalProblem:
        if self.inner is None:
            return ExternalProblem(self, machine)
        return PatchedProblem(self, machine, self.inner.open(machine))
