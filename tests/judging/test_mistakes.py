import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.judging.mistakes import mistakes_in
from pipeline.problems.comparison.tokens import Spacing, TokenComparison
from reports.classroom.mistakes import MISTAKES


def named(output, answer, mode="tokens"):
    judge = TokenComparison(spacing=Spacing(mode)).judge
    return " ".join(mistakes_in(output, answer, lambda text: not judge(text, answer).reason))


@pytest.mark.parametrize(
    ("output", "answer", "mistakes"),
    [
        (b"Enter n: 140", b"140", "extra_words"),
        (b"Enter 2 numbers:140", b"140", "extra_words"),
        (b"Enter a number\nThe sum of 70 and 70 is 140.", b"140", "extra_words"),
        (b"-140 apples\nNone", b"-140", "extra_words"),
        (b"Word? YES", b"YES", "extra_words"),
        (b"140.0", b"140", "number_format"),
        (b"2.5 1.4e+06", b"2.50 1400000", "number_format"),
        (b"Total = 140.0", b"140", "extra_words number_format"),
        (b"[1, 2, 3]", b"1 2 3", "list_marks"),
        (b"Yes", b"YES", "letter_case"),
        (b"Enter n: 141", b"140", ""),
        (b"Answer: -140", b"140", ""),
        (b"140.5", b"140", ""),
        (b"139 140 141", b"140", ""),
        (b"7 is not prime", b"prime", ""),
        (b"NOT POSSIBLE", b"POSSIBLE", ""),
        (b"not 140", b"140", ""),
        (b"x140", b"140", ""),
        (b"011", b"11", ""),
        (b".5", b"0.5", "number_format"),
        (b"1e99999999999999999999", b"1", ""),
        (b"1,400", b"1 400", ""),
        (b"NO", b"", ""),
    ],
)
def test_a_mistake_is_named_only_if_it_is_all_that_is_wrong(output, answer, mistakes):
    assert named(output + b"\n", answer + b"\n") == mistakes


def test_layout_is_a_mistake_only_where_it_counts():
    assert named(b"n?\n1\n2\n", b"1 2\n") == "extra_words"
    assert named(b"n?\n1\n2\n", b"1 2\n", "lines") == "extra_words layout"


def test_a_checker_decides_where_there_is_no_answer():
    assert mistakes_in(b"n: 4.0\n", None, b"4\n".__eq__) == ("extra_words", "number_format")


texts = st.lists(st.sampled_from([*"01.e-+:[, \n", " is ", "A", "a", "9" * 500]), max_size=12)


@given(texts, texts)
def test_any_output_gives_known_mistakes_or_none(output, answer):
    assert set(named("".join(output).encode(), "".join(answer).encode()).split()) <= set(MISTAKES)
