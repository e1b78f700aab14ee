"""Puts the functions of a module behind the problem interface."""

from __future__ import annotations

import inspect
import math
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from numbers import Real
from random import Random
from typing import TYPE_CHECKING, Any

from generators.reduce.draws import Draws
from generators.reduce.origin import Origin, recorded_draws, steering_limit_s
from generators.reduce.passes import Reduction, over_draws, over_text, ready_made
from generators.reduce.recorder import Tape
from pipeline.files.text import clean
from pipeline.model.errors import InvalidInput, JudgeError, NoReference, Unaffordable
from pipeline.model.trace import Trace
from pipeline.model.verdict import Finding
from pipeline.problems.authoring.problem import Function, Functions
from pipeline.problems.authoring.tokens import Tokens
from pipeline.problems.interface import Family, OpenProblem, output_text, refuses_garbage
from pipeline.problems.module.answers import Answers
from pipeline.problems.module.checking import AnswerTokens, run_check, takes_answer
from pipeline.problems.module.guard import Guard
from pipeline.problems.module.inputs import ModuleInput, ModuleInputs, decode, encode
from pipeline.problems.module.tracer import trace_check
from pipeline.problems.references.extent import extent_of

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy
    from numpy.random import Generator

MUTATION_TRIES = 20


class ModuleProblem(OpenProblem[ModuleInput]):
    """Every instance that leaves here has passed the module's own parser."""

    def __init__(self, functions: Functions, guard: Guard) -> None:
        self._functions = functions
        self._single = functions.single
        self._guard = guard
        self._inputs = ModuleInputs(functions.single)
        self._check_takes_answer = takes_answer(functions.single["check"])
        self.needs_answer = self._check_takes_answer
        self._answers = Answers(guard)
        self._draws_of = recorded_draws(lambda origin: self._steer(origin, ())[1], JudgeError)
        self.can_mutate = bool(functions.mutations)
        self.validates = "parse" in functions.single
        self.families = {
            name: Family(name, _summary(sized.function), sized.sizes, sized.worst)
            for name, sized in functions.families.items()
        }

    def load(self, data: bytes, answer: bytes | None = None, case: str = "") -> ModuleInput:
        answer = None if answer is None else clean(answer)
        if "parse" in self._single and "render" in self._single:
            value = self._guard.call(
                "parse", self._inputs.parse, clean(data), passing=(InvalidInput,)
            )
            return self._made("render", lambda: value, answer)
        return self._guard.call(
            "parse", self._inputs.read, clean(data), answer, passing=(InvalidInput,)
        )

    def render(self, instance: ModuleInput) -> bytes:
        return instance.data

    def size(self, instance: ModuleInput) -> int:
        return instance.size

    def check(self, instance: ModuleInput, output: bytes) -> Finding:
        return self._checked(instance, Tokens(decode(output_text(output))))

    def trace(self, instance: ModuleInput, output: bytes) -> Trace | None:
        return trace_check(partial(self._checked, instance), decode(output_text(output)))

    def _checked(self, instance: ModuleInput, tokens: Tokens) -> Finding:
        extra = []
        if self._check_takes_answer:
            if (answer := self.answer(instance)) is None:
                raise self._no_answer()
            extra.append(AnswerTokens(decode(answer)))
        return self._guard.call("check", self._check, instance, tokens, extra)

    def generate(self, family: str, size: int | None, seed: int) -> ModuleInput:
        sized = self._functions.families[family]
        n = sized.sizes[0] if size is None else size
        made = self._made(f"family {family} (size {n})", partial(sized.function, n, Random(seed)))
        return replace(made, origin=Origin(seed, n, family, sized.sizes[0]))

    def strategy(self, sizes: range) -> SearchStrategy[ModuleInput] | None:
        from hypothesis import reject, strategies
        from hypothesis.errors import UnsatisfiedAssumption

        @strategies.composite
        def instances(draw: DrawFn, function: Function, low: int, high: int) -> ModuleInput:
            n = draw(strategies.integers(low, high))
            found = self._guard.call(
                "a strategy",
                lambda: self._inputs.if_valid(draw(function(n))),
                passing=(UnsatisfiedAssumption,),
            )
            return found or reject()

        choices = []
        for sized in self._functions.strategies:
            low, stop = max(sizes.start, sized.sizes.start), min(sizes.stop, sized.sizes.stop)
            if low < stop:
                choices.append(instances(sized.function, low, stop - 1))
        return strategies.one_of(choices) if choices else None

    def mutate(self, instance: ModuleInput, rng: Generator) -> ModuleInput:
        if not self.can_mutate:
            return instance
        return self._guard.call("a mutation", self._mutate, instance, Random(rng.bytes(8)))

    def objective(self, instance: ModuleInput, output: bytes, finding: Finding) -> float | None:
        if "objective" in self._single:
            return self._guard.call("objective", self._objective, instance, output)
        return None if finding.moves is None else finding.moves / (finding.bound or 1)

    def reductions(self) -> Sequence[Reduction[ModuleInput]]:
        return [
            *over_draws(lambda each: self._draws_of(each.origin), self._steered),
            *(ready_made(partial(self._reduce, each)) for each in self._functions.reductions),
            *(over_text(self.render, lambda _, data: self.load(data)) if self._can_edit else ()),
        ]

    def shrink_advice(self, instance: ModuleInput) -> str:
        if self._functions.reductions or self._can_edit:
            return ""
        if len(self._draws_of(instance.origin)) > 1:  # The size counts as a draw.
            return ""
        edit = "answer" if self._parse_vouches else "parse that rejects every invalid input"
        return (
            f"add a function marked @problem.{edit}, so that lines and numbers can be taken out,"
            " or one marked @problem.reduction that yields simpler instances"
        )

    def answer(self, instance: ModuleInput) -> bytes | None:
        if instance.answer is not None or "answer" not in self._single:
            return instance.answer
        return self.answer_within(instance, math.inf)

    def answer_within(self, instance: ModuleInput, cpu_s: float) -> bytes | None:
        if instance.answer is not None or not (function := self._single.get("answer")):
            if instance.answer is None and self.needs_answer:
                raise self._no_answer()
            return instance.answer
        if not instance.made_answer:
            if not cpu_s:
                raise Unaffordable("answer was given no time")
            extent = extent_of(instance.data, instance.size)
            made = self._answers.make(
                lambda: encode(function(self._inputs.value(instance))), extent, cpu_s
            )
            instance.made_answer.append(made)
        return instance.made_answer[0]

    def self_test(self, instance: ModuleInput) -> list[str]:
        warnings = []
        answer = self.answer(instance)
        if answer is not None and (finding := self.check(instance, answer)).reason:
            complaint = f"rejects the expected answer: {finding.message}"
            if instance.answer is None:
                raise self._guard.misuse(f"its check {complaint}")
            # An answer file may hold only a part of an output, such as the best value.
            warnings.append(f"the problem's check {complaint}")
        if not any(self.check(instance, output).reason for output in (b"", b"?! -1 nan\n")):
            complaint = "accepts both an empty output and nonsense; it must `raise Reject(...)`"
            if answer and answer.strip():
                raise self._guard.misuse(f"its check {complaint}")
            warnings.append(f"the problem's check {complaint}")
        for name, sized in self._functions.families.items():
            size = min(sized.sizes[-1], max(sized.sizes[0], 20))
            if self.generate(name, size, 1) != self.generate(name, size, 1):
                warnings.append(
                    f"family {name} gives two inputs for one seed, so its cases cannot be made"
                    " again; draw only from its `rng`"
                )
        return warnings

    def _no_answer(self) -> NoReference:
        return NoReference(
            f"{self._guard.namespace.entry}: its check takes an answer, and this case has none; add"
            " a function marked @problem.answer, or an .ans file beside each test"
        )

    @cached_property
    def _parse_vouches(self) -> bool:
        return self.validates and refuses_garbage(self.load)

    @property
    def _can_edit(self) -> bool:
        return self._parse_vouches and ("answer" in self._single or not self._check_takes_answer)

    def _steer(self, origin: Origin, draws: Draws) -> tuple[ModuleInput, Origin]:
        """What the family makes when its draws follow these, and the draws that it really made."""
        origin, steered = origin.steered(draws)
        tape = Tape(steered.splitlines(), sys.exit)
        family, rng = self._functions.families[origin.family], tape.attach(Random(origin.seed))
        guard = self._guard.within(steering_limit_s(draws)) if draws else self._guard
        made = guard.call(
            "a family",
            lambda: self._inputs.read(self._inputs.text(family.function(origin.size, rng))),
        )
        return made, origin.recorded("".join(tape.lines))

    def _steered(self, instance: ModuleInput, draws: Draws) -> ModuleInput:
        assert instance.origin  # Or there would be no draws.
        made, origin = self._steer(instance.origin, draws)
        return replace(made, origin=origin)

    def _made(self, what: str, make: Callable[[], Any], answer: bytes | None = None) -> ModuleInput:
        """An instance from something that must only make valid ones."""
        try:
            return self._guard.call(
                what,
                lambda: self._inputs.read(self._inputs.text(make()), answer),
                passing=(InvalidInput,),
            )
        except InvalidInput as error:
            raise self._guard.misuse(f"{what} made an input that parse rejects: {error}") from None

    def _reduce(self, function: Function, instance: ModuleInput) -> Iterator[ModuleInput]:
        def candidates() -> Iterator[ModuleInput]:
            yield from filter(
                None, map(self._inputs.if_valid, function(self._inputs.value(instance)))
            )

        stream = candidates()
        while found := self._guard.call("a reduction", lambda: next(stream, None)):
            yield found

    # The methods below call the module's functions, so they run only under the guard.

    def _check(self, instance: ModuleInput, output: Tokens, extra: Sequence[Tokens]) -> Finding:
        return run_check(self._single["check"], self._inputs.value(instance), output, extra)

    def _mutate(self, instance: ModuleInput, rng: Random) -> ModuleInput:
        for _ in range(MUTATION_TRIES):
            function = rng.choice(self._functions.mutations)
            value = function(self._inputs.value(instance), rng)
            if value is None:
                raise TypeError(f"{function.__name__} must return the instance, and returned None")
            found = self._inputs.if_valid(value)
            if found and (found.size == instance.size or "size" not in self._single):
                return found
        return instance

    def _objective(self, instance: ModuleInput, output: bytes) -> float:
        value = self._single["objective"](
            self._inputs.value(instance), Tokens(decode(output_text(output)))
        )
        if not isinstance(value, Real) or not math.isfinite(value):
            raise TypeError(f"it must return a finite number, and returned {value!r}")
        return float(value)


def _summary(function: Function) -> str:
    return (inspect.getdoc(function) or "").partition("\n")[0]
