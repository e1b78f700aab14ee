"""The programs and settings that a problem is assembled from: all that travels to a worker."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from pipeline.problems.folder.checker import Convention
from pipeline.problems.folder.patched import Patched
from pipeline.problems.folder.problem import Assembled, Flags
from pipeline.problems.folder.program import Program

if TYPE_CHECKING:
    from pipeline.execution.machine import Machine
    from pipeline.problems.interface import Definition


@dataclass(frozen=True)
class Parts:
    """The definition of a folder or a package, or of the replaced parts of an `inner` problem."""

    generator: Program | None = None
    sizes: range | None = None
    reference: Program | None = None
    answers_pass: bool = True
    """Whether a checker that rejects an answer shows a fault of the problem's."""
    checkers: tuple[Program, ...] = ()
    convention: Convention = "auto"
    validators: tuple[Program, ...] = ()
    icpc_validators: bool = False
    validators_missing: bool = False
    """Others could not be run, so no solver is accused on an input that was only mutated."""
    flags: tuple[Flags, ...] = (Flags(),)
    """A case gets the first of these under which it is valid, unless `case_flags` names it."""
    case_flags: Mapping[str, Flags] = field(default_factory=dict)
    inner: Definition | None = None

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
        return hashlib.sha256(repr(facts).encode()).hexdigest()

    def open(self, machine: Machine) -> Assembled:
        if self.inner is None:
            return Assembled(self, machine)
        return Patched(self, machine, self.inner.open(machine))
