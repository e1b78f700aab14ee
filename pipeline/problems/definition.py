"""A problem as it travels to a worker, and how its parts are put together there."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, Protocol, Self

from pipeline.model.errors import UserError
from pipeline.model.facts import IoFiles
from pipeline.model.format_text import FormatText
from pipeline.model.identity import digest_of
from pipeline.model.verdict import Direction
from pipeline.problems.checkers.comparing import ComparingChecker
from pipeline.problems.input import CaseFlags
from pipeline.problems.problem import Problem
from pipeline.problems.protocols.batch import BatchProtocol

if TYPE_CHECKING:
    from pipeline.execution.machine import Machine
    from pipeline.problems.generators.program import GeneratorFamily
    from pipeline.problems.program import ProblemProgram


class Base(Protocol):
    """Rules that are not given by the usual programs: built in, a module, or AtCoder's tools."""

    @property
    def digest(self) -> str: ...

    @property
    def recipes(self) -> str:
        """Stays for as long as a recipe gives the same input."""

    @property
    def runs_programs(self) -> bool: ...

    def open(self, machine: Machine) -> Problem: ...


@dataclass(frozen=True)
class Definition:
    """Can be pickled, and needs no user's file. Each program replaces that part of `base`."""

    base: Base | None = None
    generators: tuple[GeneratorFamily, ...] = ()
    reference: ProblemProgram | None = None
    answers_pass: bool = True
    """Whether a checker that rejects the reference's answer shows a fault of the problem's."""
    checkers: tuple[ProblemProgram, ...] = ()
    convention: Literal["auto", "testlib", "icpc", "answer-first"] = "auto"
    validators: tuple[ProblemProgram, ...] = ()
    """These add to the validators of `base`."""
    icpc_validators: bool = False
    validators_missing: bool = False
    """The problem has others, which cannot be run here."""
    flags: tuple[CaseFlags, ...] = (CaseFlags(),)
    """A case gets the first of these under which it is valid, unless `case_flags` names it."""
    case_flags: Mapping[str, CaseFlags] = field(default_factory=dict)
    score: Direction | None = None
    """If set, an output that gets points is accepted."""
    interactor: ProblemProgram | None = None
    """It is called by `convention`. `checkers` then judge the OUTPUT that a testlib one leaves."""
    leaves_output: bool = False
    """The interactor is called as testlib's, whatever `convention` the checkers have, and its
    OUTPUT is judged even if there is no checker."""
    passes: int | None = None
    """The most runs of the solver on one case, which an ICPC checker or interactor asks for one
    by one. A testlib interactor gets exactly this many, each on the OUTPUT of the one before."""
    plain_passes: frozenset[int] = frozenset()
    """The passes, from 1, that a testlib interactor sits out. What the solver prints is OUTPUT."""
    io_files: IoFiles = field(default=IoFiles())
    format: FormatText | None = None

    @cached_property
    def digest(self) -> str:
        """Changes with the rules, and with any program that applies them. A draft is no rule."""
        facts = {each.name: getattr(self, each.name) for each in fields(self)}
        written = self.format if self.format and not self.format.drafted else None
        return digest_of("problem", **facts | {"format": written, "score": bool(self.score)})

    @cached_property
    def recipes(self) -> str:
        """Stays for as long as every recipe gives the same input."""
        if self.base and not (self.generators or self.format):
            return self.base.recipes
        facts: dict[str, object] = {"base": self.base and self.base.recipes, "own": self.generators}
        if self.format:
            from generators.formats.drawing import DRAWING_VERSION

            facts |= {"format": self.format, "drawing": DRAWING_VERSION}
            # A format's family draws again until the validators accept.
            facts |= {"by": self.validators, "args": [each.validator_args for each in self.flags]}
        return digest_of("recipes", **facts)

    @property
    def programs(self) -> list[ProblemProgram]:
        """The outside programs that a run is sure to need."""
        makers = [each.program for each in self.generators if not each.lenient]
        reference = self.reference if makers or self.format else None
        needed = *makers, reference, *self.checkers, self.interactor, *self.validators
        return list(filter(None, needed))

    @property
    def has_validators(self) -> bool:
        """Whether it has outside validators, and all of them can run here."""
        return bool(self.validators) and not self.validators_missing

    @property
    def runs_programs(self) -> bool:
        """If not, it can be opened without a machine, which is quicker."""
        own = self.generators or self.reference or self.programs
        return bool(own) or (self.base is not None and self.base.runs_programs)

    def with_each_program(self, change: Callable[[ProblemProgram], ProblemProgram]) -> Self:
        return replace(
            self,
            generators=tuple(replace(g, program=change(g.program)) for g in self.generators),
            reference=self.reference and change(self.reference),
            checkers=tuple(map(change, self.checkers)),
            validators=tuple(map(change, self.validators)),
            interactor=self.interactor and change(self.interactor),
        )

    def open(self, machine: Machine) -> Problem:
        """Is quick: programs are built when they are first needed."""
        problem = self.base.open(machine) if self.base else Problem(ComparingChecker())
        validity = replace(
            problem.validity,
            flags=self.flags,
            test_flags=self.case_flags,
            incomplete=self.validators_missing,
        )
        problem = replace(problem, validity=validity, answers_pass=self.answers_pass)
        if any(self.io_files):
            if not problem.is_batch or self.interactor or self.passes:
                raise UserError("--io-files does not apply to an interactive or multi-pass problem")
            problem = replace(problem, protocol=BatchProtocol(self.io_files))
        if self.runs_programs:
            problem = self._with_programs(problem, machine)
        if self.format:
            from pipeline.problems.format_parts import with_format

            problem = with_format(problem, self.format)
        return problem

    def _with_programs(self, problem: Problem, machine: Machine) -> Problem:
        # Imported here, so that a problem with no programs starts sooner.
        from pipeline.problems.checkers.program import CheckerProgram
        from pipeline.problems.checkers.programs import ProgramChecker
        from pipeline.problems.generators.program import ProgramGenerator
        from pipeline.problems.protocols.program import PlayingReference, ProgramReferee
        from pipeline.problems.references.program import ProgramReference
        from pipeline.problems.validators.program import ProgramValidator

        if self.generators:
            generators = {each.name: ProgramGenerator(each, machine) for each in self.generators}
            problem = replace(problem, generators=generators, symmetries=("plain",))
        if self.validators:
            validator = ProgramValidator(self.validators, self.icpc_validators, machine)
            problem = replace(problem, validity=problem.validity.adding(last=[validator]))
        if self.checkers:
            programs = [
                CheckerProgram(each, self.convention, self.answers_pass, machine, self.score)
                for each in self.checkers
            ]
            problem = replace(problem, checker=ProgramChecker(programs, self.score))
        if self.interactor or self.passes:
            convention = self.convention if self.interactor else "icpc"
            convention = "testlib" if self.leaves_output else convention
            judged = self.interactor and (self.checkers or self.leaves_output)
            referee = ProgramReferee(
                CheckerProgram(
                    self.interactor or self.checkers[0], convention, True, machine, self.score
                ),
                "interactive" if self.interactor else "multi-pass",
                self.passes,
                problem.checker if judged else None,
                self.reference,
                machine,
                self.plain_passes,
            )
            playing = PlayingReference(referee, self.reference.title) if self.reference else None
            return replace(problem, protocol=referee, reference=playing)
        if self.reference and isinstance(problem.protocol, BatchProtocol):
            reference = ProgramReference(self.reference, problem.protocol, machine)
            return replace(problem, reference=reference)
        return problem
