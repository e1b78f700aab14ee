"""The source that draws cases, and puts constants from the programs' code into them."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from generators.constants import Constants
from pipeline.judging.judge import Judge
from pipeline.judging.supply import CaseSupply, Proposal
from pipeline.judging.trial import Trial
from pipeline.model.cases import VARIANT, Case
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.problems.input import Input
from pipeline.search.loop import Slice
from pipeline.search.sources.cases import Cases, Listed


@dataclass(eq=False)
class Planted(Cases):
    """A recipe knows nothing of the solver, so these inputs are kept by their bytes."""

    constants: Constants = field(kw_only=True)
    large: bool = field(kw_only=True)
    sizes: range = field(kw_only=True)
    """Those that an input may have."""

    def listed(self, cases: Sequence[Case]) -> Listed:
        return _Planting(cases, VARIANT, self.constants, self.large, self.sizes)


@dataclass(frozen=True)
class _Planting(Listed):
    constants: Constants = field(default=Constants())
    large: bool = False
    sizes: range = range(0)

    def supply(self, judge: Judge, task: Slice) -> CaseSupply:
        return _PlantedSupply(self, judge, task)


class _PlantedSupply(CaseSupply):
    def __init__(self, work: _Planting, judge: Judge, task: Slice) -> None:
        super().__init__(judge, [task.solver], work.cases, task.files, task.executor.start)
        self._planter, self._sizes = self._problem.planter(work.constants, work.large), work.sizes
        self._planted: dict[Input, Proposal] = {}

    def peek(self, deadline: float) -> list[Proposal]:
        ready = []
        for each in super().peek(deadline):
            if each.input not in self._planted:
                self._planted[each.input] = self._plant(each)
            ready.append(self._planted[each.input])
            if time.monotonic() > deadline:
                break
        return ready

    def used(self, trial: Trial) -> None:
        if self._planted.pop(self._ready[0].input).case:
            super().used(trial)
        else:
            self.drop()

    def _plant(self, drawn: Proposal) -> Proposal:
        """The case as it was drawn, if no constant can be put in."""
        problem, seed = self._problem, drawn.case and drawn.case.seed
        with suppress(InvalidInput, JudgeError):
            if self._planter and (input := self._planter(drawn.input, seed or 0)):
                input.family = VARIANT
                input = problem.validity.admit_change(drawn.input, input)
                if problem.size(input) in self._sizes:
                    return Proposal(input)
        return drawn
