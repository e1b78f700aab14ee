"""The source that mutates the inputs that one feedback scores best.

Where the feedback has scores, that is hill climbing. Where it only tells kinds apart, all are
equally good, and each kind is mutated as often as any other.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from pipeline.judging.input_counts import LIKE_DISPUTED
from pipeline.judging.judge import Judge
from pipeline.judging.supply import CaseSupply, Proposal
from pipeline.judging.trial import Trial
from pipeline.model.cases import Case
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.model.facts import Start
from pipeline.problems.input import Input, Provenance
from pipeline.problems.mutators import mutators_of
from pipeline.problems.parts import Mutator
from pipeline.problems.problem import Problem
from pipeline.search.corpus import Corpus
from pipeline.search.feedbacks import Feedback
from pipeline.search.loop import Slice, SliceOutcome, Work
from pipeline.search.sources.base import Source
from pipeline.search.width import Width

_FADING = 0.02
"""The part of its noise by which a score fades at each miss, lest one lucky reading end a climb."""
_TOWARD_THE_LATEST = 3
"""The last of so many parents is mutated, since a branch that was reached late leads further."""
_FRUITLESS_TRIES = 200
_BARREN_LINEAGES = 8
"""If so many have ended before any mutant was valid, this problem has none to offer."""


@dataclass(slots=True)
class _Lineage:
    """The inputs that are mutated, which one slice hands to the next."""

    starts: Sequence[Case]
    """Those that have not been run yet."""
    parents: dict[Hashable, Input] = field(default_factory=dict)
    """All have the same score. Each niche has one, and so has each start."""
    score: float = float("-inf")
    scores: dict[Hashable, float] = field(default_factory=dict)
    """In place of that, where each branch has its own."""
    examples: list[Input] = field(default_factory=list)
    """The starts that are no mutants themselves."""
    stale: int = 0
    width: Width | None = None

    def goes_on(self, patience: int) -> bool:
        return bool(self.starts or self.parents) and self.stale < patience


@dataclass(eq=False)
class Mutants(Source):
    feedback: Feedback
    family: str
    starts: Callable[[Corpus, int], Sequence[Case]]
    """Where a new lineage begins, for a seed. Empty if there is nowhere yet."""
    sizes: range | None = None
    resumes: Sequence[Case] = ()
    """Where its first lineage begins, if earlier hunts have got somewhere."""
    mutators: Callable[[Problem], Sequence[Mutator]] = mutators_of
    patience: int = 600
    """A lineage whose best score has not risen for this many steps gives way to a new one."""

    def __post_init__(self) -> None:
        self._idle = deque([_Lineage(self.resumes)] if self.resumes else [])
        self._chances: float = _BARREN_LINEAGES

    def next(self, corpus: Corpus, seed: int) -> tuple[Work, Sequence[Case]] | None:
        if self._idle:
            lineage = self._idle.popleft()
        elif self._chances > 0 and (starts := self.starts(corpus, seed)):
            lineage = _Lineage(starts)
        else:
            return None
        work = _Mutation(self.feedback, self.family, self.sizes, self.mutators, seed, lineage)
        return work, lineage.starts

    def done(self, work: Work, outcome: SliceOutcome) -> None:
        lineage = outcome.state
        if outcome.sizes:
            self._chances = math.inf
        if isinstance(lineage, _Lineage) and lineage.goes_on(self.patience):
            self._idle.append(lineage)
        elif not outcome.counts.refusal:  # An input may yet get through, and give a start.
            self._chances -= 1


@dataclass(frozen=True)
class _Mutation:
    feedback: Feedback
    family: str
    sizes: range | None
    mutators: Callable[[Problem], Sequence[Mutator]]
    seed: int
    lineage: _Lineage

    def supply(self, judge: Judge, task: Slice) -> "_Mutating":
        return _Mutating(self, judge, task)

    def after(self, error: Exception) -> tuple[Case | None, Sequence[Case]]:
        return None, ()


class _Mutating:
    def __init__(self, work: _Mutation, judge: Judge, task: Slice) -> None:
        from numpy.random import default_rng  # Here, or every first build would wait for NumPy.

        self._work, self._lineage, self._solver = work, work.lineage, task.solver
        self._problem, self._rng = judge.problem(task.solver), default_rng(work.seed)
        self._mutators = work.mutators(self._problem)
        self._starts = CaseSupply(
            judge, [task.solver], work.lineage.starts, task.files, task.executor.start
        )
        self._ready: deque[Proposal] = deque()
        self._tried: set[bytes] = set()
        self._fruitless = self._replaced = 0
        self._refusal = ""
        # Where each step needs a process anyway, a batch would only waste steps.
        quickest = judge.source(task.solver).language.quickest_start(of_solver=True)
        batches = min(task.executor.start, quickest) is Start.REUSED
        self._width = work.lineage.width = work.lineage.width or (Width() if batches else Width(1))

    @property
    def is_dry(self) -> bool:
        barren = not self._lineage.parents or self._fruitless >= _FRUITLESS_TRIES
        return self._starts.is_dry and not self._ready and barren

    def peek(self, deadline: float) -> Sequence[Proposal]:
        if not self._starts.is_dry:
            return [each._replace(repeated=True) for each in self._starts.peek(deadline)]
        if not self._ready:
            parents = list(dict.fromkeys(self._lineage.parents.values()))
            width = self._width.begin()
            draws = _TOWARD_THE_LATEST if self._work.feedback.by_branch else 1
            while len(self._ready) < width and self._fruitless < _FRUITLESS_TRIES:
                mutant = self._mutant(parents[self._rng.integers(len(parents), size=draws).max()])
                self._fruitless = 0 if mutant else self._fruitless + 1
                self._ready.extend([Proposal(mutant)] if mutant else [])
                if time.monotonic() > deadline:
                    break
        return list(self._ready)

    def used(self, trial: Trial) -> None:
        lineage, is_start = self._lineage, not self._starts.is_dry
        if trial.refusal not in ("", LIKE_DISPUTED):
            self._refusal = trial.refusal
        if is_start:
            self._starts.used(trial)
            if trial.input.provenance is not Provenance.EDITED and not trial.refusal:
                lineage.examples.append(trial.input)
        else:
            self._ready.popleft()
        lineage.stale += 1
        feedback = self._work.feedback
        for niche, score in (
            () if trial.symptom else feedback.observations(self._problem, None, trial)
        ):
            if feedback.by_branch:
                self._select_for_branch(niche, score, trial.input)
            else:
                self._select(trial.input if is_start else niche, score, trial.input)
        if not (is_start or self._ready):
            # With one parent, a batch moves it by one step at most.
            self._width.end(wasted=self._replaced > len(lineage.parents))
            self._replaced = 0

    def close(self, outcome: SliceOutcome) -> None:
        self._lineage.starts = self._starts.rest()
        outcome.counts.refusal = self._refusal
        outcome.state = self._lineage if self._fruitless < _FRUITLESS_TRIES else None

    def _select(self, key: Hashable, score: float, input: Input) -> None:
        lineage, feedback = self._lineage, self._work.feedback
        if score > lineage.score:
            lineage.parents, lineage.score, lineage.stale = {}, score, 0
        if score < lineage.score:
            lineage.score -= _FADING * feedback.noise * abs(lineage.score)
        elif key in lineage.parents or len(lineage.parents) < feedback.niches:
            lineage.parents[key] = input  # Level steps cross the plateaus that whole numbers make.
            self._replaced += 1

    def _select_for_branch(self, niche: Hashable, score: float, input: Input) -> None:
        lineage = self._lineage
        if score > (held := lineage.scores.get(niche, -math.inf)):
            lineage.scores[niche], lineage.stale = score, 0
        if score >= held:
            lineage.parents[niche] = input

    def _mutant(self, parent: Input) -> Input | None:
        problem, sizes = self._problem, self._work.sizes
        mutator = self._mutators[int(self._rng.integers(len(self._mutators)))]
        try:
            mutant = mutator.mutate(parent, self._rng, self._lineage.examples)
        except InvalidInput:
            return None
        if mutant is None or mutant.data == parent.data or mutant.data in self._tried:
            return None
        self._tried.add(mutant.data)
        mutant.family = self._work.family
        try:
            mutant = problem.validity.admit_change(parent, mutant)
        except (InvalidInput, JudgeError):  # A validator may well crash on what it cannot read.
            return None
        size = problem.size(mutant)
        return mutant if self._solver.takes(size) and size in (sizes or [size]) else None
