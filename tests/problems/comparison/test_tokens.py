from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.problems.comparison.tokens import Spacing, TokenComparison

CLOSE = TokenComparison(absolute=0.1, relative=0.1)


def accepts(comparison, output, answer):
    return not comparison.judge(output, answer).reason


@pytest.mark.parametrize("output", [b"1 2\n3", b"\n 1\t2\r\n3 \r\n\n", b"1\x0b2\x0c3"])
def test_white_space_only_separates_tokens(output):
    assert accepts(TokenComparison(), output, b"1 2\n3\n")


@pytest.mark.parametrize(
    ("output", "line", "message"),
    [
        (b"1 2\n\n4\n", 3, "token 3: expected '3', found '4'"),
        (b"1\n2\n\n", 2, "token 3: expected '3', found the end of the output"),
        (b"", 1, "token 1: expected '1', found the end of the output"),
        (b"1 2 3\n4 5 6\n", 2, "token 4: expected the end of the output, found '4'"),
        (b"1 \xff\x1b", 1, "token 2: expected '2', found '\ufffd\\x1b'"),
    ],
)
def test_the_first_difference_is_given_with_its_line(output, line, message):
    finding = TokenComparison().judge(output, b"1 2\n3\n")
    assert (finding.reason, finding.symptom) == ("wrong_answer", "")
    assert (finding.line, finding.message) == (line, message)


def test_a_long_token_is_shown_where_it_differs():
    message = TokenComparison().judge(b"a" * 900 + b"X" + b"a" * 99, b"a" * 1000).message
    assert "aXa" in message
    assert len(message) < 150


def test_letter_case_counts_unless_it_is_ignored():
    assert not accepts(TokenComparison(), b"yes", b"YES")
    assert accepts(TokenComparison(ignore_case=True), b"yes", b"YES")
    assert "--ignore-case" in TokenComparison().hint(b"yes", b"YES")
    assert TokenComparison().hint(b"no", b"YES") == ""


def test_numbers_are_text_without_a_tolerance():
    assert not accepts(TokenComparison(), b"1.0", b"1.00")
    assert "--float-tolerance" in TokenComparison().hint(b"0.33333333", b"0.3333333333")


@pytest.mark.parametrize(
    "output", [b"nan", b"-nan", b"inf", b"1e999", b"1e99999999999999999999", b"0x1", b"1_0", b"."]
)
def test_what_is_not_a_finite_decimal_number_is_rejected(output):
    assert not accepts(TokenComparison(absolute=1e300, relative=1e300), output, b"1.0")


def test_a_value_exactly_at_the_tolerance_is_accepted():
    assert accepts(CLOSE, b"1.1 0.9 110 -1e-1", b"1.0 1.0 100 0")
    assert not accepts(CLOSE, b"1.10000000000000000001", b"1.0")
    assert not accepts(TokenComparison(absolute=0.1), b"110", b"100")
    assert not accepts(TokenComparison(relative=0.1), b"0.05", b"0")


@given(st.integers(-3000, 3000), st.integers(-400, 400))
def test_tolerance_agrees_with_exact_arithmetic(right, error):
    within = abs(Fraction(error, 1000)) <= max(1, abs(Fraction(right, 1000))) / Fraction(10)
    assert accepts(CLOSE, b"%de-3" % (right + error), b"%.3f" % (right / 1000)) == within


def test_exact_spaces_reject_any_other_white_space():
    exact = TokenComparison(spacing=Spacing.BYTES, ignore_case=True)
    assert accepts(exact, b"A b\n", b"a b\n")
    assert not any(accepts(exact, out, b"a b\n") for out in (b"a  b\n", b"a b", b" a b\n"))


@given(st.binary(), st.binary(), st.booleans())
def test_any_bytes_get_a_finding(output, answer, exact):
    spacing = Spacing.BYTES if exact else Spacing.TOKENS
    same = output == answer if exact else output.split() == answer.split()
    assert accepts(TokenComparison(spacing=spacing), output, answer) == same
    assert accepts(TokenComparison(True, 0.1, 0.1, spacing), output, answer) >= same


@pytest.mark.parametrize("spacing", [Spacing.TOKENS, Spacing.BYTES])
def test_a_finding_has_the_number_of_the_token_that_differs(spacing):
    assert TokenComparison(spacing=spacing).judge(b"1 2\n4\n", b"1 2\n3\n").token == 3
