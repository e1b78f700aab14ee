"""Shrinking. Passes only propose; `Shrinker` decides, and keeps the best."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from generators.reduce.passes import Candidate, Reduction
from pipeline.judging.judge import Judge
from pipeline.judging.sanitized import evaluate_again
from pipeline.judging.trial import Prepared, Trial
from pipeline.model.cases import Case, case_seed, content_hash, draw_bits
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.model.facts import Start, Stop
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict

CLEARLY_OVER = 1.5
"""A timeout is shrunk only while it needs this multiple of the limit."""
_SCREENED = (Verdict.WA, Verdict.RE)
"""Only a fresh process tells about the limits."""
_WIDEST_BATCH = 64
_BATCH_S = 0.05
_TINY_CASES = 400
_SEEDS = 24
# Shares of the budget: for one tiny size, for one size of one family, and for a fruitless pass.
_TINY_SHARE = 0.025
_PROBE_SHARE = 0.01
_PATIENCE_SHARE = 0.02


class _OutOfTime(Exception):
    pass


@dataclass
class Shrinker:
    """Every instance that it keeps is valid, and has failed with the symptom in a fresh process."""

    judge: Judge
    solver: Solver
    case: Case
    """The recipe that last failed."""
    best: Prepared
    trial: Trial
    budget_s: float
    runs: int = 0

    def __post_init__(self) -> None:
        self.problem = self.judge.problem(self.solver.problem_hash)
        self._deadline = time.monotonic() + self.budget_s
        self._tried = {content_hash(self.best.input)}

    def shrink(self) -> bool:
        """Returns whether it came to an end before its time did."""
        try:
            self._try_tiny()
            if self.case.family in self.problem.families:
                self._descend(self.case.family)
            self._try_families()
            self._reduce()
        except _OutOfTime:
            return False
        return True

    def _consider(self, makers: Iterable[Candidate[Any]]) -> Iterator[bool]:
        """Says of each in turn whether it was kept, as simpler and failing alike.

        The longer none is, the more are made and run ahead, in one batch.
        """
        left, width = iter(makers), 1
        while True:
            began, before = time.monotonic(), self.best
            if not (made := [self._make(each) for each in islice(left, width)]):
                return
            trials: dict[int, Trial] = {}
            for place, candidate in enumerate(made):
                if not self._is_worth_a_run(candidate):
                    yield False
                    continue
                assert candidate
                if id(candidate) not in trials:
                    self._check_time()
                    later = filter(None, filter(self._is_worth_a_run, made[place + 1 :]))
                    batch = [candidate, *later]
                    trials.update(zip(map(id, batch), self._evaluate_some(batch), strict=False))
                yield self._keep(candidate, trials[id(candidate)])
            quick = self.best is before and time.monotonic() - began < _BATCH_S
            width = min(2 * width, _WIDEST_BATCH) if quick else max(1, width // 2)

    def _is_worth_a_run(self, candidate: Prepared | None) -> bool:
        if candidate is None:
            return False
        digest, sizes = content_hash(candidate.input), self.solver.sizes
        if digest in self._tried or (sizes is not None and candidate.size not in sizes):
            return False
        if candidate.size > self.best.size:
            return False
        # With no earlier bad move to hope for, only a simpler instance is worth a run.
        settled = (self.trial.finding.move or 0) <= 1
        return not settled or self._rank(candidate, self.trial) < self._rank(self.best, self.trial)

    def _keep(self, candidate: Prepared, trial: Trial) -> bool:
        self._tried.add(content_hash(candidate.input))
        self.runs += 1
        if trial.symptom != self.trial.symptom or not is_clear(trial):
            return False
        if trial.inherited != self.trial.inherited:  # That would be another bug.
            return False
        if self._rank(candidate, trial) >= self._rank(self.best, self.trial):
            return False
        self.best, self.trial = candidate, trial
        return True

    def _evaluate_some(self, batch: Sequence[Prepared]) -> list[Trial]:
        judge, symptom = self.judge, self.trial.symptom
        if self.trial.sanitizer:
            return [evaluate_again(judge, self.solver, batch[0], symptom)]
        start = Start.REUSED if self.trial.verdict in _SCREENED else Start.FRESH
        return judge.evaluate_some(self.solver, batch, start, _BATCH_S, sought=symptom)

    def _make(self, make: Candidate[Any]) -> Prepared | None:
        self._check_time()
        try:
            instance = make()
        except (JudgeError, InvalidInput):
            return None  # A generator need not cope with sizes or draws that nobody asked it for.
        return self.judge.prepare(self.solver, instance, self.case.family)

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise _OutOfTime

    def _rank(self, prepared: Prepared, trial: Trial) -> tuple[int, int, tuple[int, ...]]:
        return prepared.size, trial.finding.move or 0, self.problem.complexity(prepared.instance)

    def _try_tiny(self) -> None:
        """A fault that shows at all in the tiniest sizes is best shown there."""
        for size, tiny in sorted(self.problem.tiny_cases.items()):
            if size >= self.best.size:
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
        sizes = self.problem.families[family].sizes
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
        families = sorted(self.problem.families.values(), key=lambda family: not family.worst)
        until = (time.monotonic() + self._deadline) / 2  # The reductions need time too.
        for family in families if len(families) > 1 else ():
            size = min(self.best.size - 1, round(0.95 * self.best.size))
            if time.monotonic() > until:
                return
            if family.sizes and size in family.sizes and self._probe(family.name, size, _SEEDS):
                self._descend(family.name, size)

    def _probe(self, family: str, size: int | None, seeds: int, stop_at_first: bool = True) -> bool:
        """Tries the seed that last failed, and then others in each symmetric form."""
        forms, first = len(self.problem.forms), self.case.seed or 0
        until = time.monotonic() + _PROBE_SHARE * self.budget_s * seeds / _SEEDS
        others = (case_seed(draw_bits(first, str(n)), first + n, forms) for n in range(1, seeds))
        tried = [first, *others]
        cases = [self.case._replace(family=family, size=size, seed=seed) for seed in tried]
        self.problem.generate_together(cases)
        makers = (partial(self.problem.generate, family, size, seed) for seed in tried)
        before = self.best, self.trial
        for case, kept in zip(cases, self._consider(makers), strict=True):
            if kept and not self.problem.confirm_input(case):
                self.best, self.trial = before
                return self._probe(family, size, seeds, stop_at_first)
            if kept:
                self.case, before = case, (self.best, self.trial)
                if stop_at_first:
                    return True
            if time.monotonic() > until:
                break
        return False

    def _reduce(self) -> None:
        """Runs the problem's passes until none of them gains.

        One that gets nowhere gives way to the next, and has longer on a later lap: where the bug
        needs the size, no drop can succeed, and the passes that simplify must still get their turn.
        """
        patience_s = _PATIENCE_SHARE * self.budget_s
        while True:
            before = self.best
            ended = [self._run_pass(each, patience_s) for each in self.problem.reductions()]
            if self.best is before:
                if all(ended):
                    return
                patience_s *= 3

    def _run_pass(self, propose: Reduction[Any], patience_s: float) -> bool:
        """Returns whether it ran out of candidates, rather than of patience."""
        place = 0
        while True:
            until = time.monotonic() + patience_s
            # After a gain, what failed before it would mostly fail again; the next lap sees to it.
            for kept in self._consider(islice(propose(self.best.instance), place, None)):
                if kept:
                    break
                place += 1
                if time.monotonic() > until:
                    return False
            else:
                return True


def is_clear(trial: Trial) -> bool:
    """False for a timeout that ended before `CLEARLY_OVER` times its limit."""
    stopped = trial.execution is not None and trial.execution.stop in (Stop.CPU, Stop.WALL)
    return trial.verdict is not Verdict.TLE or stopped
