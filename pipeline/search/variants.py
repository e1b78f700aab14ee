"""Tries edited copies of valid inputs, which reaches problems whose rules no format can state."""

import time
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from random import Random
from typing import Any

from generators.mutate.edits import Editor
from generators.mutate.repeats import Repetition, guess_repeat
from generators.reduce import text
from pipeline.judging.judge import SMALL_INPUT_BYTES, Judge
from pipeline.judging.tasks import SLICE_S, Outcome, Task
from pipeline.judging.trial import Prepared, Trial
from pipeline.model.cases import VARIANT, Case, content_hash, hashes_in
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.model.facts import Start
from pipeline.model.verdict import Verdict
from pipeline.problems.interface import OpenProblem, refuses_miscounts
from pipeline.search.found import SearchOutcome, report
from pipeline.search.strategies import HuntTarget, Strategy

_POOL = 300
_LENT = 24
"""Inputs of the pool that one task gets."""
_LARGEST_BYTES = 8 << 20
_LENGTHS = (
    *range(2, 33),
    *(round(k * 10**power) for power in range(1, 7) for k in (4, 5, 10, 15, 20, 25, 30)),
)
"""What statements give as the bound of a count."""
_LONG_NUMBER = 5000
"""Digits. A validator may refuse a shorter number only because it cannot read it."""


@dataclass(slots=True)
class VariantsOutcome(SearchOutcome):
    inputs: dict[str, bytes] = field(default_factory=dict)
    """Small ones that passed, by the hash of what the solver printed."""


@dataclass(frozen=True, kw_only=True)
class Variants(Task):
    """One slice of small edits to `starts` and `pool`, up to the first failure."""

    seed: int
    starts: Sequence[Case]
    pool: Sequence[bytes]
    trusted: bool = False
    """An earlier slice has found that something vouches for variants."""

    def run(self, judge: Judge) -> Outcome:
        problem, outcome = judge.problem(self.solver.problem_hash), VariantsOutcome()
        if not (starts := list(self._starts(judge))):
            return SearchOutcome(more=any(case.seed is not None for case in self.starts))
        outcome.more = self.trusted or _can_vary(problem, starts[0])
        deadline, random, width = time.monotonic() + SLICE_S, Random(self.seed), 2
        examples = [text.split(each.input) for each in starts]
        bases = [*examples, *map(text.split, self.pool)]
        maker = _VariantMaker(judge, self, starts[0].instance, Editor(examples, random), random)
        while outcome.more and (batch := self._batch(maker, bases, width, deadline)):
            for prepared, trial in zip(batch, self._judged(judge, batch), strict=True):
                # The validator may have let through what the reference or the checker cannot take.
                if trial.verdict is Verdict.AC:
                    bases += [text.split(prepared.input)] * self._keep(
                        judge, outcome, prepared, trial
                    )
                elif trial.verdict is not Verdict.JE:
                    found = report(judge, self.solver, VARIANT, prepared, trial)
                    found.unrecorded, found.more = outcome.unrecorded, True
                    return found
            width *= 3
        return outcome

    def _starts(self, judge: Judge) -> Iterator[Prepared]:
        for case in self.starts:
            with suppress(InvalidInput, JudgeError):
                prepared = judge.prepare_case(self.solver, case, self.files, remember=True)
                if len(prepared.input) <= SMALL_INPUT_BYTES and prepared.input.strip():
                    yield prepared

    def _batch(
        self, maker: "_VariantMaker", bases: Sequence[text.Rows], width: int, deadline: float
    ) -> list[Prepared]:
        found: list[Prepared] = []
        while len(found) < width and time.monotonic() < deadline:
            found += filter(None, [maker.near(bases)])
        return found

    def _judged(self, judge: Judge, batch: Sequence[Prepared]) -> Iterator[Trial]:
        done = 0
        while done < len(batch):
            trials = judge.evaluate_some(self.solver, batch[done:], Start.REUSED, SLICE_S)
            done += len(trials)
            yield from trials

    def _keep(
        self, judge: Judge, outcome: VariantsOutcome, prepared: Prepared, trial: Trial
    ) -> bool:
        """Whether it is small, and its output new. The longest of a slice gets a record."""
        outcome.unrecorded += 1
        if len(prepared.input) > max(map(len, outcome.files.values()), default=0):
            outcome.unrecorded -= not outcome.records
            longest = report(judge, self.solver, VARIANT, prepared, trial)
            outcome.records, outcome.files = longest.records, longest.files
        if not trial.execution or len(prepared.input) > SMALL_INPUT_BYTES:
            return False
        known = len(outcome.inputs)
        outcome.inputs[content_hash(trial.execution.stdout)] = prepared.input
        return len(outcome.inputs) > known


