"""What is learnt of a reference by trying it."""

import pytest

from pipeline.judging.affordable import INSISTING, SEARCHING, Affordability
from pipeline.model.errors import JudgeError, ReferenceCrashed, Unaffordable
from pipeline.problems.module.answers import Answers
from pipeline.problems.module.guard import Guard
from pipeline.problems.references.extent import extent_of


class Counting:
    """A problem whose input is one number, and whose reference fails above `most`."""

    def __init__(self, most, error=None, validates=True):
        self.most, self.error, self.validates = most, error or Unaffordable("slow"), validates
        self.tried = []

    def render(self, number):
        return b"%d\n" % number

    def size(self, _):
        return 1

    def answer_within(self, number, cpu_s):
        if not cpu_s:
            raise Unaffordable("no time")
        self.tried.append(number)
        if number > self.most:
            raise self.error


def test_larger_values_than_one_that_was_missed_are_not_offered():
    problem = Counting(1000)
    reference = Affordability(problem)
    numbers = (5, 10**6, 10**18, 10**9, 500)
    said = [reference.obtain(n, f"family {n}", SEARCHING) for n in numbers]
    assert said == ["", "slow", "slow", "slow", ""]
    assert problem.tried == [5, 10**6, 500]
    reference.obtain(10**9, "", INSISTING)
    assert problem.tried[-1] == 10**9


def test_a_reference_that_never_ends_is_a_judge_error():
    reference = Affordability(Counting(0))
    with pytest.raises(JudgeError):
        all(reference.obtain(3, "", SEARCHING) for _ in range(10))


@pytest.mark.parametrize(
    ("number", "of_stack", "validates", "excused"),
    [(5000, True, False, True), (5000, False, True, True), (5000, False, False, False)]
    + [(7, of_stack, True, False) for of_stack in (True, False)],
)
def test_a_crash_is_excused_only_by_the_size_of_the_input(number, of_stack, validates, excused):
    reference = Affordability(Counting(5, ReferenceCrashed("crash", b"", of_stack), validates))
    assert reference.obtain(5, "", SEARCHING) == ""
    if excused:
        assert reference.obtain(number, "", SEARCHING) == "crash"
    else:
        with pytest.raises(ReferenceCrashed):
            reference.obtain(number, "", SEARCHING)


class Nameless:
    entry = "p.py"

    def frames(self, _):
        return []


@pytest.mark.parametrize("work", [lambda: b"%d" % sum(range(10**10)), lambda: b"x" * (1 << 36)])
def test_a_modules_answer_is_stopped_inside_c_code_and_at_its_memory(work):
    answers, extent = Answers(Guard(Nameless(), 10)), extent_of(b"1", 1)
    with pytest.raises(Unaffordable):
        answers.make(work, extent, 0.1)
    assert answers.make(lambda: b"7", extent, 5) == b"7"
