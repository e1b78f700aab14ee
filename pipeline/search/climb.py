"""Hill climbing by valid mutations, guided by the solver under test."""

import pickle
import time
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from pipeline.judging.judge import Judge
from pipeline.judging.tasks import SLICE_S, Outcome, Task
from pipeline.judging.trial import Prepared, Trial
from pipeline.model.cases import Case
from pipeline.model.errors import InvalidInput
from pipeline.model.facts import Start
from pipeline.model.verdict import Verdict
from pipeline.search.found import SearchOutcome, report

FAMILY = "climb"

_NOISE_DECAY = 0.995
"""A measured height fades with each step that misses it, lest one lucky reading end the climb."""
_WIDEST_BATCH = 64
_BATCH_S = SLICE_S / 5


class Goal(StrEnum):
    OBJECTIVE = "the objective"
    CPU = "CPU time"
    MEMORY = "memory"


@dataclass(frozen=True, slots=True)
class ClimbState:
    """Where a climb stands between two slices."""

    instance: bytes
    """Pickled, since only workers need to open it."""
    height: float
    stale: int
    """Steps since it last rose."""
    best: Outcome | None
    """The record of where it stands, if it rose in this slice."""


@dataclass(slots=True)
class ClimbOutcome(SearchOutcome):
    state: ClimbState | None = None


@dataclass(frozen=True, kw_only=True)
class Climb(Task):
    """One slice of a climb: on from a state, or else from the highest of `starts`.

    It ends at the first failure. Its outcome has no state if there is nothing to climb on.
    """

    goal: Goal
    seed: int
    starts: Sequence[Case] = ()
    state: ClimbState | None = None

    def run(self, judge: Judge) -> Outcome:
        from numpy.random import default_rng  # Here, or every first build would wait for NumPy.

        deadline = time.monotonic() + SLICE_S
        problem, rng = judge.problem(self.solver.problem_hash), default_rng(self.seed)
        starts = list(self.starts)
        here, height, stale = None, float("-inf"), 0
        if self.state:
            here = judge.prepare(self.solver, pickle.loads(self.state.instance))
            height, stale = self.state.height, self.state.stale
        risen: tuple[Prepared, Trial] | None = None
        # In a reused process, time and memory are not a case's own.
        start = Start.REUSED if self.goal is Goal.OBJECTIVE else Start.FORKED
        # Where each step needs a process anyway, a batch would only waste steps.
        language = judge.contents.sources[self.solver.source_hash].language
        reused = min(start, language.quickest_start(of_solver=True)) is Start.REUSED
        tried, width, widest = 0, 1, _WIDEST_BATCH if reused else 1
        while not tried or time.monotonic() < deadline:
            began = time.monotonic()
            if starts:
                try:
                    steps = [judge.prepare_case(self.solver, starts.pop(), self.files)]
                except InvalidInput:
                    continue
            elif here:
                mutants = (problem.mutate(here.instance, rng) for _ in range(width))
                steps = [judge.prepare(self.solver, each, FAMILY) for each in mutants]
            else:
                break
            trials = judge.evaluate_some(self.solver, steps, start, deadline - began)
            moves = 0
            for step, trial in zip(steps, trials, strict=False):
                if trial.verdict is not Verdict.AC:
                    outcome = report(judge, self.solver, FAMILY, step, trial)
                    outcome.unrecorded = tried
                    return outcome
                tried += 1
                reached = self._height(judge, step, trial)
                if reached is None:
                    return SearchOutcome(unrecorded=tried)
                stale += 1
                if reached > height:
                    risen, stale = (step, trial), 0
                if reached >= height:  # Level steps cross the plateaus that whole numbers make.
                    here, height, moves = step, reached, moves + 1
                elif self.goal is not Goal.OBJECTIVE:
                    height *= _NOISE_DECAY
            # A batch moves the climb by one step at most, so it is as wide as steps are rare.
            if moves > 1 or len(trials) < width or time.monotonic() - began > _BATCH_S:
                width = max(1, width // 2)
            elif not moves:
                width = min(2 * width, widest)
        best = report(judge, self.solver, FAMILY, *risen) if risen else None
        state = ClimbState(pickle.dumps(here.instance), height, stale, best) if here else None
        return ClimbOutcome(unrecorded=tried, state=state)

    def _height(self, judge: Judge, step: Prepared, trial: Trial) -> float | None:
        assert trial.execution is not None
        if self.goal is Goal.CPU:
            return trial.execution.usage.cpu_s
        if self.goal is Goal.MEMORY:
            return trial.execution.usage.memory_mib
        problem = judge.problem(self.solver.problem_hash)
        return problem.objective(step.instance, trial.execution.stdout, trial.finding)
