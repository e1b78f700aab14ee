"""A problem made of programs, as it travels to a worker."""

from dataclasses import dataclass
from functools import cached_property

from pipeline.execution.machine import Machine
from pipeline.model.cases import stored_digest
from pipeline.problems.external.patched import PatchedProblem
from pipeline.problems.external.problem import ExternalProblem
from pipeline.problems.external.spec import ExternalSpec
from pipeline.problems.generators.finding import FAMILY
from pipeline.problems.validators.ctd.source import CTD


@dataclass(frozen=True)
class ExternalDefinition(ExternalSpec):
    """The definition of a folder or a package, or of an `inner` problem with other programs."""

    @cached_property
    def digest(self) -> str:
        """The sizes are no part of it: they bound the draws, and change no case."""
        # Stores hold digests from when a .ctd script was not run, and it changes no verdict.
        validators = [each for each in self.validators if each.source.language != CTD]
        named = [(each.name, each.program.identity) for each in self.generators]
        first = self.generators[0].program if named else None
        programs = (first, self.reference, *self.checkers, None, *validators)
        facts = (
            [program and program.identity for program in programs],
            (self.answers_pass, self.convention, self.icpc_validators, self.flags),
            sorted(self.case_flags.items()),
            self.inner and self.inner.digest,
            *([self.interactor.identity] if self.interactor else []),
            *(["leaves output"] if self.leaves_output else []),
            *([self.passes] if self.passes else []),
            *((name, f.invocation) for name, f in self.case_flags.items() if any(f.invocation)),
            *(["scored"] if self.score else []),
            *(named if [name for name, _ in named] != [FAMILY] else []),
        )
        return stored_digest(facts, CaseFlags="Flags", TokenComparison="Comparison")

    def open(self, machine: Machine) -> ExternalProblem:
        if self.inner is None:
            return ExternalProblem(self, machine)
        return PatchedProblem(self, machine, self.inner.open(machine))
