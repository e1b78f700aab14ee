"""A folder and a module read a solver's output alike."""

import pytest

from pipeline.problems.comparison.tokens import TokenComparison
from pipeline.problems.definition import Definition
from pipeline.problems.input import CaseFlags
from tests.problems.module.conftest import kit_of, problem_of  # noqa: F401
from tests.problems.module.test_adapter import COMPARES

RIGHT = ["5\r\n".encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")]
WRONG = ["6\n".encode("utf-16"), b"5\0", b"5\0\n", b"5\xff", b""]


@pytest.mark.parametrize("output", RIGHT + WRONG)
def test_an_encoding_changes_no_verdict(problem_of, output):  # noqa: F811
    for problem in Definition().open(None), problem_of(COMPARES):
        assert bool(problem.check(problem.load(b"1", b"5"), output).reason) == (output in WRONG)


def test_line_ends_still_count_where_spaces_do():
    problem = Definition(flags=(CaseFlags(TokenComparison(exact_spaces=True)),)).open(None)
    instance = problem.load(b"1", b"5\n")
    assert [bool(problem.check(instance, o).reason) for o in (b"5\n", b"5\r\n", b"5")] == [0, 1, 1]


@pytest.mark.parametrize("exact", [False, True])
def test_a_finding_has_the_number_of_the_token_that_differs(exact):
    assert TokenComparison(exact_spaces=exact).judge(b"1 2\n4\n", b"1 2\n3\n").token == 3
