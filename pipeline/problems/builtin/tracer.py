"""Cuts a small window, in moves and in places, out of the replay of an answer."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from generators.space import Table
from pipeline.model.trace import MAX_STEPS, Step, Trace, View
from pipeline.problems.builtin.checker import MOVES_PAST_BOUND, MoveChecker
from pipeline.problems.builtin.rules import Rules
from pipeline.problems.viewers.windows import Place, Viewport, Window

MAX_LINES = 12
MAX_TUBES = 16
STEPS_IN_PART = 40
"""Fewer moves are shown of a large table, where most need a view of their own."""


def trace_answer(checker: MoveChecker, table: Table, output: bytes) -> Trace:
    """Ends at an illegal move, soon after the first move over the bound, or with the last one."""
    rules, width = checker.rules, checker.width
    _, bound = rules.bounds(table)
    answer = checker.read(table, output, bound)
    readable = min(answer.tokens // width, bound + MOVES_PAST_BOUND)
    last, stop, fault = checker.play(table, answer, readable)
    bad = bound if stop > bound else None
    if fault and stop <= bound:
        bad, stop = stop, stop + 1

    height, breadth = rules.drawing(table).shape
    most_rows = MAX_TUBES if rules.picture == "tubes" else MAX_LINES
    first = max(0, stop - (MAX_STEPS if height <= most_rows else STEPS_IN_PART))
    start, _, _ = checker.play(table, answer, first)
    moves = list(islice(answer.moves(first, width), stop - first))
    values = [move for move, _, _ in moves]
    ends = [rules.ends(s, m) for m, s in zip(values, _states(rules, start, values), strict=False)]

    whole = answer.announced == stop and answer.stop == len(output)  # Else its form is the fault.
    wrong = rules.wrong_places(last) if bad is None and whole else np.empty((0, 2), np.int64)
    recent = ends[: len(ends) if bad is None else bad - first + 1][::-1]
    focus = _focus(rules, table, wrong, [end for pair in recent for end in pair if end])
    viewport = Viewport((height, breadth), (most_rows, MAX_LINES))
    main, goal = viewport.around(focus), rules.goal(rules.size(table))
    windows = viewport.follow(main, [[end for end in pair if end] for pair in ends])

    views, asides = [], []
    for state, window in zip(_states(rules, start, values), [*windows, main], strict=True):
        drawing = rules.drawing(state)
        views.append(_part(drawing, main))
        asides.append(None if window == main else _view(drawing, goal, window))
    steps = tuple(
        Step(
            first + i + 1,
            line,
            rules.describe(words),
            windows[i].cell(ends[i][0]),
            windows[i].cell(ends[i][1]),
            _changes(views[i], views[i + 1]),
            asides[i],
        )
        for i, (_, words, line) in enumerate(moves)
    )
    visible = wrong[np.isin(wrong[:, 0], main.rows) & np.isin(wrong[:, 1], main.columns)]
    return Trace(
        rules.picture,
        rules.size(table),
        main.rows,
        main.columns,
        _nested(views[0]),
        steps,
        None if bad is None else bad - first,
        tuple(
            sorted({cell for row, column in visible.tolist() if (cell := main.cell((row, column)))})
        ),
        None if goal is None else _nested(_part(goal, main)),
    )


def _states(rules: Rules, start: Table, moves: list[list[int]]) -> Iterator[Table]:
    """The state before each move and after the last. It is one array, which keeps changing."""
    state = start.copy()
    yield state
    for move in moves:
        rules.replay(state.reshape(-1), rules.size(state), move, 1, *rules.switches)
        yield state


def _focus(rules: Rules, table: Table, wrong: Table, recent: list[Place]) -> list[Place]:
    """The places that the window should hold, the most telling first."""
    faults = [(row, column) for row, column in wrong[:MAX_LINES].tolist()]
    if rules.picture != "board":
        return faults[: MAX_LINES // 2] + recent + faults
    # A board is only readable with the squares around a tank, so it gets few centres.
    return faults[:2] or recent[:2] or [(table.item(0), table.item(1))]


def _part(drawing: Table, window: Window) -> Table:
    part: Table = drawing[np.ix_(np.array(window.rows) - 1, np.array(window.columns) - 1)]
    return part


def _view(drawing: Table, goal: Table | None, window: Window) -> View:
    wanted = None if goal is None else _nested(_part(goal, window))
    return View(window.rows, window.columns, _nested(_part(drawing, window)), wanted)


def _changes(before: Table, after: Table) -> tuple[tuple[int, int, int], ...]:
    return tuple((i, j, after.item(i, j)) for i, j in np.argwhere(before != after).tolist())


def _nested(view: Table) -> tuple[tuple[int, ...], ...]:
    return tuple(map(tuple, view.tolist()))
