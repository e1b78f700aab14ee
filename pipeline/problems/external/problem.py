"""A problem whose every rule is an outside program, and whose instances are plain text."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from generators.reduce import text
from generators.reduce.draws import Draws
from generators.reduce.origin import Origin
from generators.reduce.passes import Reduction, over_draws, over_text
from pipeline.execution.machine import Machine
from pipeline.files.text import clean
from pipeline.model.cases import Case
from pipeline.model.errors import InvalidInput, JudgeError, NoReference, NoSuchCase, Unaffordable
from pipeline.model.invocation import Invocation
from pipeline.model.verdict import Finding
from pipeline.problems.external.checks import ADD_A_REFERENCE, OutputChecks
from pipeline.problems.external.spec import CaseFlags as CaseFlags
from pipeline.problems.external.spec import ExternalInput, ExternalSpec
from pipeline.problems.generators.program import Generator
from pipeline.problems.interface import Family, OpenProblem, Rng
from pipeline.problems.validators.program import Validators
from reports.scanning import count_tokens

if TYPE_CHECKING:
    from pipeline.problems.external.referee import RefereedChecks
    from pipeline.problems.protocols.referee import Referee

_NO_ANSWER = f"there is no answer to compare with; {ADD_A_REFERENCE}"
_MANY_DRAWS = 60
_MUTATION_TRIES = 8
_MUTANT_CPU_S = 0.5  # A valid input may still be too hard for a brute force.


class ExternalProblem(OpenProblem[ExternalInput]):
    def __init__(self, spec: ExternalSpec, machine: Machine) -> None:
        self._spec = spec
        self._generators = {each.name: Generator(each.program, machine) for each in spec.generators}
        self._validators = Validators(spec, machine)
        invoked = spec.way == "batch" and any(any(flags.invocation) for flags in spec.flags)
        self.way = "invoked" if invoked else spec.way
        self._lenient = {each.name for each in spec.generators if each.lenient}
        self.needs_answer = spec.way == "batch"
        self._checks = _checks_for(spec)(spec, machine, self._compare)
        self.named_cases = spec.case_flags.keys()
        makers = [each.program for each in spec.generators if not each.lenient]
        needed = [*makers, makers and spec.reference, *spec.checkers, spec.interactor]
        self.sources = [each.source for each in (*needed, *spec.validators) if each]
        self.validates = bool(spec.validators and not spec.validators_missing)
        self.can_mutate = self.validates and bool(spec.reference)
        self.families = {
            each.name: Family(each.name, f"whatever {each.program.title} prints", each.sizes)
            for each in spec.generators
        }

    def load(self, data: bytes, answer: bytes | None = None, case: str = "") -> ExternalInput:
        spec = self._spec
        data, answer = clean(data), None if answer is None else clean(answer)
        if flags := spec.case_flags.get(case):
            self._validators.validate(data, flags)  # A judge would not tidy a package's test.
            return ExternalInput(data, flags, answer)
        return self._read(data, spec.flags, answer)

    def invocation(self, instance: ExternalInput) -> Invocation:
        return instance.flags.invocation

    def render(self, instance: ExternalInput) -> bytes:
        return instance.data

    def size(self, instance: ExternalInput) -> int:
        return count_tokens(instance.data)

    def generate(self, family: str, size: int | None, seed: int) -> ExternalInput:
        try:
            return self._generate(family, size, seed)
        except JudgeError as error:
            if family in self._lenient:
                raise NoSuchCase(error.message) from None
            raise

    def generate_together(self, cases: Sequence[Case]) -> None:
        for name, generator in self._generators.items():
            own = (each for each in cases if each.family == name)
            generator.make_together(
                [self._origin(name, each.size, each.seed) for each in own if each.seed is not None]
            )

    def confirm_input(self, case: Case) -> bool:
        if case.seed is None or case.family not in self._generators:
            return True
        return self._generators[case.family].confirm(
            self._origin(case.family, case.size, case.seed)
        )

    def _origin(self, family: str, size: int | None, seed: int) -> Origin:
        sizes = self.families[family].sizes
        return Origin(seed, (sizes[-1] if size is None else size) if sizes else None, family)

    def _generate(self, family: str, size: int | None, seed: int) -> ExternalInput:
        generator, origin = self._generators[family], self._origin(family, size, seed)
        data = generator.make(origin)
        try:
            return replace(self._read(data, self._spec.flags), origin=origin)
        except InvalidInput as error:
            message = f"{generator.title} made an invalid input: {error}"
            raise JudgeError(message, b"The input begins:\n" + data[:1000]) from None

    def answer(self, instance: ExternalInput) -> bytes | None:
        return self._checks.answer(instance)

    def answer_within(self, instance: ExternalInput, cpu_s: float) -> bytes | None:
        answer = self._checks.answer(instance, cpu_s)
        if answer is None and self.needs_answer and not (self._spec.checkers or self._spec.inner):
            raise NoReference(_NO_ANSWER)
        return answer

    def answer_together(self, instances: Sequence[ExternalInput]) -> Sequence[float | None]:
        reference = self._checks.reference
        return reference.answer_together(instances) if reference else ()

    def confirm_answer(self, instance: ExternalInput) -> bool:
        return not self._checks.reference or self._checks.reference.confirm(instance)

    def check(self, instance: ExternalInput, output: bytes) -> Finding:
        return self._checks.check(instance, self.answer(instance), output)

    def referee(self, instance: ExternalInput) -> "Referee":
        return cast("RefereedChecks", self._checks).referee(instance)

    def hint(self, instance: ExternalInput, output: bytes) -> str:
        answer, comparison = self.answer(instance), instance.flags.comparison
        if self._spec.checkers or answer is None:
            return ""
        return comparison.hint(comparison.text(output), answer)

    def self_test(self, instance: ExternalInput) -> list[str]:
        warnings = []
        for family in (each for each in self._spec.generators if not each.lenient):
            size = family.sizes[-1] if family.sizes else None
            warnings += self._generators[family.name].self_test(size)
        warnings += self._checks.self_test(instance, self.answer(instance))
        if self._spec.validators and not self._validators.vouch(instance.flags):
            warnings.append("the validator accepts nonsense, so shrinking does not rely on it")
        return warnings

    def mutate(self, instance: ExternalInput, rng: Rng) -> ExternalInput:
        if self._spec.reference and self._validators.vouch(instance.flags):
            rows = text.split(instance.data)
            for _ in range(_MUTATION_TRIES):
                try:
                    mutant = self.edited(instance, text.join(text.mutate(rows, rng)))
                    if self._is_answered(instance):
                        answer = self._checks.answer(mutant, _MUTANT_CPU_S)
                        self._checks.check_reference(mutant, answer)
                    return mutant
                except InvalidInput:
                    continue
                except JudgeError:
                    break
        return instance

    def reductions(self) -> Sequence[Reduction[ExternalInput]]:
        return [
            *over_draws(self._draws, self._steered),
            *self._own_reductions(),
            *over_text(lambda each: each.data if self.can_edit(each) else b"", self.edited),
        ]

    def shrink_advice(self, instance: ExternalInput) -> str:
        if self.can_edit(instance):
            return ""
        if self._validators.vouch(instance.flags):
            return "add a brute.* program or --ref, so that smaller inputs have answers"
        edit = "a validator (validator.* or --validator) that refuses every invalid input"
        if not instance.origin:
            return f"add {edit}, so that lines and numbers can be taken out"
        draws = self._draws(instance)
        if sum(draw.value == draw.simplest for draw in draws) > max(_MANY_DRAWS, 0.8 * len(draws)):
            return f"if the generator prints a fixed number of tests, draw that too, or add {edit}"
        has_size = instance.origin.size is not None
        if len(draws) > has_size:  # The size counts as a draw.
            return ""
        sized = "" if has_size else "give the generator a {size} with --gen, or "
        return f"{sized}write the generator in Python with `random`, or add {edit}"

    def _read(
        self, data: bytes, choices: Iterable[CaseFlags], answer: bytes | None = None
    ) -> ExternalInput:
        return ExternalInput(*self._validators.first_valid(data, choices), answer)

    def edited(self, instance: ExternalInput, data: bytes) -> ExternalInput:
        self._validators.validate(data, instance.flags)
        return ExternalInput(data, instance.flags)

    def _compare(self, instance: ExternalInput, answer: bytes | None, output: bytes) -> Finding:
        if answer is None:
            raise NoReference(_NO_ANSWER)
        comparison = instance.flags.comparison
        return comparison.judge(comparison.text(output), answer)

    def _is_answered(self, instance: ExternalInput) -> bool:
        try:
            self._checks.answer(instance, 0)
        except Unaffordable:
            return False
        return True

    def _own_reductions(self) -> Sequence[Reduction[ExternalInput]]:
        return ()

    def can_edit(self, instance: ExternalInput) -> bool:
        answerable = bool(self._spec.reference) or instance.answer is None
        return answerable and self._validators.vouch(instance.flags)

    def _draws(self, instance: ExternalInput) -> Draws:
        generator = instance.origin and self._generators[instance.origin.family]
        return generator.draws_of(instance.origin) if generator and generator.recordable else ()

    def _steered(self, instance: ExternalInput, draws: Draws) -> ExternalInput:
        assert instance.origin  # Or there would be no draws.
        data, origin = self._generators[instance.origin.family].steer(instance.origin, draws)
        return replace(self._read(data, [instance.flags]), origin=origin)


def _checks_for(spec: ExternalSpec) -> type[OutputChecks]:
    if spec.way == "batch":
        return OutputChecks
    from pipeline.problems.external.referee import RefereedChecks

    return RefereedChecks
