"""Inputs as people save them, and inputs that are wrong."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.model.errors import InvalidInput
from pipeline.problems.builtin.table_text import MAX_INPUT_MIB
from tests.generators.validity import assert_valid
from tests.problems.builtin.opened import (
    opened,
    table_of,
)


def sheet(text, separator, cell="{}"):
    """As a spreadsheet saves it: every line is padded to the same number of cells."""
    rows = [[cell.format(word) for word in line.split()] for line in text.splitlines()]
    return "".join(separator.join([*row, *[""] * 7][:7]) + "\r\n" for row in [*rows, []])


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "padding": lambda text: text.replace("\n", "  \n ").encode(),
    "no final newline": lambda text: text.strip().encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "commas": lambda text: sheet(text, ",").encode("utf-8-sig"),
    "semicolons": lambda text: ("sep=;\r\n" + sheet(text, ";")).encode(),
    "quotes": lambda text: sheet(text, ",", '"{}"').encode(),
    "decimal points": lambda text: sheet(text, ", ", "{}.0").encode(),
    "exponents": lambda text: re.sub(r"\d+", lambda n: f"{int(n[0]):.18e}", text).encode(),
    "decimal commas": lambda text: sheet(text, ";", "{},00").encode(),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_file_as_people_save_it_reads_as_the_clean_one(name, saved):
    problem = opened(name)
    clean = problem.generate("uniform", 6, 1).data
    assert problem.load(SAVED[saved](clean.decode())).data == clean


TANKS = "5\n1 1\n1 2\n1 3\n1 4\n"

# fmt: off
INVALID = [
    ("tanks", "", 1, "the input is empty"),
    ("tanks", "\nTest 1\n" + TANKS, 2, "expected n alone on the first line, but found 'Test 1'"),
    ("tanks", "1 1\n1 2\n", 1, "expected n alone"),
    ("tanks", "4\n1 1\n1 2\n1 3\n1 4\n", 1, "n is 4, but must be between 5 and 500"),
    ("tanks", "1000000000\n", 1, "n is 1000000000, but must be"),
    ("tanks", "9" * 5000, 1, "too many digits"),
    ("tanks", "5\nrow,column\n", 2, "'row' is not a whole number"),
    ("tanks", TANKS, 5, "the input ends after 4 rows, but n = 5 needs 5 rows of 2 numbers"),
    ("tanks", TANKS + "1 5\n\n2 2", 8, "the input goes on after its last row"),
    ("tanks", TANKS + "1", 6, "this row has 1 number, but"),
    ("tanks", TANKS + "1 5 1", 6, "this row has 3 numbers, but"),
    ("tanks", TANKS + "1 5 1 1 1", 6, "this row has more than 3 numbers, but"),
    ("tanks", TANKS + "1 2.5", 6, "'2.5' is not a whole number"),
    ("tanks", TANKS + "1 25e-1", 6, "'25e-1' is not a whole number"),
    ("tanks", TANKS + "1 5.000", 6, "'5.000' is not a whole number"),
    ("tanks", TANKS + "\n1 2", 7, "tanks 2 and 5 both stand on (1, 2)"),
    ("tanks", TANKS + "0 4", 6, "tank 5 at (0, 4) is off the 5×5 board"),
    ("color_tubes", "1\n1 1 1\n1 0 0", 3, "a fourth ball of colour 1"),
    ("color_tubes", "1\n1 0 0\n1 0 0", 3, "a fourth empty place"),
    ("color_tubes", "1\n1 0 1\n1 0 0", 2, "an empty place lies under a ball"),
    ("color_tubes", "1\n1 1 2\n0 0 0", 2, "colour 2 is not between 1 and 1"),
    ("color_tubes", "1\n1 1 -1\n0 0 0", 2, "colour -1 is not between"),
    ("corrupted_order", "2\n1 2\n2 4", 3, "value 2 is repeated, and 3 is missing"),
    ("corrupted_order", "2\n0 1\n2 3", 2, "value 0 is not between 1 and 4"),
    ("corrupted_order", "2\n1 2\n3 4294967300", 3, "value 4294967300 is not between 1 and 4"),
    ("corrupted_order", "2\n1 2\n3 " + "9" * 19, 3, "too many digits"),
]
# fmt: on


@pytest.mark.parametrize(("name", "text", "line", "cause"), INVALID, ids=range(len(INVALID)))
def test_an_invalid_input_is_refused_with_its_line_and_cause(name, text, line, cause):
    with pytest.raises(InvalidInput) as refusal:
        opened(name).load(text.encode())
    assert refusal.value.line == line
    assert cause in refusal.value.cause


def test_an_input_over_the_size_limit_is_refused_unread():
    with pytest.raises(InvalidInput, match=f"limit of {MAX_INPUT_MIB} MiB"):
        opened("tanks").load(bytes((MAX_INPUT_MIB << 20) + 1))


@pytest.mark.parametrize("n", [99, 100, 317, 1000])
def test_large_tables_are_rendered_plainly_and_read_back(n):
    problem = opened("corrupted_order")
    input = problem.generate("uniform", n, 1)
    table = table_of("corrupted_order", input)
    text = "".join(" ".join(map(str, row)) + "\n" for row in [[n], *table.tolist()]).encode()
    assert input.data == text
    assert np.array_equal(table_of("corrupted_order", problem.load(text)), table)


@settings(max_examples=300)
@given(
    at=st.integers(0, 60),
    cut=st.integers(0, 3),
    patch=st.binary(max_size=3) | st.text('0123456 \n,;"-.', max_size=3).map(str.encode),
)
def test_a_damaged_input_is_read_as_a_valid_one_or_refused_at_a_real_line(name, at, cut, patch):
    problem = opened(name)
    clean = problem.generate("uniform", 5, 0).data
    data = clean[:at] + patch + clean[at + cut :]
    try:
        outcome = problem.load(data)
    except InvalidInput as refusal:
        outcome = refusal
    if isinstance(outcome, InvalidInput):
        assert 1 <= outcome.line <= max(len(data.splitlines()), 1)
    else:
        assert_valid(name, table_of(name, outcome))


@settings(max_examples=300)
@given(
    at=st.integers(0, 60),
    cut=st.integers(0, 3),
    patch=st.text("0123456 \n", max_size=3) | st.just(str(2**64 + 1)),
)
def test_an_input_of_plain_digits_is_read_or_refused_as_one_with_crlf_is(name, at, cut, patch):
    problem = opened(name)

    def outcome(text):
        try:
            return problem.load(text.encode()).data
        except InvalidInput as refusal:
            return str(refusal)

    clean = problem.generate("uniform", 5, 0).data.decode()
    text = clean[:at] + patch + clean[at + cut :]
    assert outcome(text) == outcome(text.replace("\n", "\r\n"))
