import math
from collections import Counter
from itertools import chain

import pytest

from generators.chance import seeded
from generators.formats.codec.reading import read_input
from generators.formats.codec.writing import write_input
from generators.formats.drawing.families import families_of
from generators.formats.drawing.tiny import one_of, tiny_inputs
from generators.formats.editing.mutation import mutate, revalued
from generators.formats.editing.reduction import drop_things, shrink_by_rules
from generators.formats.errors import Mismatch
from tests.generators.formats.samples import (
    ARRAY,
    FORMATS,
    GRAPH,
    TREE,
    WORD,
    drawn,
    numbers,
    roles_of,
)

QUERIES = FORMATS["tests, a tree and queries"]


@pytest.mark.parametrize("name", FORMATS)
def test_every_family_and_its_mutations_are_valid_and_of_the_size(name):
    roles = roles_of(text := FORMATS[name])
    for seed, (family, about) in enumerate(families_of(roles).items()):
        size = (2, 4, 14)[seed % 3]
        if about.sized:
            values = read_input(roles.format, drawn(text, family, size, seed).encode())
            changed = read_input(
                roles.format, write_input(roles.format, mutate(roles, values, seeded(seed)))
            )
            if roles.size:
                assert roles.size_of(values) == roles.size_of(changed) == size, family


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMATS)
def test_families_are_valid_at_large_sizes(name):
    """All of them at a middling size, and as many at the largest as make 20 MB of input."""
    roles, room_bytes = roles_of(text := FORMATS[name]), 20_000_000
    families = sorted(families_of(roles).items(), key=lambda each: not each[1].worst)
    for family, about in families:
        sizes = {roles.all_sizes[:200][-1], *([roles.all_sizes[-1]] if room_bytes > 0 else [])}
        for size in sizes if about.sized else [2]:
            room_bytes -= len(made := drawn(text, family, size))
            assert read_input(roles.format, made.encode())


def test_cliques_are_whole_and_many_words_can_differ():
    graph = "n m\nrepeat m:\n  u v\nwhere\nn == 12\nm == 18\n1 <= u, v <= n\nsimple(u, v)"
    edges = {frozenset(line.split()) for line in drawn(graph, "cliques", 12).splitlines()[1:]}
    assert all(a ^ b in edges for a in edges for b in edges if len(a & b) == 1)
    names = "n\nrepeat n:\n  s\nwhere\n1 <= n <= 9999\ns in [a-z]\nlen(s) <= 9\ndistinct(s)"
    assert len(set(drawn(names, "one_letter", 9999).split()[1:])) == 9999


def test_a_seed_gives_one_input_and_another_seed_another():
    assert (
        drawn(QUERIES, "mixed", 9, 1)
        == drawn(QUERIES, "mixed", 9, 1)
        != drawn(QUERIES, "mixed", 9, 2)
    )


def is_prime(value):
    return value > 1 and all(value % d for d in range(2, math.isqrt(value) + 1))


@pytest.mark.parametrize(
    ("family", "holds"),
    [
        ("greatest", lambda a: set(a) == {10**9}),
        ("least", lambda a: set(a) == {1}),
        ("all_equal", lambda a: len(set(a)) == 1),
        ("few_distinct", lambda a: len(set(a)) <= 5),
        ("ascending", lambda a: a == sorted(a) and a[0] < a[-1]),
        ("descending", lambda a: a == sorted(a)[::-1] and a[0] > a[-1]),
        ("near_bounds", lambda a: all(x <= 3 or x >= 10**9 - 2 for x in a)),
        ("primes", lambda a: all(map(is_prime, a)) and max(a) > 10**8),
        ("powers_of_two", lambda a: all(1 in ((x + d).bit_count() for d in (-1, 0, 1)) for x in a)),
        (
            "near_squares",
            lambda a: all(any(abs(round(x ** (1 / p)) ** p - x) <= 1 for p in (2, 3)) for x in a),
        ),
    ],
)
def test_a_shape_of_numbers_is_what_its_name_says(family, holds):
    assert holds(numbers(drawn(ARRAY, family, 40))[1])


