"""A problem whose every rule is an outside program, and whose instances are plain text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary

from generators.reduce import draws as choices
from generators.reduce import text as edits
from generators.reduce.draws import Draw
from pipeline.files.text import clean
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.model.verdict import Finding
from pipeline.problems.external.checker import PARTIAL, Checker
from pipeline.problems.external.generator import Generator, Origin
from pipeline.problems.external.tokens import TokenComparison
from pipeline.problems.external.validator import Validator, tidied
from pipeline.problems.interface import Family, OpenProblem

if TYPE_CHECKING:
    import numpy as np

    from pipeline.execution.machine import Machine
    from pipeline.problems.external.definition import ExternalDefinition

FAMILY = "gen"

_GARBAGE = b"?!garbage #~ -x7 \\@\n"
_MANY_DRAWS = 60
_MUTATION_TRIES = 8
_MUTANT_CPU_S = 0.5
_ADD_A_REFERENCE = "add a brute.* program or --ref, or an .ans file beside each test"


@dataclass(frozen=True, slots=True)
class CaseFlags:
    """What may differ from test to test."""

    comparison: TokenComparison = field(default_factory=TokenComparison)
    checker_args: tuple[str, ...] = ()
    validator_args: tuple[tuple[str, ...], ...] = ()
    """For each validator, in order; empty if none takes any."""


@dataclass(frozen=True, eq=False)
class Input:
    """A valid input. `answer` is the one that came with it, if one did."""

    data: bytes
    flags: CaseFlags
    answer: bytes | None = None
    origin: Origin | None = None
    parsed: Any = None
    """The same input as an instance of the inner problem, where there is one."""


Form = TypeVar("Form")
Pass = Callable[[Input], Iterator[Input]]


class ExternalProblem(OpenProblem[Input]):
    """The reference runs when an answer is first needed, and once for each instance."""

    def __init__(self, parts: ExternalDefinition, machine: Machine) -> None:
        self._parts = parts
        self._machine = machine
        self._generator = parts.generator and Generator(parts.generator, machine)
        self._checkers = [
            Checker(each, parts.convention, parts.answers_pass, machine) for each in parts.checkers
        ]
        self._validators = [
            Validator(each, parts.icpc_validators, machine) for each in parts.validators
        ]
        self._answers: WeakKeyDictionary[Input, bytes | JudgeError] = WeakKeyDictionary()
        self._recordings: WeakKeyDictionary[Input, Sequence[Draw]] = WeakKeyDictionary()
        self._found_at: WeakKeyDictionary[Input, tuple[object, int]] = WeakKeyDictionary()
        self._vouching: dict[CaseFlags, bool] = {}
        self.named_cases = parts.case_flags.keys()
        self.validates = bool(parts.validators and not parts.validators_missing)
        self.can_mutate = self.validates and bool(parts.reference)
        if self._generator:
            summary = f"whatever {self._generator.title} prints"
            self.families: Mapping[str, Family] = {FAMILY: Family(FAMILY, summary, parts.sizes)}

    def load(self, data: bytes, answer: bytes | None = None, case: str = "") -> Input:
        parts = self._parts
        if answer is None and not (parts.reference or parts.checkers or parts.inner):
            raise InvalidInput(f"there is no answer to compare with; {_ADD_A_REFERENCE}")
        flags = [parts.case_flags[case]] if case in parts.case_flags else parts.flags
        return self._admit(clean(data), flags, None if answer is None else clean(answer))

    def render(self, instance: Input) -> bytes:
        return instance.data

    def size(self, instance: Input) -> int:
        return len(instance.data.split())

    def complexity(self, instance: Input) -> tuple[int, ...]:
        return len(instance.data), int.from_bytes(instance.data)

    def generate(self, family: str, size: int | None, seed: int) -> Input:
        if not self._generator or family != FAMILY:
            raise KeyError(family)
        sizes = self._parts.sizes
        origin = Origin(seed, (sizes[-1] if size is None else size) if sizes else None)
        data = self._generator.make(origin)
        try:
            return self._admit(data, self._parts.flags, origin=origin)
        except InvalidInput as error:
            message = f"{self._generator.title} made an invalid input: {error}"
            raise JudgeError(message, b"The input begins:\n" + data[:1000]) from None

    def answer(self, instance: Input) -> bytes | None:
        reference = self._parts.reference
        if instance.answer is not None or reference is None:
            return instance.answer
        if instance not in self._answers:
            try:
                self._answers[instance] = reference.output(self._machine, instance.data)
            except JudgeError as error:
                self._answers[instance] = JudgeError(error.message, error.stderr)
        # Copies, since a raised error's traceback would keep the instance alive.
        if isinstance(known := self._answers[instance], JudgeError):
            raise JudgeError(known.message, known.stderr)
        return known

    def check(self, instance: Input, output: bytes) -> Finding:
        answer = self.answer(instance)
        finding = self._judge(instance, answer, output)
        if _rejects(finding):
            self._distrust_reference(instance, answer)
            if answer is None and self._checkers:
                self._distrust_missing_answer(instance, output)
        return finding

    def hint(self, instance: Input, output: bytes) -> str:
        answer = self.answer(instance)
        if self._checkers or answer is None:
            return ""
        return instance.flags.comparison.hint(output, answer)

    def self_test(self, instance: Input) -> list[str]:
        sizes = self._parts.sizes
        warnings = (
            self._generator.self_test(sizes[-1] if sizes else None) if self._generator else []
        )
        answer = self.answer(instance)
        self._distrust_reference(instance, answer)
        for checker in self._checkers:
            warnings += self._try_nonsense(checker, instance, answer)
        if self._validators and not self._vouches(instance.flags):
            warnings.append("the validator accepts nonsense, so shrinking does not rely on it")
        return warnings

    def mutate(self, instance: Input, rng: np.random.Generator) -> Input:
        if (reference := self._parts.reference) and self._vouches(instance.flags):
            rows = edits.split(instance.data)
            # A valid input may still be too hard for a brute force.
            hurried = reference.within(_MUTANT_CPU_S)
            for _ in range(_MUTATION_TRIES):
                try:
                    data = edits.join(edits.mutate(rows, rng))
                    mutant = self._admit(data, [instance.flags], tidy=False)
                    self._answers[mutant] = answer = hurried.output(self._machine, data)
                    self._distrust_reference(mutant, answer)
                    return mutant
                except InvalidInput:
                    continue
                except JudgeError:
                    break
        return instance

    def reductions(self) -> Sequence[Pass]:
        edited = edits.PASSES if self._validators else ()
        return [*self._steered_passes(), *(partial(self._edit, each) for each in edited)]

    def shrink_advice(self, instance: Input) -> str:
        if self._vouches(instance.flags):
            if self._can_judge_edits(instance):
                return ""
            return "add a brute.* program or --ref, so that smaller inputs have answers"
        edit = "a validator (validator.* or --validator) that refuses every invalid input"
        if not (self._generator and instance.origin):
            return f"add {edit}, so that lines and numbers can be taken out"
        draws = self._draws(instance)
        if sum(draw.value == draw.simplest for draw in draws) > max(_MANY_DRAWS, 0.8 * len(draws)):
            return f"if the generator prints a fixed number of tests, draw that too, or add {edit}"
        if len(draws) > bool(self._parts.sizes):  # The size counts as a draw.
            return ""
        sized = "" if self._parts.sizes else "give the generator a {size} with --gen, or "
        return f"{sized}write the generator in Python with `random`, or add {edit}"

    def _admit(
        self,
        data: bytes,
        choices: Iterable[CaseFlags],
        answer: bytes | None = None,
        origin: Origin | None = None,
        tidy: bool = True,
    ) -> Input:
        """The first valid reading of `data`, or else the complaint about the plainest one."""
        if not self._validators:
            return Input(data, next(iter(choices)), answer, origin)
        complaints = []
        for text in tidied(data) if tidy else [data]:
            for flags in choices:
                try:
                    self._validate(text, flags)
                    return Input(text, flags, answer, origin)
                except InvalidInput as error:
                    complaints.append(error)
        raise complaints[0]

    def _validate(self, data: bytes, flags: CaseFlags) -> None:
        for index, validator in enumerate(self._validators):
            validator.validate(data, flags.validator_args[index] if flags.validator_args else ())

    def _vouches(self, flags: CaseFlags) -> bool:
        """Whether passing the validators means anything: one that always exits 0 proves nothing."""
        if flags not in self._vouching:
            try:
                self._validate(_GARBAGE, flags)
                self._vouching[flags] = False
            except (InvalidInput, JudgeError):
                self._vouching[flags] = True
        return self._vouching[flags]

    def _can_judge_edits(self, instance: Input) -> bool:
        return bool(self._parts.reference) or instance.answer is None

    def _judge(self, instance: Input, answer: bytes | None, output: bytes) -> Finding:
        if not self._checkers:
            if answer is None:
                raise JudgeError(f"there is no answer to compare with; {_ADD_A_REFERENCE}")
            return instance.flags.comparison.judge(output, answer)
        for checker in self._checkers:
            finding = checker.judge(instance.data, answer, output, instance.flags.checker_args)
            if finding.reason:
                break
        return finding

    def _distrust_reference(self, instance: Input, answer: bytes | None) -> None:
        """Where the reference's own output is rejected, a solver's rejection proves nothing."""
        reference = self._parts.reference if self._parts.answers_pass else None
        if reference and answer is not None and instance.answer is None:
            finding = self._judge(instance, answer, answer)
            if _rejects(finding):
                raise JudgeError(f"the checker rejects {reference.title}: {finding.message}")

    def _distrust_missing_answer(self, instance: Input, output: bytes) -> None:
        """A rejection must not be due to the empty file that stands in for the answer."""
        try:
            with_answer = self._judge(instance, output, output)
        except JudgeError:
            return
        if not with_answer.reason:
            raise JudgeError(f"the checker needs an answer to compare with; {_ADD_A_REFERENCE}")

    def _try_nonsense(self, checker: Checker, instance: Input, answer: bytes | None) -> list[str]:
        title, args = checker.program.title, instance.flags.checker_args
        if answer is not None:
            # A checker that fails on the right answer is broken, and not merely fragile.
            checker.settle(instance.data, answer, answer, args)
        try:
            findings = [checker.judge(instance.data, answer, out, args) for out in (b"", _GARBAGE)]
        except JudgeError as error:
            return [f"a solver with an empty or malformed output will get JE: on one, {error}"]
        if any(finding.reason for finding in findings):
            return []
        complaint = (
            f"{title} accepts both an empty output and garbage; to reject an output it must exit"
            " with 1 (testlib) or 43 (ICPC)"
        )
        if answer is None or answer.strip():
            raise JudgeError(complaint, findings[-1].message.encode())
        return [complaint]

    def _steered_passes(self) -> list[Pass]:
        steered = choices.PASSES if self._generator and self._generator.recordable else ()
        return [partial(self._steer, each) for each in steered]

    def _draws(self, instance: Input) -> Sequence[Draw]:
        """The draws that made an instance. Recording is slow, so it waits for a failure."""
        generator, origin = self._generator, instance.origin
        if not (generator and generator.recordable and origin):
            return ()
        if origin.draws is not None:
            return origin.draws
        if instance not in self._recordings:
            self._recordings[instance] = ()
            with suppress(JudgeError):
                self._recordings[instance] = generator.steer(origin, ())[1].draws or ()
        return self._recordings[instance]

    def _steer(
        self, propose: Callable[[choices.Draws], Iterator[choices.Draws]], instance: Input
    ) -> Iterator[Input]:
        generator, origin = self._generator, instance.origin
        if not (generator and origin):
            return iter(())

        def make(draws: choices.Draws) -> Input:
            data, made = generator.steer(origin, draws)
            return self._admit(data, [instance.flags], origin=made)

        return self._candidates(instance, propose, self._draws(instance), make)

    def _edit(
        self, propose: Callable[[edits.Rows], Iterator[edits.Rows]], instance: Input
    ) -> Iterator[Input]:
        def make(rows: edits.Rows) -> Input:
            return self._admit(edits.join(rows), [instance.flags], tidy=False)

        if not (self._vouches(instance.flags) and self._can_judge_edits(instance)):
            return iter(())
        return self._candidates(instance, propose, edits.split(instance.data), make)

    def _candidates(
        self,
        instance: Input,
        propose: Callable[[Form], Iterator[Form]],
        form: Form,
        make: Callable[[Form], Input],
    ) -> Iterator[Input]:
        """One instance for each proposal: `instance` itself for one that is refused or no simpler.

        The shrinker restarts a pass by skipping to where it last succeeded. Making a candidate
        costs a run of a program, so on that one restart the skipped ones are not made.
        """
        found_by, found_at = self._found_at.pop(instance, (None, 0))
        rank = self.size(instance), self.complexity(instance)
        for position, proposal in enumerate(propose(form)):
            candidate = instance
            if found_by is not propose or position >= found_at:
                with suppress(InvalidInput, JudgeError):
                    made = make(proposal)
                    if (self.size(made), self.complexity(made)) < rank:
                        candidate, self._found_at[made] = made, (propose, position)
            yield candidate


def _rejects(finding: Finding) -> bool:
    return finding.reason not in ("", PARTIAL)
