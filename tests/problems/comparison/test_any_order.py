from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.problems.comparison.hints import near_miss
from pipeline.problems.comparison.tokens import Spacing, TokenComparison
from tests.files import write_files

ANY = TokenComparison(spacing=Spacing.ANY_ORDER)
CLOSE = TokenComparison(spacing=Spacing.ANY_ORDER, absolute=1e-3, relative=1e-3)


@pytest.mark.parametrize(
    ("output", "answer", "message", "line"),
    [
        ("3 1 2", "1 2 3\n", "", None),
        ("3\n1\n2\n", "\n1 2 3\n\n", "", None),
        ("3  4 \n\n1 2", "1 2\n3 4\n", "", None),
        ("\n", "", "", None),
        ("3 4\n2 1", "1 2\n3 4", "'1 2' is missing; '2 1' is not expected", 2),
        ("1 2 3 4", "1 2\n3 4", "expected 2 lines, found 1; '1 2' is missing; '1 2 3 4' is not", 1),
        ("1 1 2", "1 2 2", "'2' comes too seldom; '1' comes too often", 1),
        ("2", "1 2", "expected 2 tokens, found 1; '1' is missing", None),
        ("0", "", "expected 0 lines, found 1; '0' is not expected", 1),
        ("b a", "A B", "'A' is missing", 1),
    ],
)
def test_each_item_must_come_as_often_as_in_the_answer(output, answer, message, line):
    finding = ANY.judge(output.encode(), answer.encode())
    assert message in finding.message
    assert (bool(finding.reason), finding.line) == (bool(message), line)


@pytest.mark.parametrize(
    ("output", "answer", "message"),
    [
        ("10.001 9.999 x", "x 10 10", ""),
        ("0.5001 7\n0.5002 3", "0.5002 7\n0.5001 3", ""),
        ("0.1 0.2 0.3", "0.2 0.3 0.4", "'0.4' is missing; '0.1' is not expected"),
        ("a 1\nb 2", "a 2\nb 1", "'a 2' is missing; 'a 1' is not expected"),
        ("x x 1.0", "x 1", "'x' comes too often"),
        ("nan 1e999", "1 2", "is not expected"),
        ("1 1e999", "1 2", "'2' is missing"),
    ],
)
def test_numbers_may_be_off_by_the_tolerance(output, answer, message):
    finding = CLOSE.judge(output.encode(), answer.encode())
    assert message in finding.message
    assert bool(finding.reason) == bool(message)


@given(st.integers(), st.sampled_from([0.0004, 0.002, 1, 1e6]), st.integers(2, 80))
@pytest.mark.slow
def test_errors_within_the_tolerance_may_reorder_close_points(seed, step, count):
    random = Random(seed)
    points = [[step * random.randrange(4) for _ in "xy"] for _ in range(count)]
    moved = [[x + random.uniform(-2e-4, 2e-4) for x in point] for point in points]
    random.shuffle(moved)
    answer, output = ("".join(f"{x} {y}\n" for x, y in each).encode() for each in (points, moved))
    assert CLOSE.accepts(output, answer)
    assert not CLOSE.accepts(output.partition(b"\n")[2] + b"-1 -1\n", answer)


def test_a_hint_names_the_flag_only_where_it_would_pass():
    assert "--compare any-order" in near_miss(TokenComparison(), b"3 4\n1 2", b"1 2\n3 4")
    assert "init checker" in near_miss(TokenComparison(), b"1 3\n2 4", b"1 2\n3 4")


def test_it_is_a_flag_and_a_key_and_goes_with_the_other_flags(hc):
    config = '[problems.q]\npath = "p"\ncompare = "any-order"\nignore_case = true\n'
    files = {
        "p/1.in": "0",
        "ans": "Yes 1.5\nNo 2\n",
        "out": "no 2\nyes 1.5\n",
        "config.toml": config,
    }
    write_files(Path(), files | {"p/1.ans": "0", "near": "no 2\nyes 1.5001\n"})
    assert (
        "--ignore-case" in hc("check ./p p/1.in out --answer ans --compare any-order", code=1).out
    )
    hc("check q p/1.in out --answer ans")
    hc("check q p/1.in near --answer ans", code=1)
    hc("check q p/1.in near --answer ans --float-tolerance 1e-3")
