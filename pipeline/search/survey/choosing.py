"""Chooses few candidates that meet many goals."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pipeline.search.survey.candidates import Candidate, Origin
from pipeline.search.survey.goals import Goal, Need

_SHARES = {Origin.LARGEST: 0.55, Origin.SMALL: 0.3, Origin.BETWEEN: 0.15}
"""Of the set, as far as its needs leave a choice."""
_COUNTS_AS = {Origin.ATTACK: Origin.LARGEST, Origin.SAMPLE: Origin.SMALL, Origin.TEST: Origin.SMALL}
_FADING = 0.3
"""What is left of the worth of some variety, each time that a test has it."""


class Choice(NamedTuple):
    reasons: dict[Candidate, list[Goal]]
    """The chosen ones in the order of choice, each with the needs that it was the first to meet."""
    unmet: list[Goal]
    """Those for which there was no room."""


def choose(goals: Mapping[Candidate, Sequence[Goal]], most: int) -> Choice:
    """Greedily: most for the most pressing need, then most for the others, then most variety."""
    pool, numbers = list(goals), dict[Goal, int]()
    own = [np.array([numbers.setdefault(g, len(numbers)) for g in goals[c]], int) for c in pool]
    if not numbers:
        return Choice({}, [])
    listed, columns = list(numbers), np.concatenate(own)
    rows = np.repeat(np.arange(len(pool)), list(map(len, own)))
    needs = np.array([goal.need for goal in listed])
    is_variety = needs == Need.VARIETY
    # What few candidates do is what a wrong solution's author is least likely to have tried.
    worths = np.where(is_variety, np.bincount(columns) ** -0.3, 1)
    classes = [_COUNTS_AS.get(each.origin, each.origin) for each in pool]
    members = {name: np.array([each is name for each in classes]) for name in _SHARES}
    families = np.array([f"{c.case.family} {c.origin} {c.drawn_in}" for c in pool])
    sizes, novelty = np.array([float(each.size) for each in pool]), np.ones(len(pool))
    free, taken = np.ones(len(pool), bool), Counter[Origin]()
    reasons: dict[Candidate, list[Goal]] = {}

    def gains(wanted: np.ndarray) -> np.ndarray:
        return free * np.bincount(rows, (worths * wanted)[columns], len(pool)).round(9)

    while len(reasons) < most and free.any():
        if len(open_needs := needs[~is_variety & (worths > 0)]):
            keys = [gains(needs == open_needs.min()), gains(~is_variety), gains(is_variety)]
        else:
            left = (name for name in _SHARES if (members[name] & free).any())
            keys = [members[min(left, key=lambda name: taken[name] / _SHARES[name])] & free]
            keys.append(gains(is_variety) * novelty)
        best = int(np.lexsort([-key.astype(float) for key in reversed(keys)])[0])
        reasons[pool[best]] = [listed[g] for g in own[best] if worths[g] and not is_variety[g]]
        worths[own[best]] *= _FADING * is_variety[own[best]]
        free[best] = False
        novelty[families == families[best]] *= _FADING
        novelty[sizes == sizes[best]] *= 0.8 if classes[best] is Origin.SMALL else 1
        taken[classes[best]] += 1
    return Choice(reasons, [listed[g] for g in np.flatnonzero(~is_variety & (worths > 0))])
