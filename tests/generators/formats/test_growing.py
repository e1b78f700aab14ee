"""Larger inputs that are made out of valid ones."""

from contextlib import suppress
from itertools import combinations

import pytest

from generators.chance import seeded
from generators.formats.codec.reading import read_input
from generators.formats.codec.writing import write_input
from generators.formats.drafting.drafter import draft_format
from generators.formats.editing.growing import extended, joined, multiplied
from generators.formats.errors import Mismatch
from generators.formats.roles import Roles
from generators.formats.syntax.parsing import parse_format

EDGES = "n m\nrepeat m:\n    u v\nwhere\n1 <= n <= 99\n0 <= m <= 99\n1 <= u, v <= n"
TREE = "n\nrepeat n - 1:\n    u v\nwhere\n1 <= n <= 99\n1 <= u, v <= n"
GRID = "h w\nrepeat h:\n    s\nwhere\n1 <= h, w <= 9\ns in [.#]\nlen(s) == w"
WORD = "n\ns\nwhere\n1 <= n <= 9\ns in [()]\nlen(s) == n"
CIRCLES = "n\nrepeat n:\n    x y r\nwhere\n1 <= n <= 99\n-50 <= x, y <= 50\n1 <= r <= 9"
NAMES = "n k\nrepeat n:\n    s\nrepeat k:\n    a b\nwhere\n1 <= n, k <= 99\ns, a, b in [a-z]\n"
NAMES += "1 <= len(s), len(a), len(b) <= 5"


def grown(text, data, edit=joined):
    roles, found = Roles(parse_format(text)), set()
    values = read_input(roles.format, data.encode())
    for seed in range(30):
        with suppress(Mismatch):
            more = {joined: [values], multiplied: [()]}.get(edit, [])
            made = edit(roles, values, *more, seeded(seed))
            found.add(write_input(roles.format, made).decode())
    return found


@pytest.mark.parametrize(
    ("text", "data", "expected"),
    [
        (EDGES, "2 1\n1 2\n", {"4 2\n1 2\n3 4\n", "3 2\n1 2\n2 3\n"}),
        (TREE, "2\n1 2\n", {"3\n1 2\n2 3\n"}),
        (GRID, "1 2\n.#\n", {"2 2\n.#\n.#\n"}),
        (WORD, "2\n()\n", {"4\n()()\n"}),
    ],
)
def test_two_inputs_side_by_side_have_their_own_vertices_and_the_same_width(text, data, expected):
    assert grown(text, data) == expected


def test_many_copies_are_all_joined_alike_and_stop_at_the_bounds():
    found = grown(EDGES, "2 1\n1 2\n", multiplied)
    heads = {tuple(map(int, each.split()[:2])) for each in found}
    assert {(9, 8), (64, 32), (65, 64)} <= heads
    assert all(n in (2 * m, m + 1) and n <= 99 for n, m in heads)


def test_copies_get_new_names_though_another_word_has_no_letter_of_theirs():
    signed = "n\n{c}{s}[n]\nwhere\n1 <= n <= 99\nc in [+\\-]\nlen(c) == 1\ns in [a-z]\nlen(s) == 4"
    assert max(len({*each.split()}) for each in grown(signed, "1\n+salt\n", multiplied)) > 30


def test_a_copy_is_often_moved_clear_even_from_the_edge_of_the_bounds():
    def apart(data):
        circles = [list(map(int, line.split())) for line in data.splitlines()[1:]]
        pairs = combinations(circles, 2)
        return all(abs(complex(a - x, b - y)) > r + s for (a, b, r), (x, y, s) in pairs)

    assert any(map(apart, grown(CIRCLES, "2\n50 50 2\n45 50 2\n")))


def test_a_copy_renames_a_word_alike_wherever_it_stands():
    copies = [each.split()[2:] for each in grown(NAMES, "2 1\nann\nbob\nbob ann\n")]
    assert all(words[6:] == [words[3], words[2]] for words in copies)
    assert any(len(set(words[:4])) == 4 for words in copies)


def test_new_rows_combine_the_values_of_the_old():
    rows = {row for e in grown(EDGES, "4 2\n1 2\n3 4\n", extended) for row in e.splitlines()[1:]}
    assert rows == {"1 2", "3 4", "1 4", "3 2"}


@pytest.mark.slow
def test_a_draft_picks_the_words_that_must_be_on_an_earlier_list():
    def validate(data):
        try:
            values = read_input(parsed, data)
        except Mismatch as error:
            return error.cause
        listed, a, b = (values[e].tolist() for e in parsed.variables if e.is_text)
        return None if {*a, *b} <= {*listed} else "unknown name"

    parsed = parse_format(NAMES)
    examples = [b"3 1\nann\nbob\ncyd\nbob ann\n", b"4 2\nxe\nyves\nzoe\nmq\nxe zoe\nzoe yves\n"]
    text = draft_format(examples, validate)
    assert text.count("pick ") == 2
    assert "1 <= n <= 99" in text
