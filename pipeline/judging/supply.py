"""Turns waiting cases into inputs, as many at a time as one run of a launcher can take."""

import time
from collections import deque
from collections.abc import Mapping, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from pipeline.execution.alarm import Overdue
from pipeline.judging.input_counts import LIKE_DISPUTED, InputCounts
from pipeline.judging.judge import Judge
from pipeline.judging.tasks import Outcome
from pipeline.judging.trial import Trial
from pipeline.model.cases import CORPUS, EARLIER, GIVEN, TINY, Case, content_hash
from pipeline.model.errors import BrokenPromise, InvalidInput, JudgeError, NoSuchCase, Unaffordable
from pipeline.model.facts import Start
from pipeline.model.records import Answer
from pipeline.model.solver import Solver
from pipeline.problems.input import SMALL_BYTES, Input
from pipeline.problems.problem import Problem
from pipeline.store.packing import unpack

_OLD = EARLIER, CORPUS
"""The families of the inputs that earlier runs stored."""
_WIDEST = 512
_KEPT_TO_RUN = 0.25
"""Of the time that is left. An input that the slice has no time to run is made again later."""
_SAMPLED = 16
"""In each task, so many inputs are looked at for the branches that they take."""


class Proposal(NamedTuple):
    input: Input
    case: Case | None = None
    """None for an input that a search made up, and that only its bytes can bring back."""
    repeated: bool = False
    """It may have been run before, so it gets a record only if it fails."""


class CannotMake(Exception):
    """A program of the problem's own failed on this case."""

    def __init__(self, case: Case, error: Exception) -> None:
        self.case, self.error = case, error


class TooCostly(Overdue):
    """The alarm rang while this case was being made."""

    def __init__(self, case: Case) -> None:
        self.case = case


def fingerprint(case: Case, input: Input) -> str:
    """A generator that is seeded by the clock makes another input of the same recipe each time."""
    return case.input_hash if case.seed is None else content_hash(input.data)


def adopt_answer(problem: Problem, case: Case, input: Input, answers: Mapping[int, Answer]) -> None:
    """Gives the input what was made of it before the solvers ran, if anything was."""
    answer = None if case.position is None else answers.get(case.position)
    if answer is None or answer.input_hash != fingerprint(case, input):
        return
    if answer.miss:
        problem.oracle.adopt(input, Unaffordable(answer.miss))
    elif answer.refusal:
        problem.oracle.adopt(input, BrokenPromise(answer.refusal))
    elif answer.fault:
        problem.oracle.adopt(input, JudgeError(answer.fault, answer.stderr))
    else:
        problem.oracle.adopt(input, answer.packed and unpack(answer.packed))


