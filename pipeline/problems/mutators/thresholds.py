"""Moves one large number of an input to where the answer changes.

A square root in floating point, or a `<` for a `<=`, is wrong only just there, and no draw hits
such a place among a billion values.
"""

import math
import re
import time
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.problems.input import SMALL_BYTES, Input, Provenance
from pipeline.problems.parts import Mutator
from pipeline.problems.problem import Problem
from pipeline.problems.references.costs import WHOLE_BUDGET, Budget

if TYPE_CHECKING:
    from numpy.random import Generator as Rng

_LARGE = re.compile(rb"(?<!\S)-?[1-9][0-9]{2,39}(?!\S)")
_WHOLE = re.compile(rb"(?<!\S)-?[0-9]{1,40}(?!\S)")
_SHAKEN, _SHAKE_PARTS = 0.7, 5
_PARTS = 8
_BITS_A_DOUBLING = 20
"""The steps grow faster in a wider number, so that it takes few more of them."""
_HURRIED = Budget(0.2, spare_s=0.5, share=0.05)
_HURRIED_S = 0.5
"""For one place, which takes dozens of answers."""


def threshold_finders(problem: Problem, hurries: bool = True) -> Sequence[Mutator]:
    """Unless it `hurries`, what it finds does not depend on the machine's speed."""
    return [_Thresholds(problem, hurries)] if problem.reference and problem.needs_answer else []


class _Thresholds:
    """Gives the two sides of each place in turn."""

    def __init__(self, problem: Problem, hurries: bool) -> None:
        self._problem, self._hurries = problem, hurries
        self._other_side: tuple[Input, Input] | None = None

    def mutate(self, parent: Input, rng: "Rng", examples: Sequence[Input]) -> Input | None:
        if found := self._other_side:
            self._other_side = None
            return found[1] if found[0].flags == parent.flags else None
        is_short = len(parent.data) <= SMALL_BYTES and _LARGE.search(parent.data)
        if not (is_short and self._problem.validity.guards_mutants(parent)):
            return None
        if rng.random() < _SHAKEN:
            parent = self._shaken(parent, rng)
        if not (numbers := list(_LARGE.finditer(parent.data))):
            return None
        number = numbers[rng.integers(len(numbers))]
        line = _Line(self._problem, self._hurries, parent, number, int(rng.choice([-1, 1])))
        if not (distance := line.first_change()):
            return None
        self._other_side = parent, line.at(distance - 1)
        return line.at(distance)

    def _shaken(self, parent: Input, rng: "Rng") -> Input:
        """With the rows moved a little, if that is valid. A sample's points are often in line."""
        head, rest = parent.data.split(b"\n", 1) if b"\n" in parent.data else (parent.data, b"")
        reach = min((abs(int(each)) for each in _LARGE.findall(rest)), default=0) // _SHAKE_PARTS

        def moved(number: re.Match[bytes]) -> bytes:
            return b"%d" % (int(number[0]) + round(reach * rng.uniform(-1, 1)))

        data = head + b"\n" + _WHOLE.sub(moved, rest)
        with suppress(InvalidInput, JudgeError):
            shaken = Input(data, Provenance.EDITED, family=parent.family)
            return self._problem.validity.admit_change(parent, shaken)
        return parent


class _Line:
    """The inputs that differ from one in a single number, by their distance from it."""

    def __init__(
        self, problem: Problem, hurries: bool, parent: Input, number: re.Match[bytes], sign: int
    ) -> None:
        self._problem, self._budget = problem, _HURRIED if hurries else WHOLE_BUDGET
        self._deadline = time.monotonic() + _HURRIED_S if hurries else math.inf
        self._parent, self._number, self._sign = parent, number, sign
        self._most = abs(int(number[0])) - 1

    def at(self, distance: int) -> Input:
        data, (start, end) = self._parent.data, self._number.span()
        value = int(self._number[0]) + self._sign * distance
        changed = b"%b%d%b" % (data[:start], value, data[end:])
        return Input(changed, Provenance.EDITED, family=self._parent.family)

    def first_change(self) -> int | None:
        """A distance at which the answer is another than just before. None if the answer has no
        level stretch here, or none that ends."""
        answers = self._answers([0, 1])
        if (level := answers(0)) is None or not self._is_valid(1) or answers(1) != level:
            return None
        stride = 4 << self._most.bit_length() // _BITS_A_DOUBLING
        near, far = 1, min(2 * stride, self._most)
        while (is_valid := self._is_valid(far)) and self._answers([far])(0) == level:
            if far == self._most or time.monotonic() > self._deadline:
                return None
            near, far = far, min(stride * far, self._most)
        # What lies between two valid inputs is taken to be valid too, until it is proposed.
        while is_valid and far - near > 1:
            if time.monotonic() > self._deadline:
                return None
            places = sorted({near + (far - near) * part // _PARTS for part in range(_PARTS + 1)})
            differs = partial(_differs, self._answers(places), level)
            place = bisect_left(range(len(places) - 1), True, 1, key=differs)
            near, far = places[place - 1 : place + 1]
        return far if is_valid else None

    def _is_valid(self, distance: int) -> bool:
        with suppress(InvalidInput, JudgeError):
            return bool(self._problem.validity.admit_change(self._parent, self.at(distance)))
        return False

    def _answers(self, distances: Sequence[int]) -> Callable[[int], bytes | None]:
        """By place. They are made in one go if that is quick, and else only when asked for."""
        inputs, oracle = list(map(self.at, distances)), self._problem.oracle
        oracle.screen(inputs)

        def answer(place: int) -> bytes | None:
            with suppress(JudgeError):
                return oracle.answer_within(inputs[place], self._budget)
            return None

        return answer


def _differs(answers: Callable[[int], bytes | None], level: bytes, place: int) -> bool:
    return answers(place) != level
