from collections import Counter

import pytest

from generators.formats.codec.reading import read_input
from generators.formats.codec.writing import write_input
from generators.formats.editing.rearranging import rearrangements
from generators.formats.errors import Mismatch
from generators.formats.roles import Roles
from generators.formats.syntax.parsing import parse_format

TESTS = "t\nrepeat t:\n    n\n    a[n]\nwhere\n1 <= t, n, a <= 9\n"
GRAPH = "n m s\nc[n]\nrepeat m:\n    u v w\nwhere\n2 <= n, m, c <= 99\n1 <= s, w <= n\n%s\n"
EDGES = "7 6 3\n11 12 13 14 15 16 17\n1 2 1\n2 3 2\n3 4 3\n2 5 4\n5 6 5\n6 7 6\n"


def copy(format, name, text):
    roles = Roles(parse_format(format))
    change = {each.name: each for each in rearrangements(roles)}[name]
    values = change.of(roles, read_input(roles.format, text.encode()))
    return write_input(roles.format, values).decode()


@pytest.mark.parametrize(
    ("name", "changed"),
    [
        ("the tests in reverse order", "2\n1\n9\n3\n1 2 3\n"),
        ("only the later of the tests", "1\n1\n9\n"),
        ("the tests given twice", "4\n" + "3\n1 2 3\n1\n9\n" * 2),
        ("the list a in reverse order", "2\n3\n3 2 1\n1\n9\n"),
    ],
)
def test_rows_move_with_all_that_is_inside_them(name, changed):
    assert copy(TESTS, name, "2\n3\n1 2 3\n1\n9\n") == changed


def test_a_copy_that_breaks_a_rule_is_refused():
    with pytest.raises(Mismatch):
        copy(TESTS + "sorted(a)\n", "the list a in reverse order", "1\n2\n1 2\n")


@pytest.mark.parametrize("rule", ["1 <= u, v <= n\ntree(u, v)", "1 <= u < v <= n\ntree(u, v)"])
def test_renumbering_keeps_the_graph_and_its_special_vertices(rule):
    def by_colour(text):
        _, colours, *edges = (line.split() for line in text.splitlines())
        ends = Counter((*sorted(colours[int(v) - 1] for v in e[:2]), e[2]) for e in edges)
        return ends, colours[0], colours[2], colours[-1]

    changed = copy(GRAPH % rule, "the vertices of u v renumbered", EDGES)
    assert changed != EDGES
    assert by_colour(changed) == by_colour(EDGES)


def test_edges_are_turned_in_their_places():
    changed = copy(GRAPH % "1 <= u, v <= n\ntree(u, v)", "some edges u v turned round", EDGES)
    assert changed != EDGES
    assert [sorted(e.split()) for e in changed.split("\n")] == [
        sorted(e.split()) for e in EDGES.split("\n")
    ]