class CaseSupply:
    """Gives the cases in order. One that no solver takes, or that has no input, is left out."""

    def __init__(
        self,
        judge: Judge,
        solvers: Sequence[Solver],
        cases: Sequence[Case],
        files: Mapping[str, bytes],
        start: Start,
        remember: bool = False,
        answers: Mapping[int, Answer] = {},
    ) -> None:
        self._answers = answers
        self._has_sizes = all(solver.sizes is not None for solver in solvers)
        self._counts = InputCounts()
        self._complaints: list[str] = []
        self._refused: dict[int, str] = {}
        self._invalid: dict[str, str] = {}
        """Why each of these files is not a valid input."""
        self._judge, self._solvers, self._files, self._remember = judge, solvers, files, remember
        self._problem = judge.problem(solvers[0])
        self._screens = start is Start.REUSED and not remember
        # Each chunk costs a reused program one start, and the cases are already cut to fit a slice.
        self._width = _WIDEST if start is Start.REUSED else 1
        self._waiting = deque(cases)
        self._ready: deque[Proposal] = deque()
        self._screened: dict[Case, Input] = {}

    @property
    def is_dry(self) -> bool:
        return not (self._ready or self._waiting)

    def peek(self, deadline: float) -> list[Proposal]:
        """Some small inputs or one large one; none if the time ran out. Raises `CannotMake`."""
        if not self._ready:
            self._fill(deadline - _KEPT_TO_RUN * max(0, deadline - time.monotonic()))
            self._width = min(4 * self._width, _WIDEST)
        small = list(takewhile(lambda each: len(each.input.data) <= SMALL_BYTES, self._ready))
        return small or list(islice(self._ready, 1))

    def used(self, trial: Trial) -> None:
        """The first proposal has been run. If its input was made afresh, so must the rest be."""
        proposed, case, _ = self._ready.popleft()
        assert case
        if trial.refusal:
            self._pass_over(case, trial.refusal)
        elif case.seed is not None:
            self._count(trial.input)
        if proposed.screened and trial.input is not proposed:
            self._waiting, self._screened = deque(self.rest()), {}
            self._ready.clear()

    def drop(self) -> None:
        """The first proposal is done with, and no solver has run it."""
        self._ready.popleft()

    def close(self, outcome: Outcome) -> None:
        outcome.rest, outcome.invalid, outcome.refused = self.rest(), self._invalid, self._refused
        self._counts.invalid = len(self._complaints)
        self._counts.complaint = next(iter(self._complaints), "")
        outcome.counts.add(self._counts)

    def rest(self) -> list[Case]:
        return [*(each.case for each in self._ready if each.case), *self._waiting]

    def _pass_over(self, case: Case, refusal: str) -> None:
        if case.seed is None and refusal != LIKE_DISPUTED:
            self._invalid[case.name] = self._counts.refusal = refusal
            return
        self._counts.pass_over(refusal)
        if case.position is not None and case.family != TINY:
            self._refused[case.position] = refusal

    def _count(self, input: Input) -> None:
        counts = self._counts
        counts.drawn += 1
        if counts.drawn <= _SAMPLED and (taken := self._problem.measure.branches(input)):
            counts.sampled += 1
            counts.branches.update({name: int(is_taken) for name, is_taken in taken.items()})

    def _fill(self, deadline: float) -> None:
        if self._screens and not self._screened:
            self._screened = self._problem.screen(list(islice(self._waiting, self._width)))
        while self._waiting and len(self._ready) < self._width:
            case = self._waiting.popleft()
            try:
                input = self._make(case)
            except Overdue:
                raise TooCostly(case) from None
            except Exception as error:
                if not self._ready:
                    raise CannotMake(case, error) from None
                self._waiting.appendleft(case)  # Cases are reported in order, so it waits its turn.
                return
            if input:
                self._ready.append(Proposal(input, case))
            if time.monotonic() > deadline or (input and len(input.data) > SMALL_BYTES):
                return

    def _make(self, case: Case) -> Input | None:
        problem, screened = self._problem, self._screened.pop(case, None)
        if self._has_sizes and not self._is_taken(case.size):
            return None
        try:
            if screened:
                input = problem.screened_input(case, screened)
            elif self._remember:
                input = self._judge.remembered_input(
                    self._solvers[0], case, self._files, self._complaints
                )
            else:
                input = problem.input_of(case, self._files, self._complaints)
            is_test = case.seed is None and case.size is None and case.family not in (*_OLD, GIVEN)
            if is_test and problem.is_batch and problem.oracle.lacks_answer(input):
                raise InvalidInput(problem.checker.no_answer)
        except NoSuchCase as error:
            if case.position is not None and case.family != TINY:
                self._refused[case.position] = str(error)
            return None
        except InvalidInput as error:
            if case.seed is not None:
                raise
            self._invalid[case.name] = str(error)
            return None
        except JudgeError as error:
            if case.family not in _OLD:  # A new validator need not be able to read an old input.
                raise
            self._invalid[case.name] = str(error)
            return None
        if self._answers:
            adopt_answer(problem, case, input, self._answers)
        if self._has_sizes and not self._is_taken(problem.as_made(case, input).size):
            return None
        return input

    def _is_taken(self, size: int | None) -> bool:
        return size is None or any(solver.takes(size) for solver in self._solvers)
