"""What the hunt asks of any source."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from pipeline.model.cases import Case
from pipeline.search.corpus import Corpus
from pipeline.search.executors import Executor, Plain
from pipeline.search.loop import SliceOutcome, Work
from pipeline.settings.units import sizes_text

Describe = Callable[[Counter[int], Collection[str]], str]
"""Says what was tried, from the number of cases of each size, and their families."""


def span_of_sizes(sizes: Counter[int], families: Collection[str]) -> str:
    return f"size {sizes_text(range(min(sizes), max(sizes) + 1))}"


@dataclass(eq=False)
class Source(ABC):
    name: str
    """The report sums up the sources of one name."""
    executor: Executor = field(default=Plain(), kw_only=True)
    group: str = field(default="", kw_only=True)
    """The scheduler gives the sources of one group one share between them. By default its name."""
    begins_s: float = field(default=0, kw_only=True)
    """It goes last until the solver's source has been hunted for this long, in all runs."""
    worth: float = field(default=1, kw_only=True)
    """Its reward for a slice in which every case is new to the corpus."""
    after_refusals: bool = field(default=False, kw_only=True)
    """It waits until the hunt has had a few slices in which most drawn inputs were refused."""
    closes: bool = field(default=False, kw_only=True)
    """Its cases are too small for a new timeout to be likely, so it goes first at the very end."""
    is_given: bool = field(default=False, kw_only=True)
    """Its cases come from files, and each gets all the time that it needs before the deadline."""
    describe: Describe = field(default=span_of_sizes, kw_only=True)

    @abstractmethod
    def next(self, corpus: Corpus, seed: int) -> tuple[Work, Sequence[Case]] | None:
        """The work of a slice, and the cases whose files that needs. None if it has nothing now."""

    @abstractmethod
    def done(self, work: Work, outcome: SliceOutcome) -> None: ...
