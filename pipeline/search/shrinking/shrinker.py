"""Shrinking. Reducers only propose; a predicate judges, and `Shrinker` keeps the best."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from pipeline.judging.trial import Trial
from pipeline.model.cases import Case, case_seed, content_hash, draw_bits
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.model.verdict import Verdict
from pipeline.problems.input import Input
from pipeline.problems.parts import Candidate, Reducer
from pipeline.problems.problem import Problem
from pipeline.problems.reducers.general import reducers_of
from pipeline.search.width import Width

_TINY_CASES = 400
_SEEDS = 24
# Shares of the budget: for one tiny size, for one size of one family, and for a fruitless pass.
_TINY_SHARE = 0.025
_PROBE_SHARE = 0.01
_PASS_SHARE = 0.02

Predicate = Callable[[Sequence[Input]], Iterable[Trial | None]]
"""For at least the first of some inputs, its trial if it is interesting, and otherwise None."""


class _OutOfTime(Exception):
    pass


@dataclass
class Shrinker:
    """Every input that it keeps is valid, and has satisfied the predicate."""

    problem: Problem
    case: Case
    """The recipe that was last kept."""
    best: Trial
    predicate: Predicate
    budget_s: float
    runs: int = 0

    def __post_init__(self) -> None:
        self._deadline = time.monotonic() + self.budget_s
        self._tried = {content_hash(self.best.input.data)}

    @property
    def size(self) -> int:
        return self.problem.size(self.best.input)

    def shrink(self) -> bool:
        """Returns whether it came to an end before its time did."""
        wrong = self.best.verdict is Verdict.WA and not self.best.other
        if wrong and not self.problem.oracle.can_answer_changes(self.best.input):
            return True
        try:
            self._try_tiny()
            if self.case.family in self.problem.generators:
                self._descend(self.case.family)
            self._try_families()
            self._reduce()
        except _OutOfTime:
            return False
        return True

    def _consider(self, candidates: Iterable[Candidate]) -> Iterator[bool]:
        """Says of each in turn whether it was kept, as simpler and still interesting."""
        left, width = iter(candidates), Width()
        while made := [self._make(each) for each in islice(left, width.begin())]:
            before = self.best
            trials: dict[Input, Trial | None] = {}
            for place, input in enumerate(made):
                if not (input and self._is_worth_a_run(input)):
                    yield False
                    continue
                if input not in trials:
                    self._check_time()
                    batch = list(filter(self._is_worth_a_run, filter(None, made[place:])))
                    trials.update(zip(batch, self.predicate(batch), strict=False))
                yield self._keep(input, trials[input])
            width.end(wasted=self.best is not before)

    def _make(self, candidate: Candidate) -> Input | None:
        self._check_time()
        try:
            input = candidate()
            if input.test != self.best.input.test:  # It will be saved under that test's name.
                input = self._admit(input)
        except (JudgeError, InvalidInput):
            return None  # A generator need not cope with sizes or draws that nobody asked it for.
        return input

    def _admit(self, changed: Input) -> Input:
        parent = self.best.input
        changed.test, changed.family = parent.test, self.case.family
        return self.problem.validity.admit_change(parent, changed)

    def _is_worth_a_run(self, input: Input) -> bool:
        if content_hash(input.data) in self._tried or self.problem.size(input) > self.size:
            return False
        # With no earlier bad move to hope for, only a simpler input is worth a run.
        settled = (self.best.finding.move or 0) <= 1
        return not settled or self._rank(self.best._replace(input=input)) < self._rank(self.best)

    def _keep(self, input: Input, trial: Trial | None) -> bool:
        self._tried.add(content_hash(input.data))
        self.runs += 1
        if trial is None or self._rank(trial) >= self._rank(self.best):
            return False
        self.best = trial
        return True

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise _OutOfTime

    def _rank(self, trial: Trial) -> tuple[int, int, tuple[int, ...]]:
        complexity = trial.input.view(self.problem.measure.complexity)
        return self.problem.size(trial.input), trial.finding.move or 0, complexity

    def _try_tiny(self) -> None:
        """A fault that shows at all in the tiniest sizes is best shown there."""
        for size, tiny in sorted(self.problem.tiny_cases.items()):
            if size >= self.size:
                return
            count = min(tiny.count, _TINY_CASES)
            until = time.monotonic() + _TINY_SHARE * self.budget_s
            indices = (step * tiny.count // count for step in range(count))
            for kept in self._consider(partial(self.problem.tiny, size, each) for each in indices):
                if kept:
                    return
                if time.monotonic() > until:
                    break

    def _descend(self, family: str, top: int | None = None) -> None:
        """Finds a small failing size of a family: by growing steps up to one, then by bisection."""
        sizes = self.problem.generators[family].sizes
        if sizes is None:
            self._probe(family, None, 10 * _SEEDS, stop_at_first=False)
            return
        low, high = sizes[0] - 1, min(top or self.case.size or sizes[-1], sizes[-1])
        step = 1
        while low + step < high:
            if self._probe(family, low + step, _SEEDS):
                high = low + step
            else:
                low += step
                step = max(1, (low - sizes[0]) // 2)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if self._probe(family, middle, _SEEDS) else (middle, high)

    def _try_families(self) -> None:
        """Another family may show the fault sooner, as a denser one overflows a counter sooner."""
        generators = self.problem.generators
        families = sorted(generators, key=lambda name: not generators[name].worst)
        until = (time.monotonic() + self._deadline) / 2  # The reducers need time too.
        for family in families if len(families) > 1 else ():
            size = min(self.size - 1, round(0.95 * self.size))
            if time.monotonic() > until:
                return
            if size in (generators[family].sizes or ()) and self._probe(family, size, _SEEDS):
                self._descend(family, size)

    def _probe(self, family: str, size: int | None, seeds: int, stop_at_first: bool = True) -> bool:
        """Tries the seed that last failed, and then others in each symmetry."""
        problem, first = self.problem, self.case.seed or 0
        until = time.monotonic() + _PROBE_SHARE * self.budget_s * seeds / _SEEDS
        symmetries = len(problem.symmetries)
        others = (
            case_seed(draw_bits(first, str(n)), first + n, symmetries) for n in range(1, seeds)
        )
        cases = [Case(self.case.name, family, size, seed) for seed in (first, *others)]
        screened = problem.screen(cases)
        candidates = (
            partial(problem.screened_input, case, screened[case])
            if case in screened
            else partial(problem.input_of, case)
            for case in cases
        )
        for case, kept in zip(cases, self._consider(candidates), strict=True):
            if kept:
                self.case = self.case._replace(family=family, size=size, seed=case.seed)
                if stop_at_first:
                    return True
            if time.monotonic() > until:
                break
        return False

    def _reduce(self) -> None:
        """Runs the reducers until none of them gains.

        One that gets nowhere gives way to the next, and has longer on a later lap: where the bug
        needs the size, no drop can succeed, and the passes that simplify must still get their turn.
        """
        fruitless_s, reducers = _PASS_SHARE * self.budget_s, reducers_of(self.problem)
        while True:
            before = self.best
            ended = [self._run_pass(each, fruitless_s) for each in reducers]
            if self.best is before:
                if all(ended):
                    return
                fruitless_s *= 3

    def _run_pass(self, reducer: Reducer, fruitless_s: float) -> bool:
        """Returns whether it ran out of candidates, and not of time."""

        def admitted(candidate: Candidate) -> Input:
            return self._admit(candidate())

        place = 0
        while True:
            until = time.monotonic() + fruitless_s
            # After a gain, what failed before it would mostly fail again; the next lap sees to it.
            candidates = islice(reducer.propose(self.best.input), place, None)
            for kept in self._consider(partial(admitted, each) for each in candidates):
                if kept:
                    break
                place += 1
                if time.monotonic() > until:
                    return False
            else:
                return True
