"""Exact results of the passes, driven as the shrinker drives them, on bugs given as predicates."""

from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generators.reduce import text as edits
from generators.reduce.steps import spans, toward
from generators.rows import join, split
from pipeline.problems.reducers.general import shrink_advice
from tests.harness import failures
from tests.problems.files import BRUTE, GEN, SEEDED, VALIDATOR, write
from tests.problems.reducing import descend, mutants, proposals, shrink


def table(data):
    return [[int(token) for token in line.split()] for line in data.splitlines()]


def first_failure(problem, fails, least=0, size=None):
    made = (problem.generate("gen", size, seed) for seed in range(200))
    return next(each for each in made if problem.size(each) >= least and fails(each.data))


def all_negative(data):
    return max(table(data)[1]) < 0


def has_triangle(data):
    edges = {frozenset(edge) for edge in table(data)[1:]}
    return any(a ^ b in edges for a, b in combinations(edges, 2))


def has_diagonal(data):
    rows = data.splitlines()[1:]
    return any(
        a[j : j + 2] + b[j : j + 2] == b"#..#" for a, b in pairwise(rows) for j in range(len(a))
    )


def has_star(data):
    return max(Counter(v for edge in table(data)[1:] for v in edge).values(), default=0) >= 3


def has_rise_from_7(data):
    return any(a == 7 < b for row in table(data)[2::2] for a, b in pairwise(row))


def test_thousands_of_negative_numbers_shrink_to_one_in_a_few_calls(folder):
    script = """
n = random.randint(1, 5000)
top = random.choice([10**9, -1])
print(n)
print(*[random.randint(-10**9, top) for _ in range(n)])
"""
    problem = folder({"gen.py": SEEDED + script, "brute.py": BRUTE})
    input = first_failure(problem, all_negative, least=2000)
    shrunk, calls = shrink(problem, input, all_negative)
    assert shrunk == b"1\n-1\n"
    assert calls < 10
    assert shrink_advice(problem, input) == ""


SHAPES = {
    "repeat": (
        "n = R(1, 300); print(n); print(*[R(1, 9999) for _ in range(n)])",
        lambda data: len(set(table(data)[1])) < table(data)[0][0],
        b"2\n1 1\n",
    ),
    "parallel lists": (
        "n = R(1, 99); print(n); print(*[R(1, 30) for _ in range(n)])\n"
        "print(*random.choices(range(1, 31), k=n))",
        lambda data: any(a == b > 5 for a, b in zip(*table(data)[1:], strict=True)),
        b"1\n6\n6\n",
    ),
    "many tests": (
        "t = R(1, 9); print(t)\n"
        "for _ in range(t): n = R(1, 9); print(n); print(*[R(0, 9) for _ in range(n)])",
        has_rise_from_7,
        b"1\n2\n7 8\n",
    ),
    "permutation": (
        "n = R(1, 99); p = list(range(1, n + 1)); random.shuffle(p); print(n); print(*p)",
        lambda data: any(a > b > c for (a, b), (_, c) in pairwise(pairwise(table(data)[1]))),
        b"3\n3 2 1\n",
    ),
    "grid": (
        "n, m = R(1, 12), R(1, 12); print(n, m)\n"
        "for _ in range(n): print(''.join(random.choice('..#') for _ in range(m)))",
        has_diagonal,
        b"2 2\n#.\n.#\n",
    ),
    "tree": (
        "n = R(2, 99); print(n)\nfor v in range(2, n + 1): print(R(1, v - 1), v)",
        has_star,
        b"4\n1 2\n1 3\n1 4\n",
    ),
    "computed count": (
        "n = int(random.random() * 99) + 1; print(n); print(*[R(0, 30) for _ in range(n)])",
        lambda data: 27 in table(data)[1],
        b"1\n27\n",
    ),
}


@pytest.mark.parametrize(("script", "fails", "smallest"), SHAPES.values(), ids=SHAPES)
def test_a_generator_shrinks_through_its_draws(folder, script, fails, smallest):
    problem = folder({"gen.py": f"{SEEDED}R = random.randint\n{script}", "brute.py": ""})
    assert shrink(problem, first_failure(problem, fails, least=10), fails)[0] == smallest


def test_the_size_argument_shrinks_with_the_items_that_it_counts(folder):
    script = "n = int(sys.argv[2]); print(n); print(*[random.randint(0, 30) for _ in range(n)])"
    files = {"gen.py": SEEDED + script, "brute.py": ""}
    problem = folder(files, gen=("gen.py {seed} {size}",), max_size=50)

    def fails(data):
        return 27 in table(data)[1]

    assert shrink(problem, first_failure(problem, fails, size=50), fails)[0] == b"1\n27\n"


def test_a_test_file_shrinks_where_a_validator_checks_it(folder):
    problem = folder({"brute.py": BRUTE, "validator.py": VALIDATOR})
    input = problem.load(b"6\n-31 -4 -15 -9 -26 -5\n", b"-4\n")
    assert shrink(problem, input, all_negative)[0] == b"1\n-1\n"
    assert shrink_advice(problem, input) == ""


