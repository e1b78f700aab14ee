"""What is learnt of a reference by trying it."""

from types import SimpleNamespace

import pytest

from pipeline.model.errors import JudgeError, ReferenceCrashed, Unaffordable
from pipeline.problems.checkers.comparing import ComparingChecker
from pipeline.problems.input import Input
from pipeline.problems.module.answers import ModuleReference
from pipeline.problems.module.guard import Guard
from pipeline.problems.parts import Reference, Rigour
from pipeline.problems.problem import Problem
from pipeline.problems.references.costs import HUNT_BUDGET, WHOLE_BUDGET
from pipeline.problems.validators.validity import Validity


class Counting(Reference):
    """Its input is one number, and it fails above `most`."""

    title = "the reference"

    def __init__(self, most, error=None):
        self.most, self.error, self.tried = most, error or Unaffordable("slow"), []

    def answer(self, input, cpu_s):
        self.tried.append(number := int(input.data))
        if number > self.most:
            raise self.error
        return input.data


def oracle_of(reference, validated=True):
    validators = (SimpleNamespace(rigour=Rigour.PROGRAM),) if validated else ()
    return Problem(ComparingChecker(), Validity(validators), reference=reference).oracle


def given(number, family=""):
    return Input(b"%d\n" % number, family=family)


def test_larger_values_than_one_that_was_missed_are_not_offered():
    oracle = oracle_of(reference := Counting(1000))
    numbers = (5, 10**6, 10**18, 10**9, 500)
    said = [oracle.obtain(given(n, f"family {n}"), HUNT_BUDGET) for n in numbers]
    assert said == ["", "slow", "slow", "slow", ""]
    assert reference.tried == [5, 10**6, 500]
    oracle.obtain(given(10**9), WHOLE_BUDGET)
    assert reference.tried[-1] == 10**9


def test_a_reference_that_never_ends_is_a_judge_error():
    oracle = oracle_of(Counting(0))
    with pytest.raises(JudgeError):
        all(oracle.obtain(given(3), HUNT_BUDGET) for _ in range(10))


@pytest.mark.parametrize(
    ("number", "of_stack", "validates", "excused"),
    [(5000, True, False, True), (5000, False, True, True), (5000, False, False, False)]
    + [(7, of_stack, True, False) for of_stack in (True, False)],
)
def test_a_crash_is_excused_only_by_the_size_of_the_input(number, of_stack, validates, excused):
    oracle = oracle_of(Counting(5, ReferenceCrashed("crash", b"", of_stack)), validates)
    assert oracle.obtain(given(5), HUNT_BUDGET) == ""
    if excused:
        assert oracle.obtain(given(number), HUNT_BUDGET) == "crash"
    else:
        with pytest.raises(ReferenceCrashed):
            oracle.obtain(given(number), HUNT_BUDGET)


class Nameless:
    entry = "p.py"

    def frames(self, _):
        return []


@pytest.mark.parametrize("work", [lambda: str(sum(range(10**10))), lambda: "x" * (1 << 36)])
def test_a_modules_answer_is_stopped_inside_c_code_and_at_its_memory(work):
    inputs = SimpleNamespace(
        guard=Guard(Nameless(), 10), value=lambda input: int(input.data), size=lambda _: 1
    )
    reference = ModuleReference(inputs, lambda number: work() if number == 1 else "7\n")
    with pytest.raises(Unaffordable):
        reference.answer(given(1), 0.1)
    assert reference.answer(given(2), 5) == b"7\n"
