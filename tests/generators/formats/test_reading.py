import pytest

from generators.formats.codec.reading import read_input
from generators.formats.codec.writing import write_input
from generators.formats.errors import Mismatch
from generators.formats.figures import parts_of
from tests.generators.formats.samples import ARRAY, FORMATS, TREE, WORD, roles_of

QUERIES, MAZE = FORMATS["tests, a tree and queries"], FORMATS["maze"]
SIMPLE, DECIMALS = FORMATS["connected simple graph"], FORMATS["decimals and tokens"]


@pytest.mark.parametrize(
    ("text", "given", "message"),
    [
        (ARRAY, "", "line 1: expected n, found the end of the input"),
        (ARRAY, "3\n1 2\n", "line 2: expected 3 values of a, found 2"),
        (ARRAY, "1\n1 2\n", "line 2: expected the end of the line after `a[n]`, found '2'"),
        (ARRAY, "1\n1\n\n7\n", "line 4: expected the end of the input, found '7'"),
        (ARRAY, "2\n1 1_0\n", "line 2: expected a, a whole number, found '1_0'"),
        (ARRAY, "2\n1 0\n", "line 2: a = 0, which breaks `1 <= a <= 1e9`"),
        (ARRAY, f"1\n{10**25}\n", f"line 2: a = {10**25}, which breaks"),
        (ARRAY, f"{10**15}\n1\n", "line 1: `a[n]` has a count of"),
        pytest.param(
            ARRAY.replace("[n]", "[n * n]"), "9" * 3000, "line 1: `a[n * n]` has a count", id="vast"
        ),
        pytest.param(
            "x\nwhere\ndecimals(x) <= 1\n0 <= x / 2 <= 9", "9" * 400, "a decimal is too", id="wide"
        ),
        (WORD, "abXc\n", "line 1: s holds 'X', which is not one of its letters"),
        (TREE, "4\n1 2\n2 1\n3 4\n", "line 2: the edges do not connect all the vertices"),
        (TREE, "12\n" + "1 2\n" * 9 + "1 x\n1 2\n", "line 11: expected v, a whole number"),
        (
            SIMPLE,
            "3 3\n1 2 0\n2 3 0\n1 2 5\n1 2\n",
            "line 4: u = 1, v = 2 is a loop, or an edge that",
        ),
        (SIMPLE, "2 1\n1 2 0\n2 2\n", "line 3: s = 2, t = 2, which breaks `s != t`"),
        (FORMATS["acyclic graph"], "3 3\n1 2\n2 3\n3 2\n", "line 3: u = 2, v = 3 lies on a cycle"),
        (FORMATS["parent list"], "3\n1 3\n0 0 0\n", "line 2: p = 3, i = 3, which breaks"),
        (FORMATS["permutation from 0"], "1\n2\n1 1\n()()\n", "line 3: p = 1 has come before"),
        (FORMATS["permutation from 0"], "1\n2\n1 0\n()\n", "line 4: len(s) = 2, n = 2, which"),
        (
            FORMATS["distinct, sorted and summed"],
            "2 1\n2 1\n1000 0 0\n",
            "line 2: a = 1 comes after",
        ),
        (FORMATS["distinct, sorted and summed"], "2 1\n1 2\n1 0 0\n", "the sum of b = 1, which"),
        (FORMATS["two tables"], "2 1\n1\n5\n2\n4\n", "line 5: a = 5, b = 4, which breaks"),
        (MAZE, "2 2\nSS\n.G\n", "the count of row = 2, which breaks"),
        (DECIMALS, "1 0.5\n0.1234 1 L\n", "line 2: expected x, a number with at most 3 decimals"),
        (DECIMALS, "1 1.000000\n0 1 L\n", "line 1: r = 1.000000, which breaks `0 < r < 1`"),
        (DECIMALS, "1 0.5\n0 1 U\n", "line 2: expected op, L or R, found 'U'"),
        (QUERIES, "1\n1 1\n0\n3 1 1\n", "line 4: expected a line like `1 i x` or `2 l r`"),
        (QUERIES, "1\n2 2\n0 0\n1 2\n1 1 5\n2 2 1\n", "line 6: l = 2, r = 1, which breaks"),
    ],
)
def test_an_invalid_input_gets_its_line_and_the_cause(text, given, message):
    with pytest.raises(Mismatch) as caught:
        read_input(roles_of(text).format, given.encode())
    assert str(caught.value).startswith(message)


