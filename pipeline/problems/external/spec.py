"""The programs and flags of a problem, and an input that has passed them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from generators.reduce.origin import Origin
from pipeline.model.invocation import Invocation
from pipeline.model.verdict import Direction
from pipeline.problems.checkers.program import Convention
from pipeline.problems.checkers.tokens import TokenComparison
from pipeline.problems.generators.finding import GeneratorFamily
from pipeline.problems.interface import ProblemDefinition
from pipeline.problems.program import ProblemProgram


@dataclass(frozen=True, slots=True)
class CaseFlags:
    """What may differ from test to test."""

    comparison: TokenComparison = field(default_factory=TokenComparison)
    checker_args: tuple[str, ...] = ()
    validator_args: tuple[tuple[str, ...], ...] = ()
    """For each validator, in order; empty if none takes any."""
    invocation: Invocation = field(default=Invocation(), repr=False)
    """For the solver and the reference. Validators get its files too."""


@dataclass(frozen=True, eq=False)
class ExternalInput:
    """A valid input. `answer` is the one that came with it, if one did."""

    data: bytes
    flags: CaseFlags
    answer: bytes | None = None
    origin: Origin | None = None
    parsed: Any = None
    """The same input as an instance of the inner problem, where there is one."""


@dataclass(frozen=True)
class ExternalSpec:
    generators: tuple[GeneratorFamily, ...] = ()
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
    spares: tuple[ProblemProgram, ...] = field(default=(), repr=False)
    """As right as the reference. One may stand in for it on short inputs, if it starts sooner."""
    score: Direction | None = field(default=None, repr=False)
    """If set, an output that gets points is accepted. The catalogue sets it."""
    interactor: ProblemProgram | None = field(default=None, repr=False)
    """It is called by `convention`. `checkers` then judge the OUTPUT that a testlib one leaves."""
    leaves_output: bool = field(default=False, repr=False)
    """The interactor is called as testlib's, whatever `convention` the checkers have, and its
    OUTPUT is judged even if there is no checker."""
    passes: int | None = field(default=None, repr=False)
    """The most runs of the solver on one case, which an ICPC checker or interactor asks for one
    by one. A testlib interactor gets exactly this many, each on the OUTPUT of the one before."""

    @property
    def way(self) -> str:
        return "interactive" if self.interactor else "multi-pass" if self.passes else "batch"
