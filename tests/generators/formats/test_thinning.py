"""An input keeps its size while its other counts become tiny."""

import pytest

from generators.formats.codec.reading import read_input
from generators.formats.codec.writing import write_input
from generators.formats.editing.thinning import other_counts, thinned
from pipeline.problems.format_parts import roles_of

QUERIES = "n q\na[n]\nrepeat q:\n  p\nwhere\n1 <= n, q <= 1e5\n1 <= a <= 9\n1 <= p <= n"
PIECES = "t\nrepeat t:\n  n k\n  a[n]\nwhere\n1 <= t <= 9\n2 <= k <= n <= 1e5\n1 <= a <= 9"
EDGES = "repeat m:\n  u v\n"
BOUNDS = "where\n1 <= n, m <= 1e5\n1 <= u, v <= n\n"


def thin(text, data, output):
    roles = roles_of(text)
    return write_input(roles.format, thinned(roles, read_input(roles.format, data), output))


def test_the_queries_with_the_greatest_answers_stay_in_their_order():
    data = b"5 5\n9 8 7 6 5\n1\n2\n3\n4\n5\n"
    assert thin(QUERIES, data, b"9\n100\n8\n20\n300\n") == b"5 3\n9 8 7 6 5\n2\n4\n5\n"
    assert thin(QUERIES, data, b"7\n") == b"5 3\n9 8 7 6 5\n1\n2\n3\n"


def test_where_only_some_queries_print_the_first_and_last_of_each_kind_stay():
    text = QUERIES.replace("  p\n", "  either:\n    1 x\n  or:\n    2 p\n") + "\n1 <= x <= 9"
    data = b"2 7\n1 1\n1 5\n1 6\n1 7\n1 8\n2 1\n2 1\n2 2\n"
    assert thin(text, data, b"1\n1\n9\n") == b"2 4\n1 1\n1 5\n1 8\n2 1\n2 2\n"


def test_a_number_up_to_the_size_goes_to_its_bound_in_every_test():
    assert thin(PIECES, b"2\n3 3\n1 2 3\n4 3\n4 5 6 7\n", b"") == b"2\n3 2\n1 2 3\n4 2\n4 5 6 7\n"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"n m\n{EDGES}{BOUNDS}", []),
        (f"n m s t\n{EDGES}{BOUNDS}1 <= s, t <= n", []),
        (f"n m q\n{EDGES}repeat q:\n  a b\n{BOUNDS}1 <= a, b <= n\n1 <= q <= 1e5", ["q"]),
        ("n x\na[n]\nwhere\n1 <= n <= 1e5\n1 <= a, x <= 1e9", []),
    ],
)
def test_a_graphs_edges_a_start_a_goal_and_a_plain_value_are_no_other_counts(text, names):
    assert [each.name for each in other_counts(roles_of(text))] == names
