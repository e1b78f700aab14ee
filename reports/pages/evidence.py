"""What a page shows of each failure, cut to a size that can be mailed."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from markupsafe import escape

from reports.dialogue import ShownTurn, turns_of
from reports.model import Failure
from reports.places import Spot, parting, where_one_ends
from reports.scanning import TOKEN, line_offset, stripped_length
from reports.wording import printable

if TYPE_CHECKING:
    from reports.drawings import Drawing

MAX_ENTRIES = 300
MAX_EVIDENCE_BYTES = 1_500_000
MAX_LINES = 40
MAX_WIDTH = 160
MAX_STEP_LINES = 450
"""An output also holds the lines of the inspector's moves."""
MAX_GRAPHS = 60
"""Laying one out takes a moment."""


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    marked: str = ""
    rest: str = ""
    """The line reads `text`, `marked`, `rest`."""
    ends: bool = False
    """The text ends here, where the other one goes on."""


@dataclass(frozen=True, slots=True)
class Excerpt:
    title: str
    lines: Sequence[Line]
    focus: int | None
    """The number of the line at fault."""
    more: bool
    """Lines follow that are not shown."""


@dataclass(frozen=True, slots=True)
class ShownFailure:
    failure: Failure
    excerpts: Sequence[Excerpt]
    """Empty once the page has no more room for evidence."""
    drawings: "Sequence[Drawing]" = ()

    @property
    def turns(self) -> list[ShownTurn]:
        return turns_of(self.failure.dialogue)


def entries_of(failures: Sequence[Failure]) -> list[ShownFailure]:
    """The first failures, the very first of them with their evidence."""
    from reports.drawings import drawings_of  # Here, or every first build would wait for NumPy.

    entries, room, graphs = [], MAX_EVIDENCE_BYTES, MAX_GRAPHS
    for failure in failures[:MAX_ENTRIES]:
        excerpts = excerpts_of(failure) if room > 0 else []
        figures = [f for f in failure.figures if excerpts and (graphs > 0 or not f["vertices"])]
        graphs -= sum(bool(figure["vertices"]) for figure in figures)
        drawings = drawings_of(figures)
        if excerpts:
            room -= sum(len(drawing.svg) for drawing in drawings)
            texts = (line.text + line.marked + line.rest for e in excerpts for line in e.lines)
            room -= sum(len(escape(text).encode()) + 30 for text in texts)
            room -= len(json.dumps(failure.trace))
            room -= len(escape(failure.dialogue).encode()) + 70 * failure.dialogue.count("\n")
        entries.append(ShownFailure(failure, excerpts, drawings))
    return entries


def excerpts_of(failure: Failure) -> list[Excerpt]:
    steps = [int(step["line"]) for step in failure.trace["steps"]] if failure.trace else []
    wrong = failure.verdict == "WA"
    line = failure.line or (steps[-1] if steps and wrong else None)
    if failure.other:
        return _side_by_side(failure, *failure.other)
    if not failure.dialogue:
        texts = failure.input, failure.output, failure.answer, failure.stderr
        token = failure.token
        if not token and wrong and not steps:
            token = where_one_ends(failure.output, failure.answer)
        return excerpts_from(*texts, line, token, steps)
    # The dialogue holds the output.
    return excerpts_from(
        failure.input, None, failure.answer or None, failure.stderr, line, failure.token
    )


def _side_by_side(
    failure: Failure, solver: str, output: bytes, given: bytes | None
) -> list[Excerpt]:
    """For a failure that no answer shows, so that neither output is called the expected one."""
    in_own, in_other = parting(failure.output, output, failure.token) or (None, None)
    return [
        _excerpt("Input", failure.input),
        _excerpt(f"Output of {failure.solver}", failure.output, 1, failure.line, in_own),
        *([_excerpt("Second input", given)] if given else []),
        _excerpt("Second output" if given else f"Output of {solver}", output, spot=in_other),
    ]


def excerpts_from(
    given: bytes,
    output: bytes | None,
    answer: bytes | None,
    stderr: bytes,
    line: int | None,
    token: int | None,
    steps: Sequence[int] = (),
) -> list[Excerpt]:
    """The input, the output around the fault, the expected answer there, and the end of stderr."""
    in_output, in_answer = parting(output or b"", answer, token) or (None, None)
    excerpts = [_excerpt("Input", given)]
    if output is not None:
        excerpts.append(_excerpt("Output", output, 1, line, in_output, steps))
    if answer is not None:
        excerpts.append(_excerpt("Expected answer", answer, spot=in_answer))
    if stderr:
        skip = max(0, stderr.rstrip().count(b"\n") + 1 - MAX_LINES)
        excerpts.append(_excerpt("Standard error", stderr.split(b"\n", skip)[-1], skip + 1))
    return excerpts


def _excerpt(
    title: str,
    data: bytes,
    first: int = 1,
    focus: int | None = None,
    spot: Spot | None = None,
    steps: Sequence[int] = (),
) -> Excerpt:
    """The lines around `spot` or `focus`, or the first ones, and on to the lines of `steps`."""
    focus = spot.line if spot else focus
    last = first + data.count(b"\n", 0, stripped_length(data, b"\n"))
    centre = min(focus or max(steps, default=0), last)
    skip = max(0, centre - first - MAX_LINES * 3 // 4)
    stop = skip + MAX_LINES
    if steps:
        stop = min(max(stop, max(steps)), skip + MAX_STEP_LINES // 2)
        skip = max(min(skip, min(steps) - first), stop - MAX_STEP_LINES, 0)
    spans = list(islice(_line_spans(data, skip), stop - skip + 1))
    if spot and not spans:
        spans = [(0, 0)]
    lines = [
        _marked_line(data, number, *span, spot)
        if spot and number == spot.line
        else Line(number, _cut(data, *span))
        for number, span in enumerate(spans[: stop - skip], first + skip)
    ]
    return Excerpt(title, lines, focus, len(spans) > stop - skip)


def _marked_line(data: bytes, number: int, start: int, end: int, spot: Spot) -> Line:
    left = max(start, spot.offset - MAX_WIDTH // 8)
    before = ("…" if left > start else "") + printable(data[left : spot.offset])
    if spot.ended or not (token := TOKEN.match(data, spot.offset)):
        return Line(number, before, ends=True)
    return Line(number, before, _cut(data, *token.span()), _cut(data, token.end(), end))


def _line_spans(data: bytes, skip: int) -> Iterator[tuple[int, int]]:
    start = line_offset(data, skip)
    while start < len(data):
        end = data.find(b"\n", start)
        end = len(data) if end < 0 else end
        yield start, end
        start = end + 1


def _cut(data: bytes, start: int, end: int) -> str:
    stop = min(end, start + MAX_WIDTH)
    while stop < end and data[stop] & 0xC0 == 0x80 and stop < start + MAX_WIDTH + 3:
        stop += 1  # Not in the middle of a character.
    return printable(data[start:stop].removesuffix(b"\r")) + ("…" if stop < end else "")
