"""The families that tie the parts of an input together, or leave kinds out."""

from itertools import combinations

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


KNAPSACK = "n c\nrepeat n:\n  w v\nwhere\n1 <= n <= 99\n1 <= c <= 1e9\n1 <= w <= c\n1 <= v <= 9"


def test_a_capacity_holds_some_of_the_items_and_not_all():
    def tight_share(family):
        cases = [numbers(drawn(KNAPSACK, family, 8, seed)) for seed in SEEDS]
        weights = [(c, [w for w, _ in rows]) for (_, c), *rows in cases]
        return sum(max(each) < c < sum(each) for c, each in weights) / len(cases)

    assert tight_share("sums_of_parts") > 0.4


def test_a_target_is_within_one_of_a_sum_of_items():
    text = "n k\na[n]\nwhere\n1 <= n <= 99\n-10^18 <= k <= 10^18\n-10^17 <= a <= 10^17"
    for (_, k), a in (numbers(drawn(text, "sums_of_parts", 6, seed)) for seed in SEEDS):
        assert any(abs(sum(some) - k) <= 1 for r in range(7) for some in combinations(a, r))


def test_the_dense_graph_is_the_largest_complete_one():
    text = "n m\nrepeat m:\n  u v\nwhere\n1 <= n <= 200\n0 <= m <= 250\n1 <= u, v <= n"
    for size, vertices in (200, 22), (9, 9):
        (n, _), *edges = numbers(drawn(text, "dense_graph", size, 1))
        assert n == vertices
        assert sorted(map(sorted, edges)) == [[*each] for each in combinations(range(1, n + 1), 2)]


def test_a_middling_size_now_and_then_has_far_more_queries():
    text = "n q\na[n]\nb[q]\nwhere\n1 <= n, q <= 2e5\n1 <= a, b <= 9"
    assert {numbers(drawn(text, "least", 50, seed))[0][1] for seed in SEEDS} == {50, 2500}


def test_a_list_can_be_evened_out():
    text = "n\na[n]\nwhere\n1 <= n <= 1e5\n1 <= a <= 1e9"
    lists = [numbers(drawn(text, "whole_mean", 97, seed))[1] for seed in SEEDS]
    assert sum(sum(a) % 97 == 0 and len(set(a)) > 1 for a in lists) > 0.7 * len(lists)


def test_angles_are_right_ones_and_decimals_often_whole():
    text = "n\nrepeat n:\n  x d\nwhere\n1 <= n <= 99\n0 <= x <= 1e7\ndecimals(x) <= 9\n0 <= d < 360"

    def columns(family, place):
        rows = (drawn(text, family, 30, seed).splitlines()[1:] for seed in SEEDS)
        return [{float(row.split()[place]) for row in each} for each in rows]

    assert {0, 90, 180, 270} in columns("even_steps", 1)
    assert {0, 1, 2} in columns("tiny_values", 0)
    assert {0, 1e-9, 2e-9} in columns("tiny_values", 0)
