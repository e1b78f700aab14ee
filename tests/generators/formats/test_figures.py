"""Which rows of an input are pictured, as what, and from which number."""

import pytest

from generators.formats.codec.reading import read_input
from generators.formats.figures import parts_of
from tests.generators.formats.samples import roles_of

TREE = "n k\nrepeat n - 1:\n  %s\nwhere\n1 <= n, k <= 9\n1 <= u, v <= n\ntree(u, v)\n"
ROWS = "n %s\nrepeat %s:\n  %s\nwhere\n1 <= n, %s <= 9\n%s"


def parts(text, given, **options):
    roles = roles_of(text)
    return list(parts_of(roles, read_input(roles.format, given.encode()), **options))


@pytest.mark.parametrize(
    ("row", "given", "bounds", "edge"),
    [
        ("w u v", "70 1 2", "0 <= w <= 99", ("1", "2", "70")),
        ("w u v c", "70 1 2 R", "0 <= w <= 99\nc in [RB]\nlen(c) == 1", ("1", "2", "70", "R")),
        ("u v\n  w", "1 2\n-1", "w in {-1, 1}", ("1", "2", "-1")),
    ],
)
def test_an_edge_keeps_its_weights_wherever_they_stand(row, given, bounds, edge):
    (tree,) = parts(TREE % row + bounds, f"2 1\n{given}\n")
    assert tree.rows == (edge,)


@pytest.mark.parametrize(("row", "given"), [("p w", "1 70\n2 80"), ("w p", "70 1\n80 2")])
def test_a_parent_keeps_its_weight(row, given):
    text = f"n\nrepeat i = 2..n:\n  {row}\nwhere\n2 <= n <= 9\n1 <= p < i\n1 <= w <= 99"
    (tree,) = parts(text, f"3\n{given}\n")
    assert (tree.rows, tree.vertices) == ((("1", "2", "70"), ("2", "3", "80")), ("1", "2", "3"))


@pytest.mark.parametrize(
    ("layout", "bounds", "given", "firsts"),
    [
        ("w[n]", "", "5 6", (1, 1)),
        ("w[i = 2..n]", "", "5", (1, 2)),
        ("w[i = -n..0]", "", "5 6 7", (1, -2)),
        ("w[n]\nrepeat 1:\n  k", "0 <= k < n", "5 6\n1", (1, 0)),
        ("repeat i = 0..n - 1:\n  w[j = 3..4]", "", "5 6\n7 8", (0, 3)),
        ("repeat i = 0..n - 1:\n  w l r", "1 <= l <= r <= 9", "5 1 2\n6 3 4", (0, 1)),
    ],
)
def test_items_are_numbered_as_the_format_numbers_them(layout, bounds, given, firsts):
    text = f"n\n{layout}\nwhere\n2 <= n <= 9\n1 <= w <= 9\n{bounds}"
    (part,) = parts(text, f"2\n{given}\n")
    assert (part.first_row, part.first_column) == firsts


@pytest.mark.parametrize("names", ["a b", "x y"])
def test_queries_after_a_tree_are_no_second_graph(names):
    text = TREE % f"u v\nrepeat k:\n  {names}" + f"1 <= {names.replace(' ', ', ')} <= n"
    assert [part.kind for part in parts(text, "2 1\n1 2\n2 2\n")] == ["tree"]


@pytest.mark.parametrize(
    ("count", "row", "bounds", "kinds"),
    [
        ("m", "u v", "1 <= u, v <= n", ["digraph"]),
        ("m", "a b", "1 <= a, b <= n\nsimple(a, b)", ["graph"]),
        ("m", "X Y", "-99 <= X, Y <= 99", ["points"]),
        ("m", "l r", "1 <= l <= r <= n", ["intervals"]),
        ("q", "u v", "1 <= u, v <= n", []),
        ("m", "i j", "1 <= i, j <= n", []),
        ("m", "u v", "1 <= u < v <= n", []),
        ("m", "weight value", "1 <= weight, value <= 99", []),
        ("t", "x y", "1 <= x, y <= 99", []),
    ],
)
def test_rows_are_pictured_only_as_what_the_format_calls_them(count, row, bounds, kinds):
    text = ROWS % (count, count, row, count, bounds)
    assert [part.kind for part in parts(text, "2 1\n1 2\n")] == kinds
    by_rule = [part.kind for part in parts(text, "2 1\n1 2\n", trust_names=False)]
    assert by_rule == [kind for kind in kinds if kind == "graph"]


@pytest.mark.parametrize(
    ("layout", "bounds", "given"),
    [
        ("repeat n:\n  x y z", "1 <= x, y, z <= 99", "1 2 3\n4 5 6"),
        ("repeat i = 1..n:\n  k", "1 <= k <= i", "1\n2"),
        ("repeat n:\n  either:\n    1 s\n  or:\n    2", "s in [ab]\nlen(s) == n", "1 ab\n2"),
    ],
)
def test_what_only_resembles_points_a_tree_or_a_grid_is_not_pictured(layout, bounds, given):
    assert parts(f"n\n{layout}\nwhere\n2 <= n <= 9\n{bounds}", f"2\n{given}\n") == []