def test_a_wrong_answer_is_not_shrunk_where_nothing_could_answer_the_result(hc):
    files = {"p/validator.py": VALIDATOR, "p/1.in": "2\n-3 -4\n", "p/1.ans": "-3\n"}
    write(Path(), files | {"sol.py": "print(0)"})
    assert "add a brute.* program" in hc("stress ./p sol.py --tests p", code=1).out
    assert failures()[0]["input"] == files["p/1.in"]


def test_an_interactive_failure_shrinks_without_a_reference(hc):
    interactor = """
        import sys
        print(n := int(open(sys.argv[1]).read()), flush=True)
        sys.exit(42 if sys.stdin.readline().strip() == str(n) else 43)
    """
    files = {"p/interactor.py": interactor, "p/gen.py": SEEDED + "print(random.randint(1, 10**6))"}
    write(Path(), files | {"sol.py": "print(min(int(input()), 6))"})
    hc("stress ./p sol.py --cases 1 --seed 1", code=1)
    assert failures()[0]["input"] == "7\n"


def test_a_mutant_is_valid_and_has_its_own_answer(folder):
    problem = folder({"brute.py": BRUTE, "validator.py": VALIDATOR})
    made = mutants(problem, problem.load(b"2\n-3 4\n", b"stale\n"), 12)
    assert len({mutant.data for mutant in made}) > 2
    for mutant in made:
        (count,), values = table(mutant.data)
        best = max(sum(values[i:j]) for i, j in combinations(range(count + 1), 2))
        assert (len(values), int(problem.oracle.answer(mutant))) == (count, best)


@pytest.mark.parametrize("validator", [{}, {"validator.py": "print('invalid')"}])
def test_nothing_is_proposed_that_no_validator_checks(folder, validator):
    problem = folder({"gen.py": GEN, "brute.py": BRUTE} | validator)
    input = problem.load(b"3\n-4 -2 -7\n")
    assert [*proposals(problem, input), *mutants(problem, input, 5)] == []
    assert "add a validator" in shrink_advice(problem, input)
    warnings = problem.self_test(input)
    assert ["nonsense" in warning for warning in warnings] == [True for _ in validator]


def test_a_generator_that_cannot_be_steered_gets_advice(folder):
    problem = folder({"gen.sh": "#!/bin/sh\necho $1", "brute.py": ""})
    advice = shrink_advice(problem, problem.generate("gen", None, 1))
    assert all(words in advice for words in ("{size}", "in Python", "validator"))


def valid_graph(data):
    (n, m), *edges = table(data)
    return len(edges) == m and all(1 <= u < v <= n for u, v in edges)


def valid_tests(data):
    (tests,), *rest = table(data)
    return len(rest) == 2 * tests and all(
        [len(a)] == n for n, a in zip(rest[::2], rest[1::2], strict=True)
    )


def valid_grid(data):
    head, *rows = data.splitlines()
    n, m = map(int, head.split())
    return len(rows) == n and all(len(row) == m for row in rows)


def valid_permutation(data):
    (n,), values = table(data)
    return sorted(values) == list(range(1, n + 1))


@pytest.mark.parametrize(
    ("data", "valid", "fails", "smallest"),
    [
        (
            b"90 6\n1 50\n12 40\n40 77\n3 4\n12 77\n5 90\n",
            valid_graph,
            has_triangle,
            b"3 3\n1 2\n2 3\n1 3\n",
        ),
        (b"3\n2\n1 2\n4\n3 7 9 1\n1\n5\n", valid_tests, has_rise_from_7, b"1\n2\n7 8\n"),
        (b"4 5\n.....\n..#..\n...#.\n#....\n", valid_grid, has_diagonal, b"2 2\n#.\n.#\n"),
        (
            b"7\n2 7 1 6 5 3 4\n",
            valid_permutation,
            lambda data: any(a > b for a, b in pairwise(table(data)[1])),
            b"2\n2 1\n",
        ),
    ],
)
def test_edits_correct_the_counts_of_common_formats(data, valid, fails, smallest):
    def valid_and_fails(rows):
        try:
            return valid(join(rows)) and fails(join(rows))
        except ValueError:
            return False

    def key(rows):
        return sum(map(len, rows)), len(join(rows)), join(rows)

    assert join(descend(split(data), edits.PASSES, key, valid_and_fails)[0]) == smallest


@given(
    st.lists(
        st.lists(st.sampled_from(b"0 1 2 3 -1 7 99 ab abc 1.5".split()), max_size=7), max_size=6
    )
)
def test_edits_cope_with_any_text(rows):
    before = join(rows)
    proposed = [each for propose in edits.PASSES for each in propose(rows)]
    assert all(len(join(each).split()) <= len(before.split()) for each in proposed)
    assert join(rows) == before


@given(st.integers(0, 200), st.integers(-(10**18), 10**18), st.integers(-5, 5))
def test_steps_end_with_the_smallest_ones(count, value, goal):
    assert [span.start for span in spans(count)][-count:] == list(range(count))
    steps = list(toward(value, goal))
    assert all(abs(step - goal) < abs(value - goal) for step in steps)
    assert value == goal or (steps[0] == goal and {value - 1, value + 1} & {*steps})