@dataclass(frozen=True, kw_only=True)
class LargeVariants(Variants):
    """Repeats a part of an input as often as the validator allows."""

    def _batch(
        self, maker: "_VariantMaker", bases: Sequence[text.Rows], width: int, deadline: float
    ) -> list[Prepared]:
        while time.monotonic() < deadline:
            if found := maker.largest(bases):
                return [found]
        return []

    def _judged(self, judge: Judge, batch: Sequence[Prepared]) -> Iterator[Trial]:
        return (judge.evaluate(self.solver, each) for each in batch)


@dataclass
class _VariantMaker:
    judge: Judge
    task: Task
    instance: Any
    """Any valid one, whose flags the variants get."""
    editor: Editor
    random: Random
    tried: set[bytes] = field(default_factory=set)

    def near(self, bases: Sequence[text.Rows]) -> Prepared | None:
        base = self.random.choice(bases)
        data = text.join(self.editor.vary(base))
        if data in self.tried or len(data) > SMALL_INPUT_BYTES or data == text.join(base):
            return None
        self.tried.add(data)
        return self._valid(data)

    def largest(self, bases: Sequence[text.Rows]) -> Prepared | None:
        """None unless the validator sets a bound: one that sets none may have forgotten it."""
        repeat = guess_repeat(self.random.choice(bases), self.random, digits=True)
        least = _LONG_NUMBER if _lengthens_a_number(repeat) else repeat.length + len(repeat.part)
        first, *longer = least, *(each for each in _LENGTHS if each > least)
        growth = len(text.join(repeat.times(1))) - len(text.join(repeat.rows))

        def copies(length: int) -> int:
            return (length - repeat.length) // len(repeat.part)

        @cache
        def made(more: int) -> Prepared | None:
            return self._valid(text.join(repeat.times(more)))

        if growth <= 0 or not made(copies(first)):
            return None
        counts = [copies(each) for each in longer if copies(each) * growth <= _LARGEST_BYTES]
        # From below, since a large input that is refused has cost much and told little.
        reach = next((at for at in range(0, len(counts), 7) if not made(counts[at])), len(counts))
        refused = bisect_left(counts, True, max(0, reach - 6), reach, key=lambda n: not made(n))
        return made(counts[refused - 1]) if 0 < refused < len(counts) else None

    def _valid(self, data: bytes) -> Prepared | None:
        solver = self.task.solver
        with suppress(InvalidInput, JudgeError):
            instance = self.judge.problem(solver.problem_hash).edited(self.instance, data)
            return self.judge.prepare(solver, instance, VARIANT)
        return None


def _can_vary(problem: OpenProblem[Any], start: Prepared) -> bool:
    """Most edits spoil the layout, so whatever vouches for them has to notice that."""
    edit = partial(problem.edited, start.instance)
    return problem.can_edit(start.instance) and refuses_miscounts(edit, start.input)


def _lengthens_a_number(repeat: Repetition) -> bool:
    words = (repeat.rows[line][column] for line, column in repeat.words)
    return not repeat.counts and any(text.number_of(word) is not None for word in words)


class VariantsStrategy(Strategy):
    """`pool` has one input for each output, so that rare answers are edited as often as any."""

    def __init__(
        self,
        target: HuntTarget,
        name: str,
        share: float,
        kind: type[Variants],
        starts: Iterator[Sequence[Case]],
        pool: dict[str, bytes],
    ) -> None:
        super().__init__(target, name, share)
        self._kind, self._starts, self._pool = kind, starts, pool
        self._more = True
        self._largest = -1

    def task(self) -> Task | None:
        if not self._more or not (starts := next(self._starts)):
            return None
        seed = self._next_seed(self.name)
        pool = Random(seed).sample([*self._pool.values()], min(_LENT, len(self._pool)))
        files: Mapping[str, bytes] = self.target.read(hashes_in(starts))
        return self._kind(
            solver=self.target.solver,
            files=files,
            seed=seed,
            starts=starts,
            pool=pool,
            trusted=self._largest > 0,
        )

    def done(self, task: Task, outcome: Outcome) -> None:
        super().done(task, outcome)
        self._more = isinstance(outcome, SearchOutcome) and outcome.more
        if not isinstance(outcome, VariantsOutcome):
            return
        self._pool |= outcome.inputs
        for old in [*self._pool][:-_POOL]:
            del self._pool[old]
        if (length := max(map(len, outcome.files.values()), default=0)) <= self._largest:
            outcome.records, outcome.files = [], {}
        self._largest = max(self._largest, length)
