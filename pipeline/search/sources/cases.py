"""The source that runs given cases: tests, saved failures, or a stream of recipes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import InitVar, dataclass, field

from pipeline.judging.judge import Judge
from pipeline.judging.supply import CaseSupply, Proposal
from pipeline.judging.tasks import SLICE_S
from pipeline.model.cases import Case
from pipeline.model.facts import Start
from pipeline.planning.backlog import Backlog
from pipeline.search.corpus import Corpus
from pipeline.search.loop import Slice, SliceOutcome, Work
from pipeline.search.sources.base import Source

_SHARING_A_START = 24


@dataclass(eq=False)
class Cases(Source):
    """Reads `cases` no sooner than need be. `lengths` are those of their files, by hash."""

    cases: InitVar[Iterable[Case]]
    lengths: InitVar[Mapping[str, int]] = {}  # noqa: RUF008
    repeats: bool = field(default=False, kw_only=True)
    """Another source runs them too, so here only a failure is a case with a row."""

    def __post_init__(self, cases: Iterable[Case], lengths: Mapping[str, int]) -> None:
        cheap = self.executor.start is not Start.FRESH or lengths
        fewest = _SHARING_A_START if self.executor.start is Start.REUSED else 1
        self._backlog = Backlog(cases, 16 if cheap else 1, lengths, fewest)

    def next(self, corpus: Corpus, seed: int) -> tuple[Work, Sequence[Case]] | None:
        cases = self._backlog.take()
        return (self.listed(cases), cases) if cases else None

    def listed(self, cases: Sequence[Case]) -> "Listed":
        return (Repeated if self.repeats else Listed)(cases)

    def done(self, work: Work, outcome: SliceOutcome) -> None:
        assert isinstance(work, Listed)
        self._backlog.done(len(work.cases), outcome, SLICE_S)


@dataclass(frozen=True)
class Listed:
    cases: Sequence[Case]
    family: str = ""

    def supply(self, judge: Judge, task: Slice) -> CaseSupply:
        return CaseSupply(judge, [task.solver], self.cases, task.files, task.executor.start)

    def after(self, error: Exception) -> tuple[Case | None, Sequence[Case]]:
        # They come back one by one, to find the culprit.
        return (None, self.cases) if len(self.cases) > 1 else (self.cases[0], ())


class Repeated(Listed):
    def supply(self, judge: Judge, task: Slice) -> CaseSupply:
        return _Repeating(judge, [task.solver], self.cases, task.files, task.executor.start)


class _Repeating(CaseSupply):
    def peek(self, deadline: float) -> list[Proposal]:
        return [each._replace(repeated=True) for each in super().peek(deadline)]
