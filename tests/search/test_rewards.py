"""What a slice is worth to the scheduler."""

from collections import Counter

from pipeline.judging.input_counts import LIKE_DISPUTED
from pipeline.search.loop import SliceOutcome
from pipeline.search.rewards import reward_for


def reward(slowest_s=0.0, passed_over=0, invalid=0, ever_s=0.0):
    outcome = SliceOutcome(sizes=Counter({5: 10}), slowest_s=slowest_s)
    outcome.counts.invalid = invalid
    for _ in range(passed_over):
        outcome.counts.pass_over(LIKE_DISPUTED)
    assert not outcome.counts.refusal
    return reward_for(outcome, limit_s=2, slowest_s=max(slowest_s, ever_s))


def test_a_slice_is_worth_up_to_five_times_as_much_near_the_time_limit():
    assert reward(0.05) < 1.1 * reward()
    assert 4 * reward() < reward(1) == reward(1.9) < 5 * reward()


def test_a_source_that_has_once_come_near_the_limit_keeps_a_part_of_that():
    assert 2 * reward() < reward(ever_s=1) < reward(1) / 2


def test_ten_invalid_draws_lower_it_as_one_input_that_is_passed_over():
    assert reward(invalid=100) == reward(passed_over=10)


def test_inputs_that_are_passed_over_lower_its_worth():
    assert reward(passed_over=10) == reward() / 2
