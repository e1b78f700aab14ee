"""Makes a trace of the states that a module's check gives to `output.show`."""

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import Any

from hardcase.authoring.tokens import Tokens
from pipeline.model.trace import MAX_STEPS, Step, Trace, View
from pipeline.model.verdict import Finding
from pipeline.problems.viewers.windows import Place, Viewport, Window

MAX_ROWS = 12
MAX_COLUMNS = 16
MAX_CELL_CHARS = 12
MAX_TEXT_CHARS = 200
MOVES_PAST_BOUND = 10
STEPS_IN_PART = 40
"""Fewer moves are kept of a state that does not fit in one picture."""


@dataclass(frozen=True, slots=True)
class _State:
    cells: list[list[str]]
    labels: list[str]
    text: str
    line: int

    def at(self, row: int, column: int) -> str:
        inside = row <= len(self.cells) and column <= len(self.cells[row - 1])
        return self.cells[row - 1][column - 1] if inside else ""

    def within(self, window: Window) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(self.at(r, c) for c in window.columns) for r in window.rows)


class _Recorder(Tokens):
    """Counts the states, from 0, and copies those that are `wanted`."""

    def __init__(self, text: str, wanted: range) -> None:
        super().__init__(text)
        self.count = 0
        self.states: list[_State] = []
        self._wanted = wanted

    def show(self, state: object, text: str = "") -> None:
        if self.count in self._wanted:
            words = str(text)[:MAX_TEXT_CHARS]
            self.states.append(_State(*_table(state), words, self.line))
        self.count += 1


def trace_check(check: Callable[[Tokens], Finding], output: str) -> Trace | None:
    """Checks twice: to find the fault, and then to copy only the states that lead to it."""
    survey = _Recorder(output, range(1))
    finding = check(survey)
    if not survey.count:
        return None
    stop, bad = survey.count - 1, finding.move
    if finding.reason == "over_bound" and finding.bound is not None:
        bad = finding.bound + 1
        stop = min(stop, bad + MOVES_PAST_BOUND)
    elif bad is not None and bad >= 1:
        stop = min(stop, bad - 1)
    height, width = _shape(survey.states)
    fits = height <= MAX_ROWS and width <= MAX_COLUMNS
    first = max(0, stop + 1 - (MAX_STEPS if fits else STEPS_IN_PART))
    recorder = _Recorder(output, range(first, stop + 1))
    check(recorder)
    if not (states := recorder.states):
        return None
    if finding.move == stop + 1:  # It was refused, so it changes nothing.
        why = finding.message.partition(": ")[2][:MAX_TEXT_CHARS]
        states.append(_State(states[-1].cells, states[-1].labels, why, finding.line or survey.line))
    at = None if bad is None else bad - first - 1
    return _trace(states, first, at if at in range(len(states) - 1) else None)


def _trace(states: list[_State], first: int, bad: int | None) -> Trace:
    changed = [_changed(before, after) for before, after in pairwise(states)]
    # Of a move that changes much, both ends tell the most.
    ends = [places[:1] + places[-1:] for places in changed]
    viewport = Viewport(_shape(states), (MAX_ROWS, MAX_COLUMNS))
    recent = [pair for pair in ends[: None if bad is None else bad + 1] if pair]
    main = viewport.around(recent[-1] if recent else [])
    steps = []
    for i, window in enumerate(viewport.follow(main, ends)):
        before, after = states[i : i + 2]
        view = None
        if window != main:
            view = View(window.rows, window.columns, before.within(window))
        touched = tuple(filter(None, map(window.cell, changed[i])))
        changes = tuple((*cell, after.at(*p)) for p in changed[i] if (cell := main.cell(p)))
        steps.append(
            Step(first + i + 1, after.line, after.text, None, None, changes, view, touched)
        )
    return Trace(
        "state",
        0,
        main.rows,
        main.columns,
        states[0].within(main),
        tuple(steps),
        bad,
        shape=viewport.shape,
        labels=_labels(states, {*main.rows, *(r for s in steps if s.view for r in s.view.rows)}),
    )


def _labels(states: list[_State], rows: Set[int]) -> dict[str, str]:
    names = max((state.labels for state in states), key=len)
    return {str(row): names[row - 1] for row in sorted(rows) if row <= len(names)}


def _shape(states: list[_State]) -> tuple[int, int]:
    widths = (len(row) for state in states for row in state.cells)
    return max(1, *(len(state.cells) for state in states)), max(1, max(widths, default=1))


def _changed(before: _State, after: _State) -> list[Place]:
    return [
        (row, column)
        for row, pair in enumerate(zip_longest(before.cells, after.cells, fillvalue=()), 1)
        for column, (old, new) in enumerate(zip_longest(*pair, fillvalue=""), 1)
        if old != new
    ]


def _table(state: Any) -> tuple[list[list[str]], list[str]]:
    """Anything at all as rows of text, with their names if it has any."""
    if isinstance(state, Mapping):
        return [_row(row) for row in state.values()], [_text(name) for name in state]
    if isinstance(state, str):
        return [list(line) for line in state.splitlines()], []
    items = _items(state)
    if items and all(map(_has_items, items)):
        return [_row(row) for row in items], []
    return [_row(items)], []


def _row(value: Any) -> list[str]:
    return [_text(item) for item in _items(value)]


def _has_items(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _items(value: Any) -> list[Any]:
    if isinstance(value, Set):
        return sorted(value, key=lambda item: (len(str(item)), str(item)))
    return list(value) if _has_items(value) else [value]


def _text(value: object) -> str:
    text = "" if value is None else str(value)
    return text if len(text) <= MAX_CELL_CHARS else text[: MAX_CELL_CHARS - 1] + "…"
