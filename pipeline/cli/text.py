"""Printing. Users' text passes through here, so that it cannot drive the terminal."""

import json
import os
import re
import sys
from collections.abc import Iterable, Sequence

from reports.scanning import line_offset, stripped_length
from reports.wording import one_line, printable

LINES = 14
WIDTH = 120

_FIGURE = re.compile(r"\d.{0,10}|-?\d[\d,.e+-]*")


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def complain(message: str, stderr: bytes = b"", input: bytes = b"", output: bytes = b"") -> None:
    """After the message comes what the program at fault was given, and what it said."""
    lines = [*excerpt("input", input), *excerpt("output", output)]
    # A compiler's line may end in our advice, with a path.
    lines = [*lines, *excerpt("stderr", stderr, last=True, width=4 * WIDTH)][1:]
    for line in (f"hardcase: {message}", *lines):
        print(printable(line), file=sys.stderr)


def stop_printing() -> None:
    """After a closed pipe, so that the last flush does not fail too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def print_json(value: object) -> None:
    print(json.dumps(value, indent=1))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """Columns that no row fills are left out, and those of figures are set to the right."""
    cells = [[_cell(value) for value in row] for row in rows]
    columns = []
    for title, *values in zip(header, *cells, strict=True):
        if any(values):
            width = max(map(len, [title, *values]))
            figures = all(_FIGURE.fullmatch(value) for value in values if value)
            align = str.rjust if figures else str.ljust
            columns.append([align(cell, width) for cell in (title, *values)])
    return ["  ".join(line).rstrip() for line in zip(*columns, strict=True)]


def _cell(value: object) -> str:
    if value is None:
        return ""
    return f"{value:,}" if isinstance(value, int) else one_line(str(value), WIDTH)


def excerpt(
    title: str, data: bytes, line: int | None = None, last: bool = False, width: int = WIDTH
) -> list[str]:
    """A few lines under a title: the first, the last, or those around `line`, which is marked."""
    if not stripped_length(data):
        return []
    total = data.count(b"\n", 0, -1) + 1
    first, stop = 0, min(total, LINES)
    if last:
        first, stop = max(0, total - LINES), total
    elif line is not None and total > LINES:
        first, stop = max(0, min(line, total) - 5), min(total, line + 3)
    part = f" (lines {first + 1:,} to {stop:,} of {total:,})" if stop - first < total else ""
    lines = ["", f"{title}{part}:"]
    shown = data[line_offset(data, first) : line_offset(data, stop)].split(b"\n")
    for number, text in enumerate(shown[: stop - first], first + 1):
        words = printable(text[:width]) + ("…" if len(text) > width else "")
        lines.append(f"{'>' if number == line else ' '} {words}")
    return lines
