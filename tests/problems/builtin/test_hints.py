"""A mistake is named when it alone makes an answer wrong, and only then."""

import numpy as np
import pytest

from tests.problems.builtin.opened import (
    generated,
    hint_on,
    solved_case,
)
from tests.problems.builtin.plain import solve, text


def from_zero(moves):
    return [[token - 1 if isinstance(token, int) else token for token in move] for move in moves]


def headless(moves):
    return text(moves).partition(b"\n")[2]


def turned(letters):
    return lambda moves: text(moves).translate(bytes.maketrans(b"LRUD", letters))


ANYWHERE = {
    "the moves are numbered from 0, not from 1": lambda m: text(from_zero(m)),
    "the first line, with the number of moves, is missing": headless,
    "the number of moves comes last": lambda m: headless(m) + b"%d\n" % len(m),
    "the first line should say": lambda m: b"1\n" + headless(m),
    "print debug lines to stderr": lambda m: b"read n = 6 (Up)\n" + text(m) + b"took 0.1 s\n",
    "byte order mark": lambda m: text(m).decode().encode("utf-16"),
    "brackets, commas": lambda m: text([[tuple(move)] for move in m]),
    "is missing, and the moves are numbered from 0": lambda m: headless(from_zero(m)),
}
MISTAKES = [
    ("color_tubes", "receives the ball first", lambda m: text([move[::-1] for move in m])),
    ("color_tubes", "from a tube to itself", lambda m: text([(1, 1), *m])),
    ("color_tubes", "last to first", lambda m: text(m[::-1])),
    ("color_tubes", "decimal point", lambda m: text([(float(u), v) for u, v in m])),
    ("corrupted_order", "x is the row", lambda m: text([(b, a, d, c) for a, b, c, d in m])),
    ("corrupted_order", "x1 x2 y1 y2", lambda m: text([(a, c, b, d) for a, b, c, d in m])),
    ("corrupted_order", "a cell with itself", lambda m: text(m + [(1, 1, 1, 1)] * 60)),
    ("tanks", "lower case", turned(b"lrud")),
    ("tanks", "U and D are swapped", turned(b"LRDU")),
    ("tanks", "L and R are swapped", turned(b"RLUD")),
    ("tanks", "the opposite", turned(b"RLDU")),
    ("tanks", "rows and columns are swapped", turned(b"UDLR")),
    ("tanks", "x and y", turned(b"DULR")),
    ("tanks", "are words", lambda m: text(m).replace(b"L", b"left").replace(b"D", b"DOWN")),
    ("tanks", "no space", lambda m: text(m).replace(b" ", b"")),
    ("tanks", "direction comes before", lambda m: text([move[::-1] for move in m])),
]


def case(name):
    return solved_case(name, "centre_block" if name == "tanks" else "uniform", 7)


@pytest.mark.parametrize("hint", ANYWHERE)
def test_a_slip_common_to_all_problems_is_named(name, hint):
    table, moves = case(name)
    assert hint in hint_on(name, table, ANYWHERE[hint](moves))


@pytest.mark.parametrize(("name", "hint", "mistake"), MISTAKES)
def test_a_slip_of_one_problem_is_named(name, hint, mistake):
    table, moves = case(name)
    assert hint in hint_on(name, table, mistake(moves))


@pytest.mark.parametrize("hint", ANYWHERE)
def test_no_hint_is_given_if_the_corrected_answer_is_still_wrong(name, hint):
    table, moves = case(name)
    assert hint_on(name, table, ANYWHERE[hint](moves[:-1])) == ""


def test_a_right_answer_gets_no_hint(name):
    table, moves = case(name)
    assert hint_on(name, table, text(moves)) == ""


def test_tanks_that_were_renumbered_by_sorting_are_noticed():
    table = np.array([[4, 4], [1, 2], [2, 2], [1, 1], [3, 5]])
    output = text(solve("tanks", sorted(table.tolist())))
    assert "numbered in sorted order" in hint_on("tanks", table, output)


def test_silence_on_a_solved_input_lacks_the_count(name):
    table = generated(name, "solved", 5, 0)
    assert "is missing" in hint_on(name, table, b"")
    assert hint_on(name, table, b"impossible\n") == ""
