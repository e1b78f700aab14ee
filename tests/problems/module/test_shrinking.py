"""Exact results of the generic passes on a module."""

import pickle
from itertools import count, pairwise
from pathlib import Path
from random import Random

import pytest

from pipeline.problems.reducers.general import shrink_advice
from tests.harness import failures
from tests.problems.module.texts import COMPARES, DIGITS, HEAD
from tests.problems.reducing import proposals, shrink

FAMILY = "@problem.family(range(2, 99))\ndef f(n, rng): return ' '.join(map(str, [n, *{}]))\n"
ONE_WORD_A_LINE = "problem.parse(lambda tokens: tokens.text().split()); problem.render('\\n'.join)"


def items(data):
    return [int(token) for token in data.split()[1:]]


def falls_twice(data):
    return any(a > b > c for (a, b), (_, c) in pairwise(pairwise(items(data))))


@pytest.mark.parametrize(
    ("draw", "fails", "smallest"),
    [
        ("[rng.randint(1, 30) for _ in range(n)]", lambda data: 27 in items(data), b"2 27 1\n"),
        ("rng.choices(range(5, 99), k=n)", lambda data: min(items(data)) > 6, b"2 7 7\n"),
        ("rng.sample(range(1, n + 1), n)", falls_twice, b"3 3 2 1\n"),
    ],
)
def test_a_family_shrinks_through_its_draws_and_within_its_sizes(problem_of, draw, fails, smallest):
    problem = problem_of(FAMILY.format(draw))
    made = (problem.generate("f", 40, seed) for seed in count())
    input = pickle.loads(pickle.dumps(next(each for each in made if fails(each.data))))
    assert shrink(problem, input, fails)[0] == smallest
    assert shrink_advice(problem, input) == ""


def test_a_seed_gives_what_a_plain_random_gives_before_and_after_shrinking(problem_of):
    problem = problem_of(FAMILY.format("rng.sample(range(99), n)"))
    for _ in range(2):
        input = problem.generate("f", 9, 5)
        assert items(input.data) == Random(5).sample(range(99), 9)
        shrink(problem, input, falls_twice)


def test_draws_that_send_a_family_into_an_endless_loop_are_given_up(problem_of):
    problem = problem_of("""
        @problem.family(range(1, 9))
        def f(n, rng):
            while (a := rng.randint(1, n)) == (b := rng.randint(1, n)): pass
            return f"{n} {a} {b}"
    """)
    assert shrink(problem, problem.generate("f", 8, 1), bool)[0] == b"2 1 2\n"


@pytest.mark.parametrize("check", ["", COMPARES + "problem.answer(str)"])
def test_a_test_file_shrinks_where_parse_checks_it(problem_of, check):
    problem = problem_of(DIGITS + check)
    input = problem.load(b"7\n4 9 8 6 7 9 3\n", b"1\n")
    assert shrink(problem, input, falls_twice)[0] == b"3\n2 1 0\n"
    assert shrink_advice(problem, input) == ""


@pytest.mark.parametrize(
    ("body", "missing"),
    [
        ("", "@problem.parse"),
        ("problem.parse(lambda tokens: tokens.text())", "@problem.parse"),
        (ONE_WORD_A_LINE, "@problem.parse"),
    ],
)
def test_text_is_left_alone_without_a_strict_parse(problem_of, body, missing):
    problem = problem_of(body)
    input = problem.load(b"2\n4 5\n", b"1\n")
    assert not list(proposals(problem, input))
    assert missing in shrink_advice(problem, input)


def test_a_check_that_takes_an_answer_needs_a_function_to_make_it(problem_of):
    problem = problem_of(DIGITS + COMPARES)
    input = problem.load(b"2\n4 5\n", b"1\n")
    assert not problem.oracle.can_answer_changes(input)
    assert "@problem.answer" in shrink_advice(problem, input)


def test_a_family_that_draws_nothing_is_told_of_its_rng(problem_of):
    problem = problem_of(FAMILY.format("range(n)"))
    assert "its `rng`" in shrink_advice(problem, problem.generate("f", 5, 0))


def test_a_hunt_shrinks_a_module_that_has_no_reduction(hc):
    family = FAMILY.format("[rng.randint(1, 999) for _ in range(n)]")
    answer = "problem.answer(lambda text: str(min(map(int, text.split()[1:]))))"
    Path("mine.py").write_text(HEAD.format("") + family + COMPARES + answer)
    Path("a.py").write_text("print(min(map(int, input().split()[1:])) % 10)")
    hc("stress mine.py a.py --size 9 --seed 1", code=1)
    assert failures()[0]["input"] == "2 10 10\n"
