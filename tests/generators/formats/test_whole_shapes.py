"""The families that tie the parts of an input together, leave kinds out, or repeat a part."""

from collections import Counter
from itertools import combinations

import pytest

from tests.generators.formats.samples import drawn, numbers

SEEDS = range(30)
QUERIES = """q
repeat q:
    either:
        1 x
    or:
        2 x
    or:
        3
    or:
        4
where
1 <= q <= 1e5
1 <= x <= 1e9
"""
PATTERN = "s\nt\nwhere\ns in [a-z]\nt in [a-z]\n1 <= len(s) <= 1e5\n1 <= len(t) <= len(s)"
TWO_LISTS = (
    "t\nrepeat t:\n  n\n  a[n]\n  b[n]\nwhere\n1 <= t <= 9\n1 <= n <= 1e5\n1 <= a, b <= 1e30"
)


def test_any_two_or_three_kinds_of_query_may_be_all_that_a_case_has():
    cases = (numbers(drawn(QUERIES, "some_kinds", 100, seed))[1:] for seed in range(60))
    kinds = {frozenset(row[0] for row in rows) for rows in cases}
    assert sorted(map(len, kinds)) == [2] * 6 + [3] * 4


def test_letters_and_small_values_are_left_out_too():
    text = "n\na[n]\ns\nwhere\n1 <= n <= 999\n1 <= a <= 4\ns in [ACGT]\nlen(s) == n"
    cases = [drawn(text, "some_kinds", 100, seed).splitlines() for seed in SEEDS]
    assert {len(set(a.split())) for _, a, _ in cases} == {len({*s}) for _, _, s in cases} == {2, 3}


def test_a_pattern_is_a_piece_of_its_text_or_a_rotation():
    cases = [drawn(PATTERN, "copied_parts", 300, seed).split() for seed in SEEDS]
    assert all(t in s + s and len(s) == 300 for s, t in cases)
    assert any(s.find(t) > 0 and len(set(t)) > 15 for s, t in cases)
    assert any(t not in s for s, t in cases)


def test_a_list_is_copied_from_its_own_test_in_several_orders():
    orders = set()
    for seed in SEEDS:
        rows = numbers(drawn(TWO_LISTS, "copied_parts", 9, seed))
        for a, b in zip(rows[2::3], rows[3::3], strict=True):
            assert {*b} <= {*a}
            if len({*a}) == 9:
                turned = any(b == a[at:] + a[:at] for at in range(9))
                orders.add((a == b, turned, sorted(a) == sorted(b)))
    assert len(orders) == 4


def test_one_kind_of_query_asks_for_what_another_gave():
    text = QUERIES.replace("2 x", "2 y").replace("<= x", "<= x, y")
    for seed in range(5):
        rows = numbers(drawn(text, "copied_parts", 200, seed))[1:]
        given, asked = ({row[1] for row in rows if row[0] == kind} for kind in (1, 2))
        assert asked <= given or not given


def test_the_dense_graph_is_the_largest_complete_one():
    text = "n m\nrepeat m:\n  u v\nwhere\n1 <= n <= 200\n0 <= m <= 250\n1 <= u, v <= n"
    for size, vertices in (200, 22), (9, 9):
        (n, _), *edges = numbers(drawn(text, "dense_graph", size, 1))
        assert n == vertices
        assert sorted(map(sorted, edges)) == [[*each] for each in combinations(range(1, n + 1), 2)]


def test_decimals_are_often_whole():
    text = "n\nrepeat n:\n  x d\nwhere\n1 <= n <= 99\n0 <= x <= 1e7\ndecimals(x) <= 9\n0 <= d < 360"

    def columns(family, place):
        rows = (drawn(text, family, 30, seed).splitlines()[1:] for seed in SEEDS)
        return [{float(row.split()[place]) for row in each} for each in rows]

    assert {0, 1, 2} in columns("tiny_values", 0)
    assert {0, 1e-9, 2e-9} in columns("tiny_values", 0)


ALL_PAIRS = (
    "n m\nrepeat m:\n  u v\nwhere\n2 <= n <= 40\n0 <= m <= 780\n1 <= u, v <= n\nsimple(u, v)"
)


