"""A size that is recorded is the one that the input has, and the recipe still gives that input."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generators.formats.drawing.recipes import long_seed, recipe_in
from pipeline.model.cases import Case
from pipeline.model.format_text import FormatText
from pipeline.planning.fixed_plan import Draws
from pipeline.problems.definition import Definition
from tests.harness import failures, rows

NESTED = """\
t
repeat t:
    n
    repeat n:
        k a[k]
where
1 <= t <= 1e4
1 <= n, k <= 2e5
sum(n) <= 2e5
sum(sum(k)) <= 2e5
1 <= a <= 1e9
"""
THREE_LEVELS = """\
t
repeat t:
    n
    repeat n:
        m
        repeat m:
            s
where
1 <= t <= 100
1 <= n, m <= 1e5
s in [ab]
sum(sum(sum(len(s)))) <= 1e5
"""
PRODUCT = "t\nrepeat t:\n    n m\n    repeat n:\n        a[m]\nwhere\n1 <= t <= 100\n1 <= n, m\n"
PRODUCT += "sum(n * m) <= 5e4\n0 <= a <= 9"
WORDS = "N\nrepeat N:\n    S\nwhere\n1 <= N <= 5e4\nS in [a-z]\nsum(len(S)) <= 1e6"
ODD = "n\na[n]\nwhere\n1 <= n <= 999\nn % 2 == 1\n1 <= a <= 9"
NUMBERS = "a b\nwhere\n1 <= a <= b <= 1e18 + 7"


def opened(text):
    return Definition(format=FormatText(text, "format.txt")).open(None)


@pytest.mark.parametrize(
    ("text", "line", "size"),
    [(NESTED, 1, 200_000), (THREE_LEVELS, 1, 100_000), (PRODUCT, 1, 50_000), (WORDS, 0, 50_000)],
    ids=["two levels", "three levels", "a product", "words"],
)
def test_the_largest_size_is_reached_under_a_total(text, line, size):
    problem = opened(text)
    assert problem.generators["mixed"].sizes[-1] == size
    assert int(problem.generate("mixed", size, 1).data.split(b"\n")[line].split()[0]) == size


def test_words_are_tests_only_if_their_count_is_named_so():
    assert "many_tests" not in opened(WORDS).generators
    assert "many_tests" in opened(WORDS.replace("N", "t")).generators


@pytest.mark.parametrize(("text", "position"), [(ODD, 0), (NUMBERS, 1)], ids=["odd", "numbers"])
@given(data=st.data(), seed=st.integers(0, 1 << 30))
def test_a_case_has_its_inputs_size_and_gives_that_input_again(text, position, data, seed):
    problem = opened(text)
    family = data.draw(st.sampled_from(["mixed", "tiny_values", "uniform"]))
    sizes = problem.generators[family].sizes
    asked = Case("case", family, data.draw(st.integers(sizes[0], sizes[-1])), seed)
    made = problem.input_of(asked)
    case = problem.as_made(asked, made)
    assert case.size == int(made.data.split()[position])
    assert problem.input_of(case).data == made.data
    assert problem.as_made(case, made) == case
    assert case.seed < 10**15


@pytest.mark.parametrize("size", [0, 1, 199_999, 2**24 - 1, 10**9, 2 * 10**18])
def test_a_long_seed_holds_any_usual_size_exactly(size):
    assert recipe_in(long_seed(size, 5)) == (size, 5)


def test_the_largest_value_is_reached_even_if_it_is_not_round():
    problem = opened(NUMBERS)
    assert problem.generate("greatest", 10**18 + 7, 0).data.endswith(b" %d\n" % (10**18 + 7))


def test_tiny_cases_of_a_few_numbers_are_listed_under_their_own_size():
    problem = opened(NUMBERS)
    listed = [problem.tiny(3, index).data for index in range(problem.tiny_cases[3].count)]
    assert listed == [b"1 3\n", b"2 3\n", b"3 3\n"]


def test_rows_and_failures_give_true_sizes_and_gen_follows_a_row(hc):
    Path("format.txt").write_text("n\nwhere\n1 <= n <= 100\n")
    Path("brute.py").write_text("print(input())")
    Path("sol.sh").write_text("read n; echo $((n == 3 ? 0 : n))")
    hc("grade . sol.sh --family tiny_values --size 6..9 --cases 20", code=1)
    assert [each["original_size"] for each in failures()] == [3]
    for row in rows()[:4]:
        printed = hc("gen . tiny_values --size", row["size"], "--seed", row["seed"]).out
        assert printed == f"{row['size']}\n"


@pytest.mark.parametrize(
    ("top", "most_tiny", "least_large"), [(100, 0.22, 0.4), (200_000, 0.05, 0.1)]
)
def test_drawn_cases_spread_over_the_sizes(top, most_tiny, least_large):
    draws = Draws(0, [("mixed", range(1, top + 1))], 1, ["mixed"])
    sizes = [draws.case(index).size for index in range(2000)]
    assert sum(size <= 10 for size in sizes) < most_tiny * len(sizes)
    assert sum(size > top // 2 for size in sizes) > 0.9 * least_large * len(sizes)
    assert {size.bit_length() for size in sizes} == set(range(1, top.bit_length() + 1))
    assert top in sizes


def test_a_plan_begins_with_a_case_that_a_brute_force_can_answer():
    plans = (Draws(seed, [("mixed", range(1, 200_001))], 1, ["mixed"]) for seed in range(50))
    assert max(each.case(0).size for each in plans) <= 8
