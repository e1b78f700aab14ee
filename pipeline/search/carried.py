"""What earlier hunts on one problem and solver hand to the next."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pipeline.model.cases import Case
from pipeline.model.records import CorpusEntry
from pipeline.search.ranking import Recipe


class Finished(NamedTuple):
    """The tiny cases of one size that are done with: the first few in the order of `spread`."""

    start: int
    cases: int = 0
    passed: int = 0
    """The others were no valid input."""


class Carried(NamedTuple):
    """Only what fits the problem as it is now, and the part of it that is hunted."""

    seconds: float = 0
    """For which this source has been hunted."""
    entries: Sequence[CorpusEntry] = ()
    """Those whose scores still hold, oldest first."""
    rare: Sequence[Case] = ()
    """Small cases that were kept for another build or problem, the most telling first."""
    to_count: Sequence[Case] = ()
    """Those of them that were kept for their counts."""
    costly: Sequence[Case] = ()
    """Cases that were kept for their time or memory, which every run measures anew."""
    changed: bool = False
    """The solver has not met all of those since it was last edited."""
    tiny: Mapping[int, Finished] = {}
    """By size."""
    recipes: Sequence[Recipe] = ()
    """Those that were costliest."""
    tried_recipes: Sequence[Recipe] = ()
    """Those of them that this build has run at the largest size."""
