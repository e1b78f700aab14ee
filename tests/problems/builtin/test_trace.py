"""The window on a replay, against the plain replay."""

import pytest

from pipeline.model.trace import MAX_STEPS
from tests.problems.builtin import plain
from tests.problems.builtin.opened import (
    solved_case,
    trace_of,
)

SIZES = pytest.mark.parametrize("n", [6, 40])


def checked_trace(name, table, moves, output=None):
    """The trace, once each of its states has been compared with the plain replay's."""
    output = plain.text(moves) if output is None else output
    trace = trace_of(name, table, output)
    assert trace_of(name, table, output, compiled=True) == trace
    assert len(trace.steps) <= MAX_STEPS
    assert len(trace.rows) <= 16
    assert len(trace.columns) <= 12
    game = plain.GAMES[name](table.tolist())

    def view(of=trace):
        return [[game.at(row, column) for column in of.columns] for row in of.rows]

    first = trace.steps[0].move if trace.steps else 1
    assert all(game.play(*move) for move in moves[: first - 1])
    cells = [list(row) for row in trace.cells]
    assert cells == view()
    for number, step in enumerate(trace.steps, first):
        assert (step.move, step.line) == (number, number + 1)
        if step.view:
            assert [list(row) for row in step.view.cells] == view(step.view)
        if game.play(*moves[number - 1]):
            assert None not in (step.source, step.target)
        for row, column, value in step.changes:
            assert step.view or (row, column) in (step.source, step.target)
            cells[row][column] = value
        assert cells == view()
    return trace


def illegal_after(name, table, moves):
    """An illegal move between two places that exist, after these moves."""
    game = plain.GAMES[name](table.tolist())
    assert all(game.play(*move) for move in moves)
    if name == "corrupted_order":
        return 2, 1, len(table), len(table)
    if name == "color_tubes":
        return tuple([i for i, tube in game.tubes.items() if len(tube) == 3][-2:])
    squares = set(game.tanks.values())
    return next((i, "D") for i, (r, c) in game.tanks.items() if (r + 1, c) in squares)


@SIZES
def test_a_trace_ends_at_the_illegal_move_and_shows_both_its_ends(name, n):
    table, moves = solved_case(name, "corner_block" if name == "tanks" else "uniform", n)
    before = moves[: len(moves) // (8 if name == "tanks" else 2)]
    trace = checked_trace(name, table, [*before, illegal_after(name, table, before), *moves[:1]])
    bad = trace.steps[trace.bad]
    assert (bad, bad.move, bad.changes, trace.wrong) == (trace.steps[-1], len(before) + 1, (), ())
    assert bad.source is not None
    assert bad.target is not None


def test_a_move_out_of_range_is_quoted_and_has_no_place(name):
    table, _ = solved_case(name)
    move = [10**20] * plain.WIDTH[name] if name != "tanks" else [10**20, "L"]
    (step,) = checked_trace(name, table, [move]).steps
    assert (step.source, step.target) == (None, None)
    assert str(10**20) in step.text


@SIZES
def test_an_unsolved_trace_shows_the_last_moves_and_what_is_wrong(name, n):
    table, moves = solved_case(name, n=n)
    trace = checked_trace(name, table, moves[:-1])
    assert (trace.bad, trace.steps[-1].move) == (None, len(moves) - 1)
    wrong = {(trace.rows[row], trace.columns[column]) for row, column in trace.wrong}
    if name == "corrupted_order":
        assert wrong == {moves[-1][:2], moves[-1][2:]}
        assert trace.goal[-1][-1] == (trace.rows[-1] - 1) * n + trace.columns[-1]
    elif name == "color_tubes":
        assert {tube for tube, _ in wrong} == set(moves[-1])
    else:
        (one, other) = wrong
        assert one[1] == other[1]


@SIZES
def test_an_over_bound_trace_surrounds_the_first_move_too_many(name, n):
    table, _ = solved_case(name, "solved", n)
    game = plain.GAMES[name](table.tolist())
    if name == "color_tubes":
        empty = next(i for i, tube in game.tubes.items() if not tube)
        there_and_back = [(empty % n + 1, empty), (empty, empty % n + 1)]
    elif name == "tanks":
        top = next(i for i, (row, _) in game.tanks.items() if row == 1)
        there_and_back = [(top, "D"), (top, "U")]
    else:
        there_and_back = [(n, 1, n, n)] * 2
    trace = checked_trace(name, table, there_and_back * (game.bound + 100))
    assert trace.steps[trace.bad].move == game.bound + 1 < trace.steps[-1].move
    assert trace.steps[trace.bad].source is not None


@SIZES
def test_a_crash_a_misprint_and_a_right_answer_show_what_can_be_read(name, n):
    table, moves = solved_case(name, n=n)
    assert checked_trace(name, table, [], b"").steps == ()
    assert len(checked_trace(name, table, moves, b"9" + plain.text(moves[:2]) + b"x").steps) == 2
    right = checked_trace(name, table, moves)
    assert (right.bad, right.wrong, right.steps[-1].move) == (None, (), len(moves))