def test_the_complete_bipartite_graph_has_the_most_edges_with_no_triangle():
    (n, m), *edges = numbers(drawn(ALL_PAIRS, "complete_bipartite", 40, 1))
    joined = set(map(frozenset, edges))
    triples = combinations(range(1, n + 1), 3)
    assert (n, m) == (40, 400)
    assert not any(set(map(frozenset, combinations(each, 2))) <= joined for each in triples)


def test_where_all_pairs_may_be_joined_not_every_large_graph_is_complete():
    counts = {numbers(drawn(ALL_PAIRS, "random_graph", 40, seed))[0][1] for seed in SEEDS}
    assert {195, 390, 780} <= counts


def test_a_start_and_a_goal_are_often_at_opposite_corners_of_a_large_grid():
    text = "n m\na b c d\nrepeat n:\n  s\nwhere\n1 <= n, m <= 50\n0 <= a, c < n\n0 <= b, d < m\n"
    text += "s in [.#]\nlen(s) == m"
    ends = [drawn(text, "open_grid", 50, seed).splitlines()[1].split() for seed in SEEDS]
    assert 10 < sum([*map(int, each)] == [0, 0, 49, 49] for each in ends) < 26


def test_a_long_sorted_list_may_be_the_last_values_below_the_bound():
    text = "n\na[n]\nwhere\n1 <= n <= 99\n1 <= a <= 1e9"
    lists = [numbers(drawn(text, "ascending", 50, seed))[1] for seed in SEEDS]
    assert [*range(10**9 - 49, 10**9 + 1)] in map(list, lists)


RANGES = """n q
repeat q:
    either:
        1 l r x
    or:
        2 l r
where
1 <= n, q <= 1e5
1 <= l <= r <= n
0 <= x <= 1e6
"""
FILE_OF_TESTS = """t
repeat t:
    n k
    a[n]
where
1 <= t <= 1e4
1 <= n <= 1e5
sum(n) <= 1e5
1 <= k <= 1e9
1 <= a <= 1e9
"""


def test_a_query_is_repeated_until_its_greatest_values_pass_32_bits_while_n_is_tiny():
    cases = [numbers(drawn(RANGES, "repeated_query", 2, seed)) for seed in SEEDS]
    usual = [Counter(map(tuple, rows[1:])).most_common(1)[0] for rows in cases]
    assert all(rows[0][0] < 6 for rows in cases)
    assert all(times * 10**6 > 2**32 for _, times in usual)
    assert any(row[0] == 1 and row[-1] == 10**6 for row, _ in usual)
    assert any(tuple(rows[-1]) != row for rows, (row, _) in zip(cases, usual, strict=True))


def test_the_most_tests_come_with_the_greatest_values_too():
    rows = numbers(drawn(FILE_OF_TESTS, "most_tests_greatest", 1, 0))
    assert rows[0] == [10**4]
    assert {a for items in rows[2::2] for a in items} == {10**9}


def test_the_most_tests_follow_the_largest_first_one():
    rows = numbers(drawn(FILE_OF_TESTS, "large_test_first", 10**5, 0))
    assert [n for n, _ in rows[1::2]] == [10**5 - 9999] + [1] * 9999


def test_a_decimal_is_often_whole_or_short():
    text = "x\nwhere\n1 <= x <= 1000\ndecimals(x) <= 6"
    cases = (drawn(text, "uniform", 1000, seed).strip().rstrip("0") for seed in range(60))
    assert {len(each.partition(".")[2]) for each in cases} >= {0, 1, 2, 6}


@pytest.mark.parametrize(
    ("row", "rule"), [("x[1000]", "1 <= x <= 9"), ("x", "x in [ab]\nlen(x) == 1000")]
)
def test_a_long_query_is_repeated_less_often(row, rule):
    text = f"q\nrepeat q:\n  either:\n    1 {row}\n  or:\n    2\nwhere\n1 <= q <= 1e5\n{rule}"
    lengths = [len(drawn(text, "repeated_query", 2, seed)) for seed in range(6)]
    assert 250_000 < max(lengths) < 1_100_000


def test_a_second_count_is_small_in_the_tests_after_the_largest():
    text = "t\nrepeat t:\n  n q\n  a[n]\n  b[q]\nwhere\n1 <= t <= 1000\n1 <= n, q, a, b <= 1e5"
    rows = numbers(drawn(text, "large_test_first", 10**5, 0))
    assert (rows[0], rows[1][0]) == ([1000], 10**5)
    assert max(q for _, q in rows[4::3]) <= 10
