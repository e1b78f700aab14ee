"""The families that leave kinds out, and that copy one part of an input into another."""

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
