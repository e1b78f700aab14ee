"""Spares a hunt the kinds of input that triage has disputed again and again.

An input that breaks a promise of the statement mostly shows in the problem's own programs: the
reference fails on it or never ends. `Solver.objector` is for those that show only in a failure.
"""

import time
from collections.abc import Callable, Container, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from pipeline.judging.input_counts import LIKE_DISPUTED
from pipeline.judging.tasks import Outcome
from pipeline.judging.trial import Trial, passing_over
from pipeline.model.errors import JudgeError, Unaffordable
from pipeline.model.records import Record
from pipeline.model.verdict import Verdict
from pipeline.problems.input import SMALL_BYTES, Input
from pipeline.problems.problem import Problem
from pipeline.problems.references.costs import HUNT_BUDGET
from pipeline.search.executors import Run

ENOUGH_DISPUTES = 3
_SHORT_S, _LONG_S = 0.1, 1
"""After this time on a short input, or on a long one, the reference is taken to hang."""


class Sign(Enum):
    FAULT = auto()
    """The reference or the checker fails on it."""
    HANG = auto()
    """The reference is an accepted submission, and does not end."""


class Doubted(NamedTuple):
    """What a slice passes over, of the inputs that are guesses."""

    signs: frozenset[Sign] = frozenset()

    def trials(
        self,
        run: Run,
        inputs: Sequence[Input],
        judged: Callable[[Sequence[Input]], Iterator[Trial]],
    ) -> Iterator[Trial]:
        problem = run.judge.problem(run.solver)
        if not (self.signs and problem.needs_answer):
            return judged(inputs)
        return passing_over(inputs, [*self._refusals(problem, inputs, run.deadline)], judged)

    def _refusals(
        self, problem: Problem, inputs: Sequence[Input], deadline: float
    ) -> Iterator[str]:
        problem.oracle.screen(inputs)
        for input in inputs:
            has_sign = problem.validity.is_guess(input) and self._has_sign(problem, input)
            yield LIKE_DISPUTED if has_sign else ""
            if time.monotonic() > deadline:
                return

    def _has_sign(self, problem: Problem, input: Input) -> bool:
        try:
            if Sign.HANG in self.signs:  # What it misses so is no sign of what it can afford.
                problem.oracle.answer(
                    input, _SHORT_S if len(input.data) <= SMALL_BYTES else _LONG_S
                )
            elif problem.oracle.obtain(input, HUNT_BUDGET):
                return False
        except Unaffordable:
            return True
        except JudgeError:
            return Sign.FAULT in self.signs
        return Sign.FAULT in self.signs and problem.fails_by_itself(input)


class Doubts:
    """What one solver's hunt has heard from triage. `is_quick` if the reference is accepted."""

    def __init__(self, is_quick: bool) -> None:
        self._is_quick = is_quick
        self._faults, self._has_hung = 0, False
        self._unanswered: list[str] = []
        """The symptoms of such failures, while triage has them."""

    def doubted(self, is_closing: bool) -> Doubted:
        """Triage takes seconds over a hang, so a first one is not risked if more are likely."""
        signs = {Sign.FAULT} if self._faults >= ENOUGH_DISPUTES else set[Sign]()
        if self._is_quick and (signs or self._has_hung or is_closing):
            signs.add(Sign.HANG)
        return Doubted(frozenset(signs))

    def hear(self, outcome: Outcome, failure: Record) -> None:
        if failure.name not in outcome.guesses:
            return
        if failure.verdict == Verdict.JE:  # On a guess, that is always disputed.
            self._faults += 1
        elif failure.name in outcome.unanswered:
            self._unanswered.append(failure.symptom)

    def settle(self, disputed: Container[str]) -> None:
        """`disputed` are the symptoms of which triage has upheld no failure."""
        self._has_hung |= any(each in disputed for each in self._unanswered)
        self._unanswered = []
