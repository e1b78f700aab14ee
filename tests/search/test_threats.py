"""The order in which families are tried at the largest size."""

import pytest

from pipeline.model.format_text import FormatText
from pipeline.problems.definition import Definition
from pipeline.search.threats import by_threat

ROADS = "n m\nrepeat m:\n  u v w\nwhere\n2 <= n, m <= 1e5\n1 <= u, v <= n\n1 <= w <= 1e9"


def order(code):
    return by_threat(Definition(format=FormatText(ROADS, "roads")).open(None).generators, code)


@pytest.mark.parametrize(
    ("code", "attack"),
    [
        ("priority_queue<int> q;", "against_dijkstra"),
        ("from heapq import heappush", "against_dijkstra"),
        ("unordered_map<int, int> seen;", "against_cpp_hash"),
        ("seen = {}", "against_python_dict"),
    ],
)
def test_an_attack_goes_first_only_where_the_code_has_its_victim(code, attack):
    assert order(code)[0] == attack
    assert order("print(1)").index(attack) > order("print(1)").index("uniform")


def test_each_part_has_one_shape_before_any_has_a_second():
    assert {"greatest", "ascending", "path", "dense_graph"} <= set(order("")[:7])
