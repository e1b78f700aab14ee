"""The source that runs every input of a problem that has few. The hunt then has nothing left."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pipeline.model.cases import EVERY, Case
from pipeline.search.loop import SliceOutcome, Work
from pipeline.search.sources.cases import Cases, Listed
from pipeline.search.sources.recipes import spread


def every_case(count: int, seed: int) -> Iterator[Case]:
    return (Case(f"{EVERY}/{index}", EVERY, None, index) for index in spread(count, seed))


@dataclass(eq=False)
class EveryInput(Cases):
    left: int = field(kw_only=True)
    """How many have neither passed nor been found invalid."""
    _has_passed: bool = False

    @property
    def settles_all(self) -> bool:
        return self._has_passed and not self.left

    def done(self, work: Work, outcome: SliceOutcome) -> None:
        super().done(work, outcome)
        assert isinstance(work, Listed)
        if not (outcome.gave_up or any(each.symptom or each.doubt for each in outcome.records)):
            self.left -= len(work.cases) - len(outcome.rest)
            self._has_passed |= bool(outcome.records)
