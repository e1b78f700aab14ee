"""A problem, open in one process: a record of parts, and what takes several of them to do."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pipeline.files.text import WIDE_TEXT, clean, is_wide_text
from pipeline.model.cases import CLIMB, CORPUS, EVERY, TINY, VARIANT, Case
from pipeline.model.errors import BrokenPromise, InvalidInput, JudgeError, NoSuchCase, Unaffordable
from pipeline.model.verdict import Finding
from pipeline.problems.input import Input, Provenance
from pipeline.problems.parts import (
    PARTIAL,
    AnswerUse,
    Checker,
    Edit,
    Generator,
    Measure,
    Mutator,
    Planter,
    Reducer,
    Reference,
    Subtask,
    Viewer,
)
from pipeline.problems.program import ProgramStopped
from pipeline.problems.protocols.batch import BatchProtocol
from pipeline.problems.references.costs import WHOLE_BUDGET, Budget
from pipeline.problems.references.oracle import Oracle
from pipeline.problems.validators.validity import Validity

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from generators.constants import Constants
    from generators.space import TinyCases
    from pipeline.problems.protocols.referee import Referee

_WIDE_OUTPUT = "the output holds zero bytes, as UTF-16 or UTF-32 does"
_MEND_ONE = "correct or remove the one that is wrong"
_OPINION_BUDGET = Budget(1, spare_s=1, share=0.05)


class AnswerFile(NamedTuple):
    name: str
    final: bool
    """It is a package's, whose judge goes by the file whatever a reference says."""


@dataclass(frozen=True, slots=True)
class Remedies:
    """How the author of this form of problem adds a part that it lacks."""

    reference: str = "a brute.* program or --ref"
    validator: str = "a validator (validator.* or --validator) that refuses every invalid input"
    draws: str = "write the generator in Python with `random`"


