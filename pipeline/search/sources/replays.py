"""The source that runs cases of the stored corpus again, so that they get today's scores."""

from collections.abc import Iterable, Mapping, Sequence

from pipeline.judging.judge import Judge
from pipeline.judging.supply import CaseSupply
from pipeline.judging.tasks import Outcome
from pipeline.judging.trial import Trial
from pipeline.model.cases import Case
from pipeline.search.corpus import Corpus
from pipeline.search.executors import Counting
from pipeline.search.loop import Slice, SliceOutcome, Work
from pipeline.search.sources.cases import Cases, Listed


class Replays(Cases):
    def __post_init__(self, cases: Iterable[Case], lengths: Mapping[str, int]) -> None:
        super().__post_init__(cases, lengths)
        self.met: set[str] = set()
        """The names of the cases that have passed and were measured, or that are refused."""

    def next(self, corpus: Corpus, seed: int) -> tuple[Work, Sequence[Case]] | None:
        found = super().next(corpus, seed)
        return found and (_Replayed(found[1]), found[1])

    def done(self, work: Work, outcome: SliceOutcome) -> None:
        super().done(work, outcome)
        self.met.update(outcome.invalid, outcome.state if isinstance(outcome.state, set) else ())


class _Replayed(Listed):
    def supply(self, judge: Judge, task: Slice) -> CaseSupply:
        return _Replaying(self, judge, task)


class _Replaying(CaseSupply):
    def __init__(self, work: Listed, judge: Judge, task: Slice) -> None:
        super().__init__(judge, [task.solver], work.cases, task.files, task.executor.start)
        self._needs_counts = isinstance(task.executor, Counting)
        self._met: set[str] = set()

    def used(self, trial: Trial) -> None:
        case = self._ready[0].case
        is_measured = trial.counts is not None or not self._needs_counts
        if case and (trial.refusal or (is_measured and not trial.symptom)):
            self._met.add(case.name)
        super().used(trial)

    def close(self, outcome: Outcome) -> None:
        super().close(outcome)
        assert isinstance(outcome, SliceOutcome)
        outcome.state = self._met
