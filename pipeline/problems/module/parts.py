"""The functions of a module as the parts of a problem."""

from __future__ import annotations

import inspect
import math
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from numbers import Real
from random import Random
from typing import TYPE_CHECKING

from generators.reduce.draws import Draws
from generators.reduce.origin import Origin, recorded_draws, steering_limit_s
from generators.reduce.recorder import Tape
from hardcase.authoring.problem import Function, Functions, SizedFunction
from hardcase.authoring.tokens import Tokens
from pipeline.files.text import clean
from pipeline.model.errors import JudgeError, NoReference
from pipeline.model.trace import Trace
from pipeline.model.verdict import Direction, Finding
from pipeline.problems.checkers.proof import RejectionProof
from pipeline.problems.input import Input
from pipeline.problems.module.answers import ModuleReference
from pipeline.problems.module.checking import AnswerTokens, run_check, takes_answer
from pipeline.problems.module.guard import Guard
from pipeline.problems.module.inputs import ModuleInputs, decode
from pipeline.problems.module.tracer import trace_check
from pipeline.problems.parts import GARBAGE, AnswerUse, Candidate, Checker, Generator
from pipeline.problems.problem import Problem, Remedies
from pipeline.problems.validators.validity import Validity

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy
    from numpy.random import Generator as Rng

_HOW_TO_REJECT = "it must `raise Reject(...)`"
_REMEDIES = Remedies(
    reference="a function marked @problem.answer",
    validator="a function marked @problem.reduction that yields simpler instances, or one marked"
    " @problem.parse that rejects every invalid input",
    draws="have the family draw from its `rng`",
)


def module_problem(functions: Functions, guard: Guard) -> Problem:
    single = functions.single
    inputs = ModuleInputs(single, guard)
    return Problem(
        checker=_Check(inputs, single["check"], single.get("objective"), functions.score),
        validity=Validity((inputs,) if "parse" in single else ()),
        generators={name: _Family(inputs, name, each) for name, each in functions.families.items()},
        examples=partial(_examples, inputs, functions.strategies) if functions.strategies else None,
        mutators=tuple(_Mutation(inputs, each) for each in functions.mutations),
        reducers=tuple(_Reduction(inputs, each) for each in functions.reductions),
        reference=ModuleReference(inputs, single["answer"]) if "answer" in single else None,
        measure=inputs,
        remedies=_REMEDIES,
    )


class _Check(Checker):
    def __init__(
        self,
        inputs: ModuleInputs,
        check: Function,
        objective: Function | None,
        score: Direction | None,
    ) -> None:
        self._inputs, self._guard = inputs, inputs.guard
        self._check, self._objective = check, objective
        title = f"the check of {self._guard.namespace.entry}"
        self._proof = RejectionProof(title, _HOW_TO_REJECT, score)
        self.answer_use = AnswerUse.ALWAYS if takes_answer(check) else AnswerUse.NEVER
        self.no_answer = (
            f"{self._guard.namespace.entry}: its check takes an answer, and this case has none; add"
            f" {_REMEDIES.reference}, or an .ans file beside each test"
        )

    def check(self, input: Input, answer: bytes | None, output: bytes) -> Finding:
        finding = self._judge(input, answer, output)
        if not finding.reason:
            self._proof.before_accepting(partial(self._judge, input, answer), answer, output)
        return finding

    def trace(self, input: Input, answer: bytes | None, output: bytes) -> Trace | None:
        return trace_check(partial(self._checked, input, answer), decode(clean(output)))

    def objective(self, input: Input, output: bytes, finding: Finding) -> float | None:
        if not (objective := self._objective):
            return None if finding.moves is None else finding.moves / (finding.bound or 1)

        def call() -> float:
            value = objective(self._inputs.value(input), Tokens(decode(clean(output))))
            if not isinstance(value, Real) or not math.isfinite(value):
                raise TypeError(f"it must return a finite number, and returned {value!r}")
            return float(value)

        return self._guard.call("objective", call)

    def self_test(self, input: Input, answer: bytes | None) -> list[str]:
        if input.answer is not None:
            finding = self._judge(input, answer, input.answer)
            # For a check that reads it, the file may hold a part of an output, such as its value.
            is_part = finding.reason == "format" and self.answer_use is AnswerUse.ALWAYS
            if finding.reason and not is_part:
                raise JudgeError(
                    f"the problem's check rejects a test's answer file: {finding.message}; correct"
                    " the check or the file, or remove a file that is not needed"
                )
        for nonsense in (b"", GARBAGE):  # `Tokens` handles those, so a crash on one is a fault.
            self._judge(input, answer, nonsense)
        return self._proof.test(partial(self._judge, input, answer), answer)

    def _judge(self, input: Input, answer: bytes | None, output: bytes) -> Finding:
        return self._checked(input, answer, Tokens(decode(clean(output))))

    def _checked(self, input: Input, answer: bytes | None, output: Tokens) -> Finding:
        extra = []
        if self.answer_use is AnswerUse.ALWAYS:
            if answer is None:
                raise NoReference(self.no_answer)
            extra.append(AnswerTokens(decode(answer)))
        return self._guard.call(
            "check", lambda: run_check(self._check, self._inputs.value(input), output, *extra)
        )