def test_negative_values_have_a_family_only_where_they_are_allowed():
    assert "negative" not in families_of(roles_of(ARRAY))
    assert max(numbers(drawn(ARRAY.replace("1 <= a", "-9 <= a"), "negative", 40))[1]) < 0


@pytest.mark.parametrize(
    ("family", "degrees"),
    [
        ("path", {1: 2, 2: 29}),
        ("star", {1: 30, 30: 1}),
        ("broom", {1: 16, 2: 14, 16: 1}),
        ("caterpillar", {1: 16, 2: 1, 3: 14}),
        ("binary_tree", {1: 16, 2: 1, 3: 14}),
    ],
)
def test_a_shape_of_tree_has_its_degrees_with_labels_in_order_or_shuffled(family, degrees):
    trees = [numbers(drawn(TREE, family, 31, seed))[1:] for seed in range(6)]
    for edges in trees:
        assert Counter(Counter(v for edge in edges for v in edge).values()) == degrees
    assert len({frozenset(map(frozenset, edges)) for edges in trees}) > 1


def test_graphs_are_sparse_dense_in_pieces_or_with_loops_and_parallel_edges():
    def edges(family, text=GRAPH):
        return [tuple(sorted(row[:2])) for row in numbers(drawn(text, family, 30))[1:]]

    assert len(edges("sparse_graph")) <= 31
    assert len(set(edges("dense_graph", FORMATS["connected simple graph"])[:-1])) == 30 * 29 // 2
    odd = edges("loops_and_parallel_edges")
    assert len(set(odd)) < len(odd)
    assert any(u == v for u, v in odd)
    with pytest.raises(Exception, match="do not connect"):
        read_input(
            roles_of(GRAPH + "\nconnected(u, v)").format, drawn(GRAPH, "disconnected", 30).encode()
        )


def test_strings_and_cycles_are_the_famous_ones():
    def pattern(word):
        return "".join("ab"[letter != word[0]] for letter in word.strip())

    assert pattern(drawn(WORD, "fibonacci", 13)) == "abaababaabaab"
    assert pattern(drawn(WORD, "thue_morse", 16)) == "abbabaabbaababba"
    assert pattern(drawn(WORD, "one_letter", 4)) == "aaaa"
    image = numbers(drawn("n\np[n]\nwhere\n1 <= n <= 99\npermutation(p)", "coprime_cycles", 17))[1]
    power, order = image, 1
    while power != sorted(power):
        power, order = [image[x - 1] for x in power], order + 1
    assert order == 2 * 3 * 5 * 7


def test_grids_are_open_winding_or_checkered():
    text = "n\nrepeat n:\n  row\nwhere\n1 <= n <= 99\nrow in [#.]\nlen(row) == n"
    assert drawn(text, "open_grid", 3).split()[1:] == ["..."] * 3
    assert drawn(text, "checkered_grid", 3).split()[1:] in (
        [".#.", "#.#", ".#."],
        ["#.#", ".#.", "#.#"],
    )
    assert drawn(text, "winding_grid", 3).split()[1:] in (
        ["...", "##.", "..."],
        [".#.", ".#.", "..."],
    )


def test_a_file_has_the_most_tests_the_largest_test_or_both():
    text = "t\nrepeat t:\n  n\n  a[n]\nwhere\n1 <= t <= 100\n1 <= n, a <= 1000\nsum(n) <= 1000"

    def sizes(family, size):
        return [row[0] for row in numbers(drawn(text, family, size))[1::2]]

    assert len(sizes("most_tests", 2)) == 100
    assert sizes("mixed", 1000) == [1000]
    assert sizes("many_tests", 50) == [50] * 20
    first, *rest = sizes("large_test_first", 1000)
    assert first > 700
    assert 0 < max(rest) <= 11


