"""Moves one large number of an input to where the answer changes.

A square root in floating point, or a `<` for a `<=`, is wrong only just there, and no draw hits
such a place among a billion values.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.problems.input import SMALL_BYTES, Input, Provenance
from pipeline.problems.parts import Mutator
from pipeline.problems.problem import Problem
from pipeline.problems.references.costs import Budget

if TYPE_CHECKING:
    from numpy.random import Generator as Rng

_LARGE = re.compile(rb"(?<!\S)[1-9][0-9]{2,39}(?!\S)")
_STRIDE = 16
_BUDGET = Budget(0.2, spare_s=0.5, share=0.05)


def threshold_finders(problem: Problem) -> Sequence[Mutator]:
    return [_Thresholds(problem)] if problem.reference and problem.needs_answer else []


class _Thresholds:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem

    def mutate(self, parent: Input, rng: "Rng", examples: Sequence[Input]) -> Input | None:
        numbers = list(_LARGE.finditer(parent.data)) if len(parent.data) <= SMALL_BYTES else []
        if not (numbers and self._problem.validity.guards_mutants(parent)):
            return None
        number = numbers[rng.integers(len(numbers))]

        def holding(value: int) -> Input:
            data = b"%b%d%b" % (parent.data[: number.start()], value, parent.data[number.end() :])
            return Input(data, Provenance.EDITED, family=parent.family)

        start, sign = int(number[0]), int(rng.choice([-1, 1]))
        distance = _first_change(
            lambda by: self._answer(parent, holding(start + sign * by)), start - 1
        )
        return holding(start + sign * (distance - int(rng.integers(2)))) if distance else None

    def _answer(self, parent: Input, changed: Input) -> bytes | None:
        problem = self._problem
        with suppress(InvalidInput, JudgeError):
            valid = problem.validity.admit_change(parent, changed)
            return problem.oracle.answer_within(valid, _BUDGET)
        return None


def _first_change(answer_at: Callable[[int], bytes | None], most: int) -> int | None:
    """A distance at which the answer is another than just before. None if it has no level stretch
    here, or none that ends."""
    level = answer_at(0)
    if level is None or answer_at(1) != level:
        return None
    near, far = 1, min(_STRIDE, most)
    while (answer := answer_at(far)) == level and far < most:
        near, far = far, min(_STRIDE * far, most)
    if answer in (level, None):
        return None
    while far - near > 1:
        middle = (near + far) // 2
        near, far = (middle, far) if answer_at(middle) == level else (near, middle)
    return far
