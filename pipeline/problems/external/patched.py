"""A built-in or Python problem, with outside programs in place of some of its own."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from generators.reduce.passes import Candidate, Reduction
from pipeline.execution.machine import Machine
from pipeline.model.errors import InvalidInput, JudgeError, NoSuchCase
from pipeline.model.trace import Trace
from pipeline.model.verdict import Finding
from pipeline.problems.external.problem import ExternalProblem
from pipeline.problems.external.spec import CaseFlags, ExternalInput, ExternalSpec
from pipeline.problems.interface import OpenProblem, Rng, Strategy, refuses_garbage


class PatchedProblem(ExternalProblem):
    """Every input passes the inner problem's parser, and then the outside validator if any."""

    def __init__(self, spec: ExternalSpec, machine: Machine, inner: OpenProblem[Any]) -> None:
        super().__init__(spec, machine)
        self._inner = inner
        self.can_mutate = inner.can_mutate
        self.validates = self.validates or inner.validates
        if not spec.generators:
            self.families, self.forms = inner.families, inner.forms
            self.counts_seeds = inner.counts_seeds
            self.size_name = inner.size_name
        if not spec.validators:  # The count would take in instances that the validator refuses.
            self.tiny_cases = inner.tiny_cases

    def size(self, instance: ExternalInput) -> int:
        return self._inner.size(instance.parsed)

    def complexity(self, instance: ExternalInput) -> tuple[int, ...]:
        return self._inner.complexity(instance.parsed)

    def generate(self, family: str, size: int | None, seed: int) -> ExternalInput:
        if self._generators:
            return super().generate(family, size, seed)
        try:
            return self._wrap(self._inner.generate(family, size, seed))
        except NoSuchCase:
            raise
        except InvalidInput as error:
            raise JudgeError(f"family {family} made an invalid input: {error}") from None

    def tiny(self, size: int, index: int) -> ExternalInput:
        return self._wrap(self._inner.tiny(size, index))

    def strategy(self, sizes: range) -> Strategy | None:
        from hypothesis import reject

        inner = self._inner.strategy(sizes)
        return None if inner is None else inner.map(lambda made: self._if_valid(made) or reject())

    def mutate(self, instance: ExternalInput, rng: Rng) -> ExternalInput:
        return self._if_valid(self._inner.mutate(instance.parsed, rng)) or instance

    def objective(self, instance: ExternalInput, output: bytes, finding: Finding) -> float | None:
        return (
            None if self._spec.checkers else self._inner.objective(instance.parsed, output, finding)
        )

    def shrink_advice(self, instance: ExternalInput) -> str:
        return super().shrink_advice(instance) and self._inner.shrink_advice(instance.parsed)

    def answer(self, instance: ExternalInput) -> bytes | None:
        answer = super().answer(instance)
        return self._inner.answer(instance.parsed) if answer is None else answer

    def answer_within(self, instance: ExternalInput, cpu_s: float) -> bytes | None:
        answer = super().answer_within(instance, cpu_s)
        return self._inner.answer_within(instance.parsed, cpu_s) if answer is None else answer

    def trace(self, instance: ExternalInput, output: bytes) -> Trace | None:
        return None if self._spec.checkers else self._inner.trace(instance.parsed, output)

    def visualise(self, instance: ExternalInput, output: bytes) -> bytes | None:
        return self._inner.visualise(instance.parsed, output)

    def hint(self, instance: ExternalInput, output: bytes) -> str:
        return "" if self._spec.checkers else self._inner.hint(instance.parsed, output)

    def self_test(self, instance: ExternalInput) -> list[str]:
        warnings = super().self_test(instance)
        if self._spec.checkers:
            return warnings
        return warnings + self._inner.self_test(self._answered(instance, self.answer(instance)))

    def _read(
        self, data: bytes, choices: Iterable[CaseFlags], answer: bytes | None = None
    ) -> ExternalInput:
        return replace(self._wrap(self._inner.load(data, answer)), answer=answer)

    def edited(self, instance: ExternalInput, data: bytes) -> ExternalInput:
        return self._wrap(self._inner.load(data))

    def _compare(self, instance: ExternalInput, answer: bytes | None, output: bytes) -> Finding:
        return self._inner.check(self._answered(instance, answer), output)

    def _own_reductions(self) -> Sequence[Reduction[ExternalInput]]:
        return [partial(self._reduce, each) for each in self._inner.reductions()]

    def can_edit(self, instance: ExternalInput) -> bool:
        """Only where an outside program gives what the inner problem lacks to shrink this text."""
        if not self._inner.shrink_advice(self._inner.load(instance.data)):
            return False
        answered = self._spec.reference and self._inner.validates
        return bool(answered and refuses_garbage(self._inner.load)) or super().can_edit(instance)

    def _answered(self, instance: ExternalInput, answer: bytes | None) -> Any:
        """The inner instance, carrying the outside reference's answer in place of its own."""
        if self._spec.reference and instance.answer is None:
            return self._inner.load(instance.data, answer)
        return instance.parsed

    def _wrap(self, parsed: Any) -> ExternalInput:
        instance = ExternalInput(self._inner.render(parsed), self._spec.flags[0], parsed=parsed)
        self._validators.validate(instance.data, instance.flags)
        return instance

    def _if_valid(self, parsed: Any) -> ExternalInput | None:
        with suppress(InvalidInput):
            return self._wrap(parsed)
        return None

    def _reduce(
        self, propose: Reduction[Any], instance: ExternalInput
    ) -> Iterator[Candidate[ExternalInput]]:
        return (partial(lambda make: self._wrap(make()), each) for each in propose(instance.parsed))