@dataclass(frozen=True)
class Problem:
    """A loader, a format or a flag adds a part or replaces one. Nothing wraps a problem."""

    checker: Checker
    validity: Validity = field(default_factory=Validity)
    generators: Mapping[str, Generator] = field(default_factory=dict)
    """By family."""
    symmetries: Sequence[str] = ("plain",)
    """A family's seed chooses `symmetries[seed % len(symmetries)]`."""
    list_tiny: Callable[[], Mapping[int, TinyCases]] = dict
    list_all: Callable[[], TinyCases | None] | None = None
    examples: Callable[[range], SearchStrategy[Input] | None] | None = None
    """What Hypothesis may draw, of the small ones among the sizes."""
    mutators: tuple[Mutator, ...] = ()
    reducers: tuple[Reducer, ...] = ()
    """These two are the problem's own. `mutators_of` and `reducers_of` add the general ones."""
    editors: Mapping[Edit, Sequence[Mutator]] = field(default_factory=dict)
    """The mutators that have a source of their own."""
    list_rearrangements: Callable[[], Mapping[str, Callable[[Input], Input | None]]] = dict
    planter: Callable[[Constants, bool], Planter | None] = field(default=lambda *_: None)
    """For small inputs, or with the flag for large ones. None if no constant fits those."""
    thinner: Callable[[Input, bytes], Input | None] | None = None
    """From an input and a solver's output, one of the same size whose other counts are tiny."""
    reference: Reference | None = None
    answers_pass: bool = True
    """Whether a checker that rejects the reference's answer shows a fault of the problem's."""
    protocol: BatchProtocol | Referee = field(default=BatchProtocol())
    measure: Measure = field(default_factory=Measure)
    viewers: tuple[Viewer, ...] = ()
    subtasks: Sequence[Subtask] = ()
    remedies: Remedies = field(default=Remedies())
    answer_files: Mapping[str, AnswerFile] = field(default_factory=dict)
    """By the name of the test."""

    @cached_property
    def oracle(self) -> Oracle:
        # A referee judges a solver by itself, whatever the checker would need.
        use = self.checker.answer_use if self.is_batch else AnswerUse.IF_ANY
        return Oracle(self.reference, use, self.size, self.validity.rigour is not None)

    @cached_property
    def second_opinion(self) -> Oracle:
        """Answers the tests that have answer files. What it cannot afford is its own affair."""
        return Oracle(self.reference, AnswerUse.IF_ANY, self.size, validated=True)

    @cached_property
    def tiny_cases(self) -> Mapping[int, TinyCases]:
        """For each tiny size, all of its inputs."""
        return self.list_tiny()

    @cached_property
    def every_input(self) -> TinyCases | None:
        """All that it allows, if those are few and its rules are certain."""
        return self.list_all() if self.list_all and EVERY not in self.generators else None

    @cached_property
    def rearrangements(self) -> Mapping[str, Callable[[Input], Input | None]]:
        """The changes that a problem may well ignore, by name. Each makes one copy of an input."""
        return self.list_rearrangements()

    @cached_property
    def is_batch(self) -> bool:
        """Whether a case is one input and one output."""
        return isinstance(self.protocol, BatchProtocol)

    @cached_property
    def needs_answer(self) -> bool:
        """Whether an answer is made before the solver runs."""
        return self.is_batch and self.checker.answer_use is not AnswerUse.NEVER

    def size(self, input: Input) -> int:
        return input.view(self.measure.size)

    def as_made(self, case: Case, input: Input) -> Case:
        """The same case, under the size that its input really has."""
        if case.size is None:
            return case._replace(size=self.size(input))
        generator = self.generators.get(case.family)
        if not (generator and generator.long_seed) or case.seed is None:
            return case
        size, seed = self.size(input), generator.long_seed(case.size, case.seed)
        return case if size == case.size else case._replace(size=size, seed=seed)

    def load(
        self, data: bytes, answer: bytes | None = None, name: str = "", screens: bool = False
    ) -> Input:
        """Reads a file as it was saved. `name` is that of a test, which may have its own flags."""
        for what, content in ("it", data), ("its answer", answer):
            if content and is_wide_text(content):
                raise InvalidInput(f"{what} {WIDE_TEXT}")
        test = name if name in self.validity.test_flags else ""
        answer = None if answer is None else clean(answer)
        saved = Input(clean(data), Provenance.SAVED, answer=answer, test=test)
        return self.validity.admit(saved, screens)

    def input_of(
        self, case: Case, files: Mapping[str, bytes] = {}, complaints: list[str] | None = None
    ) -> Input:
        """Follows the recipe, or reads the bytes in `files`. If there are both, the bytes win."""
        if case.seed is None:
            input = self.load(files[case.input_hash], files.get(case.answer_hash), case.name)
            if input.answer is not None and case.name in self.answer_files:
                input.views[AnswerFile] = self.answer_files[case.name]
            if case.family in (CLIMB, VARIANT, CORPUS) and self.validity.may_guess:
                input.provenance = Provenance.EDITED
                if case.family == CORPUS:
                    self.validity.check_old_guess(input)
        elif case.family == TINY and TINY not in self.generators and case.size is not None:
            input = self.tiny(case.size, case.seed)
        elif case.family == EVERY and self.every_input:
            input = self._listed(self.every_input, case.seed)
        else:
            input = self.generate(case.family, case.size, case.seed, complaints)
            if case.input_hash and input.data != files[case.input_hash]:
                # Its generator is seeded by the clock, so only the bytes can bring the case back.
                return self.input_of(case._replace(seed=None), files)
        input.family = case.family
        return input

    def generate(
        self, family: str, size: int | None, seed: int, complaints: list[str] | None = None
    ) -> Input:
        """The valid input of a recipe, the same every time, or else `NoSuchCase`.

        `complaints` gains the cause for each attempt that is not valid.
        """
        generator = self.generators[family]
        for attempt in generator.attempts(size if generator.sizes else None, seed):
            attempt.family = family
            try:
                return self.validity.admit(attempt, screens=generator.lenient)
            except InvalidInput as error:
                refusal: Exception = error
            except JudgeError as error:  # A validator may crash on what it was never meant to see.
                if not generator.lenient:
                    raise
                if isinstance(error, ProgramStopped):  # The clock must not choose among attempts.
                    raise NoSuchCase(str(error)) from None
                refusal = error
            if complaints is not None and not isinstance(refusal, NoSuchCase):
                complaints.append(str(refusal))
        if generator.lenient or isinstance(refusal, NoSuchCase):
            raise NoSuchCase(f"{family} made no valid input: {refusal}")
        maker, args = generator.title or f"family {family}", generator.called_with(attempt)
        call = f". The generator's arguments were: {args}" if args else ""
        fault = JudgeError(f"{maker} made an invalid input: {refusal}{call}")
        fault.input = attempt.data
        raise fault

    def tiny(self, size: int, index: int) -> Input:
        return self._listed(self.tiny_cases[size], index)

    def _listed(self, inputs: TinyCases, index: int) -> Input:
        if not 0 <= index < inputs.count:
            raise IndexError(index)
        try:
            return self.validity.admit(inputs.make(index))
        except (InvalidInput, ProgramStopped) as error:
            raise NoSuchCase(str(error)) from None

    def screen(self, cases: Sequence[Case]) -> dict[Case, Input]:
        """What reused generators make of some of these recipes. `screened_input` admits one."""
        by_family = defaultdict(list)
        for case in cases:
            if case.seed is not None and not case.input_hash and case.family in self.generators:
                by_family[case.family].append(case)
        made: dict[Case, Input] = {}
        for family, own in by_family.items():
            inputs = self.generators[family].screen([(each.size, each.seed or 0) for each in own])
            made.update(zip(own, inputs, strict=False))
        return made

    def screened_input(self, case: Case, made: Input) -> Input:
        """If it is invalid, the reused process may be at fault, so the usual one is asked."""
        made.family = case.family
        with suppress(InvalidInput, JudgeError):
            return self.validity.admit(made)
        self.generators[case.family].afresh(made)
        return self.input_of(case)

    def afresh(self, input: Input) -> Input:
        """The same object, unless a short cut made it and a fresh process makes another.

        Raises `BrokenPromise` if only a short cut has admitted it.
        """
        if input.screened and (fresh := self.generators[input.family].afresh(input)) is not input:
            fresh.family = input.family
            if (fresh := self.validity.admit(fresh, screens=False)).data != input.data:
                return fresh
        try:
            self.validity.confirm(input)
        except InvalidInput as error:
            raise BrokenPromise(str(error)) from None
        return input

    def refusal(self, input: Input, budget: Budget) -> str:
        """Why the reference refuses it. Empty if it does not, or cannot afford to say."""
        if input.answer is None:
            return self.oracle.refusal(input, budget)
        return self.second_opinion.refusal(input.view(_unanswered), _OPINION_BUDGET)

    def require_promise(self, input: Input) -> None:
        """Raises `InvalidInput` if a reference that is known to refuse inputs refuses this one."""
        if self.oracle.may_refuse and (refusal := self.refusal(input, WHOLE_BUDGET)):
            raise InvalidInput(refusal)

    def answer_to_check(self, input: Input) -> bytes | None:
        return None if self.checker.answer_use is AnswerUse.NEVER else self.oracle.answer(input)

    def check(self, input: Input, output: bytes, screens: bool = False) -> Finding:
        answer = self.answer_to_check(input)
        finding = (self.checker.screen if screens else self.checker.check)(input, answer, output)
        if finding.reason and answer is not None and finding.reason != PARTIAL:
            self.check_reference(input)
            file = input.views.get(AnswerFile)
            if file and not file.final and (disagreement := self.disagreement(input, output)):
                raise JudgeError(f"{disagreement}; {_MEND_ONE}")
        if finding.reason and is_wide_text(output):
            return replace(finding, message=f"{finding.message}; {_WIDE_OUTPUT}")
        return finding

    def accepts(self, input: Input, output: bytes) -> bool:
        """For hints. It goes by an answer that is at hand, and never runs the reference."""
        try:
            answer = self.oracle.answer(input, 0) if self.needs_answer else None
            return self.is_batch and not self.checker.check(input, answer, output).reason
        except JudgeError:
            return False

    def empty_is_right(self, input: Input) -> bool:
        """Nearly any mistake fits such an input, so no hint is drawn from it."""
        return self.accepts(input, self.checker.empty_output)

    def check_reference(self, input: Input) -> None:
        """Raises `JudgeError` if the reference fails: a solver's failure then means nothing."""
        if not (self.reference and self.answers_pass) or input.answer is not None:
            return
        if (answer := self.oracle.answer(input)) is not None:
            finding = self.checker.check(input, answer, answer)
            if finding.reason not in ("", PARTIAL):
                raise JudgeError(f"the checker rejects {self.reference.title}: {finding.message}")

    def confirm_file(self, input: Input) -> bool:
        """Whether the reference has an answer for a test. `JudgeError` if it is not the file's."""
        if (answer := self._answer_without_file(input)) is None:
            return False
        if contradiction := self._contradiction(input, answer):
            raise JudgeError(f"{contradiction}; {_MEND_ONE}")
        return True

    def disagreement(self, input: Input, output: bytes) -> str:
        """Says so if the reference contradicts the answer file, and sides with this output."""
        answer = self._answer_without_file(input)
        if answer is None or not (contradiction := self._contradiction(input, answer)):
            return ""
        if self.checker.check(input, answer, output).reason:
            return ""
        return f"{contradiction}, and the solver agrees with the reference"

    def _answer_without_file(self, input: Input) -> bytes | None:
        if AnswerFile in input.views and self.reference and self.answers_pass:
            with suppress(JudgeError):
                return self.second_opinion.answer_within(input.view(_unanswered), _OPINION_BUDGET)
        return None

    def _contradiction(self, input: Input, answer: bytes) -> str:
        finding = self.checker.check(input, input.answer, answer)
        if finding.reason in ("", PARTIAL):
            return ""
        assert self.reference
        file = input.views[AnswerFile].name
        return f"{self.reference.title} contradicts the answer file {file} ({finding.message})"

    def fails_by_itself(self, input: Input) -> bool:
        """Whether the reference has failed on it, or the checker fails on its answer."""
        try:
            self.oracle.answer(input, 0)
            if self.is_batch:
                self.check_reference(input)
        except JudgeError as error:
            return not isinstance(error, Unaffordable)
        return False

    def self_test(self, input: Input) -> list[str]:
        """Tries the programs that judge an input and its outputs, and gives warnings.

        Raises `JudgeError` if their verdicts could not be trusted.
        """
        self.check_reference(input)
        judge = self.checker if isinstance(self.protocol, BatchProtocol) else self.protocol
        warnings = judge.self_test(input, self.oracle.answer(input))
        return warnings + self.validity.self_test(input)


def _unanswered(input: Input) -> Input:
    return replace(input, answer=None, views={})
