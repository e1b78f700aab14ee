"""Writing gives one canonical text, which reading gives back exactly."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generators.formats.codec.reading import read_input
from generators.formats.codec.writing import write_input
from generators.formats.drawing.families import families_of
from tests.generators.formats.samples import FORMATS, drawn, roles_of

EMPTY = "\nwhere\n0 <= n, a <= 3\ns in [ab]\n0 <= len(s) <= 2"
WITH_EMPTY_PARTS = [
    "n\na[n]\ns\nk" + EMPTY + "\n0 <= k <= 1",
    "n\nrepeat n:\n  s\na[n]" + EMPTY,
    "n s\na[n]" + EMPTY,
    "n\na[n] s\n7" + EMPTY,
    "repeat 3:\n  n\n  a[n]\n  s" + EMPTY,
    "repeat 3:\n  either:\n    1 s\n  or:\n    2 n a[n]" + EMPTY,
    "repeat 3:\n  either:\n    s\n  or:\n    2 n a[n]" + EMPTY,
    "n\neither:\n  a[n]\nor:\n  -1 s\n7" + EMPTY,
]


def canonical(text, given):
    parsed = roles_of(text).format
    return write_input(parsed, read_input(parsed, given.encode())).decode()


@given(st.sampled_from([*FORMATS.values(), *WITH_EMPTY_PARTS]), st.data())
def test_a_drawn_input_reads_back_however_it_is_spaced(text, data):
    roles = roles_of(text)
    family = data.draw(st.sampled_from([k for k, v in families_of(roles).items() if v.sized]))
    size = data.draw(st.sampled_from(roles.all_sizes[:4]))
    made = drawn(text, family, size, data.draw(st.integers(0, 99)))
    assert canonical(text, made) == made
    space, end = data.draw(st.tuples(*[st.sampled_from([" ", "  ", "\t"])] * 2))
    assert canonical(text, made.replace(" ", space).replace("\n", f"{end}\n") + "\n") == made


@pytest.mark.parametrize("text", WITH_EMPTY_PARTS)
def test_empty_lists_and_words_read_back(text):
    for seed in range(12):
        made = drawn(text, "mixed", seed % 3, seed)
        assert canonical(text, made) == made
        assert " \n" not in made


@pytest.mark.parametrize(
    ("text", "given", "written"),
    [
        ("x y\nwhere\n-9 <= x, y <= 9", "007 -0", "7 0\n"),
        ("x y\nwhere\n-9 <= x, y <= 9\ndecimals(x, y) <= 2", "-0.5 3\n", "-0.50 3.00\n"),
        ("n\na[n]\nk\nwhere\n0 <= n, a, k <= 9", "0\n5\n", "0\n\n5\n"),
    ],
)
def test_another_spelling_becomes_the_canonical_one(text, given, written):
    assert canonical(text, given) == written
