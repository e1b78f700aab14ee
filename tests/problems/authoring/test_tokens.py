from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardcase import Reject, Tokens


def test_tokens_are_read_between_any_white_space():
    tokens = Tokens(" 2\r\n\n-3\t+4 2.5e1\nYES any\n\n")
    assert tokens.integers(tokens.integer(2, 2)) == [-3, 4]
    assert (tokens.real(25, 25), tokens.line) == (25.0, 3)
    assert (tokens.word("YES", "NO"), tokens.word(), tokens.more()) == ("YES", "any", False)


@pytest.mark.parametrize(
    ("text", "read", "message", "line"),
    [
        ("", Tokens.integer, "expected an integer, found the end", 1),
        ("\n\n1.0", Tokens.integer, "expected an integer, found '1.0'", 3),
        ("1_0", Tokens.integer, "expected an integer, found '1_0'", 1),
        ("٣", Tokens.integer, "expected an integer, found '٣'", 1),
        ("9" * 9999, Tokens.integer, f"expected an integer, found '{'9' * 30}…'", 1),
        (
            "6",
            lambda t: t.integer(1, 5, name="k"),
            "expected k, an integer from 1 to 5, found '6'",
            1,
        ),
        ("0", lambda t: t.integer(1), "expected an integer of at least 1, found '0'", 1),
        ("1\n2\n\n", lambda t: t.integers(10**18), "expected an integer, found the end", 2),
        ("-1", lambda t: t.integers(t.integer()), "expected a count of 0 or more, found -1", 1),
        ("nan", Tokens.real, "expected a number, found 'nan'", 1),
        ("1e999", Tokens.real, "expected a number, found '1e999'", 1),
        ("1.5", lambda t: t.real(high=1), "expected a number of at most 1, found '1.5'", 1),
        ("\x1b", lambda t: t.word("L", "R"), "expected L or R, found '\\x1b'", 1),
        ("\nmore", Tokens.end, "expected the end, found 'more'", 2),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_was_not_asked_for_is_rejected_for_its_format(text, read, message, line):
    with pytest.raises(Reject) as caught:
        read(Tokens(text))
    assert (caught.value.reason, caught.value.message, caught.value.line) == (
        "format",
        message,
        line,
    )


def test_a_long_text_keeps_its_tokens_and_lines():
    tokens = Tokens("".join(f"{i}\n" for i in range(30_000)) + "\n" * 200_000 + "x")
    assert tokens.integers(30_000) == list(range(30_000))
    assert tokens.line == 30_000
    assert (tokens.word(), tokens.line) == ("x", 230_001)


@given(st.text())
def test_any_text_reads_as_its_words_or_is_rejected(text):
    tokens = Tokens(text)
    assert [tokens.word() for _ in text.split()] == text.split()
    assert not tokens.more()
    for read in Tokens.integer, Tokens.real:
        with suppress(Reject):
            assert read(Tokens(text)) == pytest.approx(float(text.split()[0]))
