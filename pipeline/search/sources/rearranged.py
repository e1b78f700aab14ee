"""The source that checks a solver against itself, beyond the reference's reach.

It waits for a case that the reference cannot answer. It then learns on small cases which
rearrangements the reference ignores, and tries those on large ones.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple
from zlib import crc32

from pipeline.judging.contradictions import Effect, Relation, contradiction, copy_of, try_relation
from pipeline.judging.judge import Judge
from pipeline.judging.supply import CaseSupply, Proposal
from pipeline.judging.tasks import Outcome
from pipeline.judging.trial import Trial
from pipeline.model.cases import Case
from pipeline.model.errors import JudgeError, Unaffordable
from pipeline.model.facts import Start
from pipeline.model.records import Doubt
from pipeline.model.verdict import CONTRADICTION
from pipeline.planning.fixed_plan import Families
from pipeline.problems.input import Input
from pipeline.problems.problem import Problem
from pipeline.problems.references.costs import HUNT_BUDGET
from pipeline.search.corpus import Corpus
from pipeline.search.executors import Run
from pipeline.search.feedbacks import UNCHECKED, Kind
from pipeline.search.loop import Slice, SliceOutcome, Work
from pipeline.search.sources.base import Source
from pipeline.search.sources.recipes import Recipes

_ENOUGH_PAIRS, _ENOUGH_UNUSUAL = 50, 15
"""A relation is believed after so many pairs, of which so many lack the commonest answer."""
_MOST_STUDIED = 600
_EAGER_S, _EAGER_WORTH, _WORTH = 1.5, 4, 0.7
"""It can find nothing until it has learnt, so it gets its first moments sooner."""
_SMALL_SIZES = range(4, 17)
_CASES_A_SLICE = 48


class _Pair(NamedTuple):
    """What the reference made of an input and a copy that differs from it."""

    name: str
    effects: Collection[Effect]
    """Those that fit its two answers."""
    answer: int


@dataclass(slots=True)
class _Study:
    effects: list[Effect] = field(default_factory=lambda: list(Effect))
    """Those that no pair has refuted."""
    answers: Counter[int] = field(default_factory=Counter)

    @property
    def is_enough(self) -> bool:
        pairs = self.answers.total()
        return pairs >= _ENOUGH_PAIRS and pairs - max(self.answers.values()) >= _ENOUGH_UNUSUAL


@dataclass(frozen=True, eq=False)
class _Rearranging:
    """The executor: it studies an input that has an answer, and tests one that has none."""

    closed: Collection[str] = ()
    """The rearrangements that need no more study."""
    relations: Sequence[Relation] = ()
    pairs: list[_Pair] = field(default_factory=list)
    name: str = "rearranged"
    start: Start = Start.REUSED

    def trials(self, run: Run, proposals: Sequence[Proposal]) -> Iterator[Trial]:
        inputs, answered = [each.input for each in proposals], []
        within_s = run.deadline - time.monotonic()
        for trial in run.judge.run(run.solver, inputs, self.start, within_s):
            if trial.doubt is Doubt.UNCHECKED and self.relations:
                yield self._test(run, trial)
                break
            yield trial
            if not (trial.doubt or trial.symptom or trial.refusal):
                answered.append(trial.input)
        self._study(run, run.judge.problem(run.solver), answered)

    def _study(self, run: Run, problem: Problem, inputs: Sequence[Input]) -> None:
        names = [name for name in problem.rearrangements if name not in self.closed]
        made = ((name, each, copy_of(problem, each, name)) for each in inputs for name in names)
        copies = [(name, input, copy) for name, input, copy in made if copy]
        problem.oracle.screen([copy for _, _, copy in copies])
        for name, input, copy in copies:
            try:
                answer, changed = (
                    problem.oracle.answer_within(e, HUNT_BUDGET) for e in (input, copy)
                )
            except JudgeError:  # To refuse the copy or fail on it is not to ignore the change.
                self.pairs.append(_Pair(name, (), 0))
                continue
            if answer is not None and changed is not None:
                fitting = [
                    each for each in Effect if not each.breach(input, answer, changed).reason
                ]
                self.pairs.append(_Pair(name, fitting, crc32(answer)))

    def _test(self, run: Run, first: Trial) -> Trial:
        judge, solver, problem = run.judge, run.solver, run.judge.problem(run.solver)
        for relation in Random(crc32(first.input.data)).sample(self.relations, len(self.relations)):
            if not (copy := copy_of(problem, first.input, relation.name)):
                continue
            problem.oracle.adopt(copy, Unaffordable("the reference could not afford its original"))
            second = next(judge.run(solver, [copy], Start.FORKED))
            trial = contradiction(solver, relation, first, second)
            if trial.other:
                trial = try_relation(judge, solver, relation, first.input)
            if trial.symptom:
                return trial
            if time.monotonic() > run.deadline:
                break
        return first


@dataclass(eq=False)
class Rearranged(Source):
    recipes: Recipes
    families: Families

    def __post_init__(self) -> None:
        self.executor = self._executor = _Rearranging()
        self._studies = defaultdict[str, _Study](_Study)
        self._shown: set[str] = set()
        """The rearrangements on which the solver has contradicted itself."""
        self._studied = self._slices = 0
        self._spent_s, self.worth = 0.0, _EAGER_WORTH

    def next(self, corpus: Corpus, seed: int) -> tuple[Work, Sequence[Case]] | None:
        beyond = [each.case for each in corpus.of(UNCHECKED) if each.case.family in self.families]
        if not beyond:
            return None
        self._slices += 1
        is_open = not self._studies or self._studies.keys() - self._executor.closed
        learns = is_open and self._studied < _MOST_STUDIED
        if self._executor.relations and not (learns and self._slices % 3 == 0):
            # A bug that needs some size shows at any above that, if the copy is still valid.
            like = sorted(beyond, key=_size)[len(beyond) // 2 :]
        else:
            like = self._small(corpus, beyond) if learns else []
        if not like:
            return None
        cases = list(map(self._draw_like, Random(seed).choices(like, k=_CASES_A_SLICE)))
        return _Drawn(cases), cases

    def done(self, work: Work, outcome: SliceOutcome) -> None:
        self._studied += outcome.counts.drawn if outcome.sizes else _CASES_A_SLICE
        self._spent_s += outcome.seconds
        self.worth = _EAGER_WORTH if self._spent_s < _EAGER_S else _WORTH
        for name, effects, answer in outcome.state if isinstance(outcome.state, list) else ():
            study = self._studies[name]
            study.effects = [each for each in study.effects if each in effects]
            study.answers[answer] += 1
        contradictions = (each for each in outcome.records if each.reason == CONTRADICTION)
        self._shown.update(Relation.of(each.symptom).name for each in contradictions)
        closed = {
            n: each for n, each in self._studies.items() if each.is_enough or not each.effects
        }
        relations = [
            Relation(name, study.effects[0])
            for name, study in closed.items()
            if study.effects and name not in self._shown
        ]
        self.executor = self._executor = _Rearranging(set(closed), relations)

    def _small(self, corpus: Corpus, beyond: Sequence[Case]) -> list[Case]:
        """Cases that are smaller than any of their family that the reference has missed."""
        missed = {case.family: case.size or 0 for case in sorted(beyond, key=_size, reverse=True)}
        cases = [each.case for each in corpus.of(Kind()) if each.case.family in self.families]
        answered = [
            each for each in cases if _size(each) < missed.get(each.family, _size(each) + 1)
        ]
        return [each for each in answered if _size(each) in _SMALL_SIZES] or answered

    def _draw_like(self, case: Case) -> Case:
        sizes = self.families[case.family]
        size = min(max(_size(case), sizes[0]), sizes[-1]) if sizes else 0
        return self.recipes.draw(case.family, sizes and range(size, size + 1))


def _size(case: Case) -> int:
    return case.size or 0


@dataclass(frozen=True)
class _Drawn:
    """What a slice has no time for is dropped."""

    cases: Sequence[Case]
    family: str = "rearranged"

    def supply(self, judge: Judge, task: Slice) -> CaseSupply:
        assert isinstance(task.executor, _Rearranging)
        # A generator is not reused, since a failing copy must not be taken for its recipe's input.
        supply = _Supply(judge, [task.solver], self.cases, task.files, Start.FORKED)
        supply.pairs = task.executor.pairs
        return supply

    def after(self, error: Exception) -> tuple[Case | None, Sequence[Case]]:
        return None, ()


class _Supply(CaseSupply):
    pairs: list[_Pair]

    def close(self, outcome: Outcome) -> None:
        assert isinstance(outcome, SliceOutcome)
        super().close(outcome)
        outcome.state = self.pairs