class _Family(Generator):
    sizes: range

    def __init__(self, inputs: ModuleInputs, name: str, family: SizedFunction) -> None:
        self._inputs, self._name, self._function = inputs, name, family.function
        self.summary = (inspect.getdoc(family.function) or "").partition("\n")[0]
        self.sizes, self.worst = family.sizes, family.worst
        self._recorded = recorded_draws(self._record, JudgeError)

    def attempts(self, size: int | None, seed: int) -> list[Input]:
        n = self.sizes[0] if size is None else size
        make = partial(self._function, n, Random(seed))
        made = self._inputs.made_by(f"family {self._name} (size {n})", make)
        made.origin = Origin(seed, n, self._name, self.sizes[0])
        return [made]

    def draws(self, origin: Origin) -> Draws:
        return self._recorded(origin)

    def steer(self, origin: Origin, draws: Draws) -> Input:
        origin, steered = origin.steered(draws)
        tape, guard = Tape(steered.splitlines(), sys.exit), self._inputs.guard
        rng = tape.attach(Random(origin.seed))
        guard = guard.within(steering_limit_s(draws)) if draws else guard
        made = guard.call("a family", lambda: self._inputs.input(self._function(origin.size, rng)))
        return replace(made, origin=origin.recorded("".join(tape.lines)))

    def self_test(self) -> list[str]:
        size = min(self.sizes[-1], max(self.sizes[0], 20))
        if size and not any(self.attempts(size, seed)[0].data.strip() for seed in range(12)):
            raise self._inputs.guard.misuse(f"family {self._name} makes only empty inputs")
        if self.attempts(size, 1)[0].data == self.attempts(size, 1)[0].data:
            return []
        return [
            f"family {self._name} gives two inputs for one seed, so its cases cannot be made"
            " again; draw only from its `rng`"
        ]

    def _record(self, origin: Origin) -> Origin:
        return self.steer(origin, ()).origin or origin


@dataclass(frozen=True)
class _Mutation:
    inputs: ModuleInputs
    function: Function

    def mutate(self, parent: Input, rng: Rng, examples: Sequence[Input]) -> Input | None:
        mutant = self.inputs.guard.call("a mutation", self._call, parent, Random(rng.bytes(8)))
        resized = (
            mutant and self.inputs.name and self.inputs.size(mutant) != self.inputs.size(parent)
        )
        return None if resized else mutant

    def _call(self, parent: Input, rng: Random) -> Input | None:
        if (value := self.function(self.inputs.value(parent), rng)) is None:
            raise TypeError(f"{self.function.__name__} must return the instance, and returned None")
        return self.inputs.if_valid(value)


@dataclass(frozen=True)
class _Reduction:
    inputs: ModuleInputs
    function: Function

    def propose(self, input: Input) -> Iterator[Candidate]:
        stream = self._valid(input)
        while found := self.inputs.guard.call("a reduction", next, stream, None):
            yield partial(replace, found)

    def _valid(self, input: Input) -> Iterator[Input]:
        yield from filter(None, map(self.inputs.if_valid, self.function(self.inputs.value(input))))


def _examples(
    inputs: ModuleInputs, functions: Sequence[SizedFunction], sizes: range
) -> SearchStrategy[Input] | None:
    from hypothesis import reject, strategies
    from hypothesis.errors import UnsatisfiedAssumption

    @strategies.composite
    def drawn(draw: DrawFn, function: Function, low: int, high: int) -> Input:
        n = draw(strategies.integers(low, high))
        found = inputs.guard.call(
            "a strategy",
            lambda: inputs.if_valid(draw(function(n))),
            passing=(UnsatisfiedAssumption,),
        )
        return found or reject()

    choices = []
    for each in functions:
        low, stop = max(sizes.start, each.sizes.start), min(sizes.stop, each.sizes.stop)
        if low < stop:
            choices.append(drawn(each.function, low, stop - 1))
    return strategies.one_of(choices) if choices else None