@pytest.mark.parametrize(
    ("text", "size", "count"),
    [
        (ARRAY, 4, 3**4),
        (WORD, 5, 2**5),
        (FORMATS["tree by index"], 5, 5**3),
        (TREE, 3, 3 * 2 * 4),
        ("n\np[n]\nwhere\n1 <= n <= 9\npermutation(p)", 4, 24),
    ],
)
def test_every_tiny_case_is_listed_once(text, size, count):
    roles = roles_of(text)
    many = tiny_inputs(roles, size)
    assert many.rows(roles.format.tables[0]) == count
    texts = {write_input(roles.format, one_of(roles, many, index)) for index in range(count)}
    assert len(texts) == count
    assert {roles.size_of(read_input(roles.format, each)) for each in texts} == {size}


def test_the_size_of_an_input_with_fixed_counts_does_not_hold_down_its_labels():
    text = "n\nrepeat n - 1:\n  u v w\nwhere\nn == 30\n1 <= u, v <= n\n1 <= w <= 99\ntree(u, v)"
    edges = numbers(drawn(text, "mixed", 3))[1:]
    assert {end for edge in edges for end in edge[:2]} == set(range(1, 31))
    assert max(edge[2] for edge in edges) <= 3


def test_edges_among_other_queries_make_the_whole_shape():
    layout = "n q\nrepeat q:\n  either:\n    1 u v\n  or:\n    2 u"
    text = layout + "\nwhere\n1 <= n <= 501\n1 <= q <= 500\n1 <= u, v <= n"
    joins = [
        [row[1:] for row in numbers(drawn(text, "path", 501, seed))[1:] if row[0] == 1]
        for seed in range(8)
    ]
    assert all(len({*chain(*each)}) == len(each) + 1 for each in joins if each)
    assert max(map(len, joins)) >= 450


TESTS = "t\nrepeat t:\n  n\n  a[n]\nwhere\n1 <= t <= 2000\n1 <= a <= 99\n"


def test_short_tests_or_words_also_come_in_their_greatest_number():
    text = TESTS + "1 <= n <= 10"
    assert [row[0] for row in numbers(drawn(text, "many_tests", 10))[1::2]] == [10] * 2000
    assert max(numbers(drawn(text, "mixed", 8, seed))[0][0] for seed in range(8)) > 3


def test_many_tests_keep_their_size_under_a_sum_of_squares():
    text = TESTS + "1 <= n\nsum(n^2) <= 10000"
    assert {row[0] for row in numbers(drawn(text, "many_tests", 20))[1::2]} == {20}
    for seed in range(8):
        assert max(row[0] for row in numbers(drawn(text, "mixed", 10, seed))[1::2]) == 10


def test_the_parity_of_a_sum_is_mended_in_every_test():
    rows = numbers(drawn(TESTS + "1 <= n <= 50\nsum(a) % 2 == 1", "many_tests", 6))
    assert [(len(row), sum(row) % 2) for row in rows[2::2]] == [(6, 1)] * 216


def test_a_value_below_a_later_sum_is_drawn():
    text = "n k\na[n]\nwhere\n1 <= n, a <= 99\n1 <= k <= sum(a)"
    for family in ("greatest", "least", "uniform"):
        (n, k), a = numbers(drawn(text, family, 20))
        assert n == 20
        assert k <= sum(a)


def test_no_count_is_drawn_negative():
    text = "n\na[n - 2]\nwhere\n0 <= n, a <= 9"
    assert roles_of(text).all_sizes == range(2, 10)
    with pytest.raises(Mismatch, match="negative"):
        drawn("a[-1]\nwhere\n0 <= a <= 9", "mixed", 1)


def test_a_count_too_great_to_draw_is_named():
    with pytest.raises(Mismatch, match="4,000,000 rows") as caught:
        drawn("n\na[n]\nwhere\n1e7 <= n <= 1e8\n0 <= a <= 9", "mixed", 10**7)
    assert caught.value.place.line == 2


def test_decimals_beyond_a_floats_digits_are_drawn_in_order():
    text = "n\nrepeat n:\n  l r\nwhere\n1 <= n <= 99\n"
    text += "decimals(l), decimals(r) <= 9\n0 <= l <= r <= 1e9"
    for family in ("near_greatest", "short_ranges", "least"):
        assert read_input(roles_of(text).format, drawn(text, family, 50).encode())[
            roles_of(text).size
        ] == [50]


