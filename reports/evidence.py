"""What a page shows of each failure, cut to a size that can be mailed."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from markupsafe import escape

from reports.dialogue import ShownTurn, turns_of
from reports.model import Failure
from reports.wording import printable

MAX_ENTRIES = 300
MAX_EVIDENCE_BYTES = 1_500_000
MAX_LINES = 40
MAX_WIDTH = 160

_TOKEN = re.compile(rb"\S+")


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    marked: str = ""
    rest: str = ""
    """The line reads `text`, `marked`, `rest`."""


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

    @property
    def turns(self) -> list[ShownTurn]:
        return turns_of(self.failure.dialogue)


def entries_of(failures: Sequence[Failure]) -> list[ShownFailure]:
    """The first failures, the very first of them with their evidence."""
    entries, room = [], MAX_EVIDENCE_BYTES
    for failure in failures[:MAX_ENTRIES]:
        excerpts = excerpts_of(failure) if room > 0 else []
        if excerpts:
            texts = (line.text + line.marked + line.rest for e in excerpts for line in e.lines)
            room -= sum(len(escape(text).encode()) + 30 for text in texts)
            room -= len(json.dumps(failure.trace))
            room -= len(escape(failure.dialogue).encode()) + 70 * failure.dialogue.count("\n")
        entries.append(ShownFailure(failure, excerpts))
    return entries


def excerpts_of(failure: Failure) -> list[Excerpt]:
    line = failure.line or _last_step_line(failure)
    if not failure.dialogue:
        texts = failure.input, failure.output, failure.answer, failure.stderr
        return excerpts_from(*texts, line, failure.token)
    # The dialogue holds the output.
    return excerpts_from(
        failure.input, None, failure.answer or None, failure.stderr, line, failure.token
    )


def excerpts_from(
    given: bytes,
    output: bytes | None,
    answer: bytes | None,
    stderr: bytes,
    line: int | None,
    token: int | None,
) -> list[Excerpt]:
    """The input, the output around the fault, the expected answer there, and the end of stderr."""
    output_at, answer_at = (_token_offset(each or b"", token) for each in (output, answer))
    excerpts = [_excerpt("Input", given)]
    if output is not None:
        excerpts.append(_excerpt("Output", output, 1, line, output_at))
    if answer is not None:
        line = answer.count(b"\n", 0, answer_at) + 1 if answer_at is not None else None
        excerpts.append(_excerpt("Expected answer", answer, 1, line, answer_at))
    if stderr:
        skip = max(0, stderr.rstrip().count(b"\n") + 1 - MAX_LINES)
        excerpts.append(_excerpt("Standard error", stderr.split(b"\n", skip)[-1], skip + 1))
    return excerpts


def _last_step_line(failure: Failure) -> int | None:
    """Where the inspector opens for a fault that has no line of its own."""
    steps = failure.trace["steps"] if failure.trace and failure.verdict == "WA" else ()
    return int(steps[-1]["line"]) if steps else None


def _excerpt(
    title: str, data: bytes, first: int = 1, focus: int | None = None, token_at: int | None = None
) -> Excerpt:
    """The lines around `focus`, or the first ones. `token_at` is the offset of a token to mark."""
    last = first + data.rstrip(b"\n").count(b"\n")
    skip = max(0, min(focus or 0, last) - first - MAX_LINES * 3 // 4)
    spans = list(islice(_line_spans(data, skip), MAX_LINES + 1))
    lines = []
    for number, (start, end) in enumerate(spans[:MAX_LINES], first + skip):
        token = _TOKEN.match(data, token_at) if token_at is not None else None
        if token and start <= token.start() < end:
            left = max(start, token.start() - MAX_WIDTH // 8)
            before = ("…" if left > start else "") + printable(data[left : token.start()])
            lines.append(
                Line(number, before, _cut(data, *token.span()), _cut(data, token.end(), end))
            )
        else:
            lines.append(Line(number, _cut(data, start, end)))
    return Excerpt(title, lines, focus, len(spans) > MAX_LINES)


def _line_spans(data: bytes, skip: int) -> Iterator[tuple[int, int]]:
    parts = data.split(b"\n", skip)
    start = len(data) - len(parts[skip]) if skip < len(parts) else len(data)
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


def _token_offset(data: bytes, number: int | None) -> int | None:
    """Where a token starts, counted from 1. None if there is no such token."""
    parts = data.split(None, number - 1) if number else []
    return len(data) - len(parts[-1]) if len(parts) == number else None
