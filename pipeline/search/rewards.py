"""What a slice was worth, by which the scheduler shares out the time."""

from pipeline.search.loop import SliceOutcome

_NOTHING_RAN = 0.04
"""The reward for a slice whose inputs were all refused."""
_NOTHING_NEW = 0.25
"""The part of the full reward for a slice whose cases add nothing to the corpus."""
_INVALID_DRAW = 0.1
"""What a draw that a validator refused counts for: another of its family takes its place."""
_NEAR_THE_LIMIT = 1.2
"""A slice in which the solver takes half of its limit or more is worth so many more. So is every
later slice of that source, and the two multiply."""


def reward_for(outcome: SliceOutcome, limit_s: float, slowest_s: float) -> float:
    """`slowest_s` is the solver's time on the slowest case that this source has had."""
    now, ever = (min(1, 2 * each / limit_s) for each in (outcome.slowest_s, slowest_s))
    return _yield_of(outcome) * (1 + _NEAR_THE_LIMIT * now**2) * (1 + _NEAR_THE_LIMIT * ever)


def _yield_of(outcome: SliceOutcome) -> float:
    """Grows with the share of the inputs that got through, and that the corpus has kept."""
    if outcome.probes:
        return 1
    if not outcome.sizes:
        return 1 if outcome.building else _NOTHING_NEW if outcome.repeats else _NOTHING_RAN
    kept = len({entry.case for entry in outcome.corpus})
    ran = outcome.sizes.total()
    refused = outcome.counts.passed_over + _INVALID_DRAW * outcome.counts.invalid
    reward = _NOTHING_NEW + (1 - _NOTHING_NEW) * min(1, kept / ran)
    return max(_NOTHING_RAN, reward * ran / (ran + refused))