def test_dropping_items_keeps_a_sum_and_a_permutation_is_untangled():
    roles = roles_of("n\na[n]\nwhere\n1 <= n, a <= 9\nsum(a) == 9")
    dropped = next(drop_things(roles, read_input(roles.format, b"3\n2 3 4\n")))()
    assert write_input(roles.format, dropped) == b"1\n9\n"
    roles = roles_of("n\np[n]\nwhere\n1 <= n <= 9\npermutation(p)")
    untangled = next(shrink_by_rules(roles, read_input(roles.format, b"4\n3 4 2 1\n")))()
    assert write_input(roles.format, untangled) == b"4\n1 4 2 3\n"


def test_a_graph_may_have_a_fraction_as_its_bound():
    text = "n\nrepeat n:\n  u v\nwhere\n4 <= n <= 99\n1 <= u, v <= n / 2"
    assert {end for edge in numbers(drawn(text, "path", 7))[1:] for end in edge} == {1, 2, 3}


def test_a_rule_holds_in_each_place_where_its_name_stands():
    text = "n\nrepeat n:\n  a\nrepeat n + 1:\n  a\nwhere\n1 <= n, a <= 99\nsorted(a)"
    a = [row[0] for row in numbers(drawn(text, "uniform", 20))[1:]]
    assert a == sorted(a[:20]) + sorted(a[20:]) != sorted(a)


def test_a_condition_that_chance_often_breaks_is_kept_in_a_long_list():
    text = "n\nrepeat n:\n  x y\nwhere\n1 <= n <= 2e5\n1 <= x, y <= 1e9\nx % 2 == 0 or y % 5 == 0"
    assert drawn(text, "uniform", 20_000).startswith("20000\n")


@pytest.mark.parametrize(
    ("count", "body", "size"),
    [("n", "k a[k]", "n"), ("t", "k a[k]", "k"), ("n", "k\n  a[k]", "k")],
    ids=["rows", "named as tests", "two lines"],
)
def test_turns_of_one_line_are_tests_only_by_their_name(count, body, size):
    text = f"{count}\nrepeat {count}:\n  {body}\nwhere\n1 <= {count}, k <= 50\n100 <= a <= 999"
    assert roles_of(text).size.name == size


def test_a_list_can_run_up_to_its_bound():
    text = drawn("n\na[n]\nwhere\n1 <= n <= 50\n1 <= a <= 999", "up_to_the_bound", 4)
    assert text == "4\n996 997 998 999\n"


@pytest.mark.parametrize("size", [9, 40, 200])
def test_a_count_of_some_of_the_n_things_may_be_few_or_all(size):
    text = "n k\na[k]\nwhere\n1 <= k <= n <= 200\n1 <= a <= n\ndistinct(a)"
    counts = {int(drawn(text, "mixed", size, seed).split()[1]) for seed in range(40)}
    assert min(counts) <= math.isqrt(size)
    assert size in counts
    assert len(counts) > 5


def test_a_mutant_may_take_a_whole_word_from_another_row():
    roles = roles_of("n\ns[n]\nwhere\n1 <= n <= 9\ns in [a-z]\n1 <= len(s) <= 9")
    values = read_input(roles.format, b"2\nsalt pepper\n")
    made = {write_input(roles.format, mutate(roles, values, seeded(seed))) for seed in range(60)}
    assert {b"2\nsalt salt\n", b"2\npepper pepper\n"} <= made


def test_new_values_leave_the_edges_as_they_are():
    text = "n m\nrepeat m:\n    u v w\nwhere\n1 <= n, m <= 9\n1 <= u, v <= n\n1 <= w <= 1000"
    roles = roles_of(text)
    values = read_input(roles.format, b"3 2\n1 2 5\n3 2 5\n")
    made = [revalued(roles, values, (), seeded(seed)) for seed in range(20)]
    tokens = [write_input(roles.format, each).split() for each in made]
    assert {(*each[:4], *each[5:7]) for each in tokens} == {tuple(b"3 2 1 2 3 2".split())}
    assert len({(each[4], each[7]) for each in tokens}) > 8
