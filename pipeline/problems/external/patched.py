"""A built-in or Python problem, with outside programs in place of some of its parts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.model.verdict import Finding
from pipeline.problems.external.generator import Origin
from pipeline.problems.external.problem import CaseFlags, ExternalProblem, Input, Pass
from pipeline.problems.interface import OpenProblem

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy
    from numpy.random import Generator

    from pipeline.execution.machine import Machine
    from pipeline.model.trace import Trace
    from pipeline.problems.external.definition import ExternalDefinition


class PatchedProblem(ExternalProblem):
    """Every input passes the inner problem's parser, and then the outside validator if any."""

    def __init__(
        self, parts: ExternalDefinition, machine: Machine, inner: OpenProblem[Any]
    ) -> None:
        super().__init__(parts, machine)
        self._inner = inner
        self.can_mutate = inner.can_mutate
        self.validates = self.validates or inner.validates
        if not parts.generator:
            self.families, self.forms = inner.families, inner.forms
        if not parts.validators:  # The count would take in instances that the validator refuses.
            self.tiny_cases = inner.tiny_cases

    def size(self, instance: Input) -> int:
        return self._inner.size(instance.parsed)

    def complexity(self, instance: Input) -> tuple[int, ...]:
        return self._inner.complexity(instance.parsed)

    def generate(self, family: str, size: int | None, seed: int) -> Input:
        if self._generator:
            return super().generate(family, size, seed)
        try:
            return self._wrap(self._inner.generate(family, size, seed))
        except InvalidInput as error:
            raise JudgeError(f"family {family} made an invalid input: {error}") from None

    def tiny(self, size: int, index: int) -> Input:
        return self._wrap(self._inner.tiny(size, index))

    def strategy(self, sizes: range) -> SearchStrategy[Input] | None:
        from hypothesis import reject

        inner = self._inner.strategy(sizes)
        return None if inner is None else inner.map(lambda made: self._if_valid(made) or reject())

    def mutate(self, instance: Input, rng: Generator) -> Input:
        return self._if_valid(self._inner.mutate(instance.parsed, rng)) or instance

    def objective(self, instance: Input, output: bytes, finding: Finding) -> float | None:
        return None if self._checkers else self._inner.objective(instance.parsed, output, finding)

    def reductions(self) -> Sequence[Pass]:
        if inner := [partial(self._reduce, each) for each in self._inner.reductions()]:
            return [*self._steered_passes(), *inner]
        return super().reductions()

    def shrink_advice(self, instance: Input) -> str:
        return super().shrink_advice(instance) and self._inner.shrink_advice(instance.parsed)

    def answer(self, instance: Input) -> bytes | None:
        answer = super().answer(instance)
        return self._inner.answer(instance.parsed) if answer is None else answer

    def trace(self, instance: Input, output: bytes) -> Trace | None:
        return None if self._checkers else self._inner.trace(instance.parsed, output)

    def hint(self, instance: Input, output: bytes) -> str:
        return "" if self._checkers else self._inner.hint(instance.parsed, output)

    def self_test(self, instance: Input) -> list[str]:
        warnings = super().self_test(instance)
        if self._checkers:
            return warnings
        return warnings + self._inner.self_test(self._answered(instance, self.answer(instance)))

    def _admit(
        self,
        data: bytes,
        choices: Iterable[CaseFlags],
        answer: bytes | None = None,
        origin: Origin | None = None,
        tidy: bool = True,
    ) -> Input:
        return replace(self._wrap(self._inner.load(data, answer)), answer=answer, origin=origin)

    def _judge(self, instance: Input, answer: bytes | None, output: bytes) -> Finding:
        if self._checkers:
            return super()._judge(instance, answer, output)
        return self._inner.check(self._answered(instance, answer), output)

    def _answered(self, instance: Input, answer: bytes | None) -> Any:
        """The inner instance, carrying the outside reference's answer in place of its own."""
        if self._parts.reference and instance.answer is None:
            return self._inner.load(instance.data, answer)
        return instance.parsed

    def _wrap(self, parsed: Any) -> Input:
        instance = Input(self._inner.render(parsed), self._parts.flags[0], parsed=parsed)
        self._validate(instance.data, instance.flags)
        return instance

    def _if_valid(self, parsed: Any) -> Input | None:
        with suppress(InvalidInput):
            return self._wrap(parsed)
        return None

    def _reduce(self, propose: Callable[[Any], Iterator[Any]], instance: Input) -> Iterator[Input]:
        return filter(None, map(self._if_valid, propose(instance.parsed)))
