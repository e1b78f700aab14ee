"""Hunts that go beyond what the reference can afford, and what they say of a pass."""

from pathlib import Path

import pytest

from pipeline.problems.references.costs import HUNT_BUDGET, Costs
from pipeline.problems.references.scale import Scale
from tests.harness import failures, rows, summary
from tests.needs import needs

SIZED = "import sys; print(sys.argv[2])"
ECHO = "print(input())"
DEEP = "def f(n): return n and 1 + f(n - 1)\nprint(f(int(input())))"
UP_TO_5000 = ("--gen", "gen.py {seed} {size}", "--size", "1..5000")
OVERFLOW = """#include <stdio.h>
int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    volatile int product = n * FACTOR;
    printf("%d\\n", n);
}
"""


def write(**files):
    for name, text in files.items():
        Path(name.replace("_", ".")).write_text(text)


@pytest.mark.slow
def test_a_crash_beyond_the_reference_shrinks_replays_and_is_retried(hc):
    write(gen_py=SIZED, brute_py=DEEP, sol_py="n = int(input()); assert n < 3000; print(n)")
    hc("stress . sol.py", *UP_TO_5000, code=1)
    (failure,) = failures()
    assert (failure["verdict"], failure["input"]) == ("RE", "3000\n")
    assert "AssertionError" in hc("replay", failure["id"], code=1).out
    hc("stress . sol.py --shrink-time 0", *UP_TO_5000, code=1)
    assert failures()[0]["family"] == "earlier"


def test_grade_marks_the_cases_that_it_could_not_check(hc):
    write(gen_py=SIZED, brute_py=DEEP, sol_py=ECHO)
    out = hc("grade . sol.py --cases 30", *UP_TO_5000).out
    assert {(int(row["size"]) > 990, row["doubt"]) for row in rows()} == {
        (False, ""),
        (True, "unchecked"),
    }
    assert "only time, memory and crashes were: the reference brute.py failed: Recursion" in out
    assert "no answer to check them by" in out.splitlines()[-1]


def test_with_no_reference_stress_says_so_and_grade_refuses(hc):
    write(gen_py=SIZED, sol_py=ECHO)
    last = hc("stress . sol.py --cases 3", *UP_TO_5000).out.splitlines()[-1]
    assert last.startswith("No answer to a generated input was checked; add a brute force")
    assert "no answer of sol.py" in hc("grade . sol.py --cases 3", *UP_TO_5000, code=2).err


@pytest.mark.slow
def test_a_pass_on_samples_or_tiny_inputs_ends_by_saying_so(hc):
    write(sol_py=ECHO, a_in="1\n", a_ans="1\n")
    assert hc("stress . sol.py").out.splitlines()[-1].startswith("Only the problem's samples")
    write(gen_py="import sys; print(sys.argv[1])", brute_py=ECHO)
    last = hc("stress . sol.py --cases 5").out.splitlines()[-1]
    assert last.startswith("Only tiny inputs ran, up to 1 token;")
    assert summary()["caveats"] == [last]
    assert summary()["coverage"] == ["sol.py: answers were checked on 5 cases, up to 1 token."]


@pytest.mark.parametrize(
    ("layout", "reach"), [("n\na[n]", "up to n = 3."), ("n a", "up to the value 3.")]
)
def test_a_pass_names_the_size_as_the_format_does(hc, layout, reach):
    write(format_txt=f"{layout}\nwhere\n3 <= n, a <= 9\n", brute_py=ECHO, sol_py=ECHO)
    hc("stress . sol.py --cases 2 --size 3")
    assert summary()["coverage"][0].endswith(reach)


@pytest.mark.slow
@needs("gcc")
def test_undefined_behaviour_with_a_right_answer_is_a_warning(hc):
    write(gen_py=SIZED, brute_py=DEEP, sol_c=OVERFLOW.replace("FACTOR", "100000000"))
    out = hc("stress . sol.c --time 8", *UP_TO_5000).out
    assert out.count("sol.c:5: signed integer overflow") == 1
    assert "volatile int product" in out
    assert "overflow" not in hc("stress . sol.c --time 2 --sanitize off", *UP_TO_5000).out


@needs("gcc")
@pytest.mark.slow
def test_undefined_behaviour_that_no_answer_can_clear_is_a_failure(hc):
    write(gen_py=SIZED, brute_py=DEEP, sol_c=OVERFLOW.replace("FACTOR", "1000000"))
    hc("stress . sol.c --shrink-time 0", *UP_TO_5000, code=1)
    (failure,) = failures()
    assert failure["reason"] == "undefined_behaviour"
    assert "sol.c:5: signed integer overflow" in hc("replay", failure["id"], code=1).out


def test_a_quick_crash_of_the_reference_spares_it_no_larger_input():
    least, larger = Scale(1, 70, 5), Scale(9, 200, 5)
    for seconds, is_asked in (0.002, True), (2, False):
        costs = Costs(validated=True)
        costs.missed("mixed", least, seconds, crashed=True)
        assert bool(costs.limit_s("mixed", larger, HUNT_BUDGET)) == is_asked


def test_once_its_allowance_is_spent_a_reference_gets_a_moment_for_inputs_that_it_may_miss():
    costs, tiny, scale, long = Costs(True), Scale(1, 9, 1), Scale(3, 70, 9), Scale(3, 9000, 9)
    for each in tiny, scale, long:
        costs.answered("mixed", each, 0.005)
    costs.missed("mixed", scale, 0.1)
    assert costs.limit_s("mixed", scale, HUNT_BUDGET) >= 0.2
    costs.missed("mixed", scale, HUNT_BUDGET.spare_s + 1)
    limits = [costs.limit_s("mixed", each, HUNT_BUDGET) for each in (tiny, scale, long)]
    assert limits == [0.2, pytest.approx(0.035), 0.2]
