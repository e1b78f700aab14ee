import json

import numpy as np
import pytest

from pipeline.model.verdict import Finding
from pipeline.problems.module.tracer import trace_check
from reports.terminal import picture
from tests.problems.module.pancakes import flipped


def test_a_refused_move_ends_the_trace_and_the_terminal_shows_the_way_there():
    trace = flipped([3, 1, 2], [2, 3, 9, 2])
    assert [(step.move, step.line) for step in trace.steps] == [(1, 1), (2, 2), (3, 3)]
    assert (trace.bad, trace.steps[-1].changes) == (2, ())
    assert picture(json.loads(trace.to_json()), colour=False).splitlines() == [
        "Before move 1 (flip 2):",
        "   | 3 1 2",
        "Before move 2 (flip 3):",
        "   | 1 3 2",
        "Before move 3 (expected an integer from 1 to 3, found '9'):",
        "   | 2 3 1",
    ]


def test_the_first_move_over_the_bound_is_the_bad_one():
    trace = flipped([1, 2], [2] * 500, bound=300)
    assert trace.steps[trace.bad].move == 301
    assert len(trace.steps) <= 200


def test_every_step_of_a_large_state_is_in_view_and_right():
    stack, flips = list(range(100)), [*range(2, 100, 2), 100]
    trace = flipped(stack, flips)
    cells, steps = list(trace.cells[0]), {step.move: step for step in trace.steps}
    assert (trace.bad, len(trace.columns), trace.steps[-1].move) == (None, 16, len(flips))
    for move, k in enumerate(flips, 1):
        if step := steps.get(move):
            view = step.view or trace
            shown = list(step.view.cells[0]) if step.view else cells
            assert shown == [str(stack[column - 1]) for column in view.columns]
            assert {1, k} <= {view.columns[column] for _, column in step.touched}
            for _, column, value in step.changes:
                cells[column] = value
        stack[:k] = reversed(stack[:k])


@pytest.mark.parametrize(
    ("state", "cells", "labels"),
    [
        ("ab\nc", (("a", "b"), ("c", "")), {}),
        (np.array([[0, 1], [2, 3]]), (("0", "1"), ("2", "3")), {}),
        (
            {"A": [2, 1], "B": [], "turn": 7},
            (("2", "1"), ("", ""), ("7", "")),
            {"1": "A", "2": "B", "3": "turn"},
        ),
        ({10, 9}, (("9", "10"),), {}),
        ([None, "x" * 50], (("", "x" * 11 + "…"),), {}),
        (5, (("5",),), {}),
        ([], (("",),), {}),
    ],
)
def test_a_state_may_have_any_usual_form(state, cells, labels):
    trace = trace_check(lambda output: output.show(state) or Finding("wrong"), "")
    assert (trace.cells, trace.labels, trace.steps) == (cells, labels, ())
    assert picture(json.loads(trace.to_json()), colour=False).startswith("With no move made")


def test_a_check_that_shows_nothing_has_no_trace():
    assert trace_check(lambda output: Finding("wrong"), "1") is None
