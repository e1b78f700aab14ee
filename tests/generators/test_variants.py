"""Edits that know nothing of the format, held against formats that say what is valid."""

from contextlib import suppress
from random import Random

import pytest

from generators.formats.codec.reading import read_input
from generators.formats.errors import Mismatch
from generators.mutate.edits import Editor
from generators.mutate.repeats import guess_repeat
from generators.numbers import integer_of
from generators.rows import join, split
from tests.generators.formats.samples import roles_of

BOUNDS = "\nwhere\n1 <= n <= 999\n"
LAYOUTS = {
    "parallel lists": ("n\na[n]\nb[n]" + BOUNDS + "0 <= a, b <= 1e9", b"2\n5 6\n7 8\n"),
    "word": ("n\ns" + BOUNDS + "s in [ab]\nlen(s) == n", b"3\naba\n"),
    "square": ("n\nrepeat n:\n  s" + BOUNDS + "s in [.#]\nlen(s) == n", b"2\n.#\n#.\n"),
    "tree": ("n\nrepeat n - 1:\n  u v" + BOUNDS + "1 <= u, v <= n\ntree(u, v)", b"3\n1 2\n2 3\n"),
    "parents": ("n\np[n - 1]\na[n]" + BOUNDS + "0 <= p, a <= 1e9", b"3\n1 1\n5 6 7\n"),
    "tests": ("n\nrepeat n:\n  a\n  b c" + BOUNDS + "0 <= a, b, c <= 1e9", b"2\n7\n8 9\n6\n5 4\n"),
    "names": ("n\nrepeat n:\n  s" + BOUNDS + "s in [a-z]\nlen(s) <= 9\ndistinct(s)", b"1\nann\n"),
    "second block": (
        "m n\nrepeat m:\n  a b\nrepeat n:\n  c d"
        + BOUNDS
        + "1 <= m <= 2\n0 <= a, b <= 9\n10 <= c, d <= 1e9\ndistinct(c, d)",
        b"2 1\n1 2\n3 4\n15 16\n",
    ),
}


def valid_sizes(layout, inputs):
    parsed = roles_of(layout).format
    (n,) = (each for each in parsed.variables if each.name == "n")
    for rows in inputs:
        with suppress(Mismatch):
            yield int(read_input(parsed, join(rows))[n][0])


@pytest.mark.parametrize(("layout", "sample"), LAYOUTS.values(), ids=LAYOUTS)
def test_some_guess_repeats_what_a_count_counts(layout, sample):
    random, rows = Random(0), split(sample)
    grown = (guess_repeat(rows, random).times(40) for _ in range(3000))
    assert any(size > 40 for size in valid_sizes(layout, grown))


def test_edits_keep_numbers_plain_and_plausible_and_words_to_the_letters_seen():
    rows = split(b"2 70 0.25\nab cd\n-3 C#4\n")
    editor, seen = Editor([rows], Random(0)), set()
    for _ in range(3000):
        seen.update(token for row in editor.vary(rows) for token in row)
    numbers = [value for value in map(integer_of, seen) if value is not None]
    assert {69, 71, 0, -70} <= set(numbers)
    assert max(map(abs, numbers)) <= 703
    assert {b"0.26", b"ba", b"C#5"} <= seen
    assert not {b"-0", b"-0.00", b"00", b""} & seen


@pytest.mark.parametrize("sample", [b"3\n4\n", b"1\na\n", b"5\n", b"1 x\n", b"1\n7\n\n"])
def test_no_edit_makes_a_blank_line_or_an_empty_token_or_input(sample):
    rows = split(sample)
    editor = Editor([rows], Random(0))
    for mutant in (edit(rows) for edit in (editor.vary, editor.resize) for _ in range(300)):
        assert mutant[0]
        assert split(join(mutant)) == mutant
        assert all(mutant[:-1] if sample.endswith(b"\n\n") else mutant)


def test_a_list_may_become_empty_where_an_example_has_a_blank_line():
    rows = split(b"1\n7\n9 9\n")
    editor = Editor([rows, split(b"0\n\n9 9\n")], Random(0))
    assert b"0\n\n9 9\n" in {join(editor.resize(rows)) for _ in range(300)}


def test_a_long_decimal_keeps_all_its_places():
    rows = [[b"0." + b"123456789" * 4]]
    editor = Editor([rows], Random(0))
    tokens = {token for _ in range(300) for row in editor.vary(rows) for token in row}
    assert {len(token.partition(b".")[2]) for token in tokens} == {36}