def test_a_huge_count_in_a_short_input_is_refused_at_once():
    with pytest.raises(Mismatch, match="too short for the count of 19,000,000"):
        read_input(roles_of(ARRAY).format, b"19000000\n1\n")


def test_the_ends_of_a_chain_hold_in_a_branch_that_lacks_its_middle():
    parsed = roles_of("n\neither:\n  1 l\nor:\n  2 l r\nwhere\n1 <= l <= r <= n <= 9").format
    assert read_input(parsed, b"3\n1 3\n")
    with pytest.raises(Mismatch, match="l = 4, n = 3"):
        read_input(parsed, b"3\n1 4\n")


def test_blank_lines_and_spaces_are_passed_over():
    parsed = roles_of(QUERIES).format
    values = read_input(parsed, b"\n 1\n\n2\t1 \n-5  7\n2 1\n2 1 2\n\n")
    assert write_input(parsed, values) == b"1\n2 1\n-5 7\n2 1\n2 1 2\n"


@pytest.mark.parametrize(
    ("text", "given", "parts"),
    [
        (
            SIMPLE,
            "3 2\n1 2 7\n2 3 8\n1 3\n",
            [("graph", "edges u v w", (("1", "2", "7"), ("2", "3", "8")), ("1", "2", "3"))],
        ),
        (MAZE, "2 2\nS#\n.G\n", [("grid", "grid row", (("S", "#"), (".", "G")), ())]),
        (FORMATS["parallel lists"], "1\n2\n5\n", [("intervals", "ranges l r", (("2", "5"),), ())]),
        (
            DECIMALS,
            "1 0.5\n-0.5 1 L\n",
            [("points", "points x y op", (("-0.500", "1.000", "L"),), ())],
        ),
        (
            QUERIES,
            "2\n1 1\n4\n2 1 1\n2 1\n5 6\n1 2\n2 1 1\n",
            [
                ("tree", "test 2: edges u v", (("1", "2"),), ("1", "2")),
                ("array", "test 1: a", (("4",),), ()),
                ("array", "test 2: a", (("5", "6"),), ()),
            ],
        ),
    ],
)
def test_the_parts_that_can_be_drawn_are_found(text, given, parts):
    roles = roles_of(text)
    assert [e[:4] for e in parts_of(roles, read_input(roles.format, given.encode()))] == parts


@pytest.mark.parametrize(
    ("condition", "valid", "invalid"),
    [
        ("sum(p) == 1", "0.7 0.2 0.1", "0.7 0.2 0.100000001"),
        ("sum(p) <= 0.3", "0.1 0.2 0", "0.1 0.2 0.000000001"),
        ("p * 100 != 7", "0 0 0.08", "0 0 0.07"),
        ("p^2 <= 0.01", "0 0 0.1", "0 0 0.100000001"),
        ("p <= 1e9", "0 0 1000000000", "0 0 1000000000.000000001"),
        ("p not in {1, 2}", "0 3 1.5", "0 2 0"),
    ],
)
def test_conditions_on_decimals_are_exact(condition, valid, invalid):
    parsed = roles_of(f"p[3]\nwhere\ndecimals(p) <= 9\n0 <= p <= 2e9\n{condition}").format
    assert read_input(parsed, valid.encode())
    with pytest.raises(Mismatch, match="which breaks"):
        read_input(parsed, invalid.encode())


def test_a_branch_that_spells_a_line_out_comes_before_one_with_a_name():
    parsed = roles_of("either:\n  x\nor:\n  -1\nwhere\n1 <= x <= 9").format
    assert write_input(parsed, read_input(parsed, b"-1\n")) == b"-1\n"
