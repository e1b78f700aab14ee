"""Failures and comparisons as plain text. Quick to import."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from reports.wording import counted, one_line, times

if TYPE_CHECKING:
    from reports.statistics.comparison import Comparison
    from reports.statistics.ratios import Ratio

MAX_WIDTH = 96
MAX_ROWS = 20
MAX_CHANGES = 5
MAX_STATES = 8

_ACROSS_RUNS = "two runs, so the machine may be the cause"

# What goes before and after a cell, its meaning, and its ANSI colour.
_SOURCE = ("[", "]", "from", "1;33")
_TARGET = ("(", ")", "to", "1;31")
_WRONG = (" ", "*", "still wrong", "31")
_PLAIN = (" ", " ", "", "")


def picture(trace: Mapping[str, Any], colour: bool) -> str:
    """The state just before the bad move, or else at the end. Reads the same without colour."""
    steps, bad = trace["steps"], trace["bad"]
    cells = [list(row) for row in trace["cells"]]
    for step in steps[:bad]:
        for row, column, value in step["changes"]:
            cells[row][column] = value
    if bad is None:
        title = f"After move {steps[-1]['move']}, the last:" if steps else "With no move made:"
        marks = {tuple(cell): _WRONG for cell in trace.get("wrong", ())}
    else:
        step = steps[bad]
        words = f" ({one_line(step['text'])})" if step["text"] else ""
        title = f"Before move {step['move']}{words}:"
        ends = (step["source"], _SOURCE), (step["target"], _TARGET)
        marks = {tuple(cell): mark for cell, mark in ends if cell is not None}
    if trace["kind"] == "state":
        return "\n".join([*_last_states(trace), title, *_state_lines(trace, cells)])

    rows, columns = trace["rows"], trace["columns"]
    tubes = trace["kind"] == "tubes"
    if tubes:  # They stand side by side, with their tops up.
        rows, columns = columns[::-1], rows
        cells = [list(level) for level in zip(*cells, strict=True)][::-1]
        marks = {(len(rows) - 1 - level, tube): mark for (tube, level), mark in marks.items()}
    width = len(str(max([0, *columns, *(value for row in cells for value in row)])))
    shown_rows = _nearest(len(rows), [row for row, _ in marks], MAX_ROWS)
    shown_columns = _nearest(len(columns), [c for _, c in marks], MAX_WIDTH // (width + 3) - 2)

    def cell_text(row: int, column: int) -> str:
        before, after, _, code = marks.get((row, column), _PLAIN)
        text = f"{before}{cells[row][column] or '.':>{width}}{after}"
        return f"\x1b[{code}m{text}\x1b[0m" if colour and code else text

    def line(label: object, texts: Sequence[str], gap: str = " ") -> str:
        parts = [f"{label:>4} "]
        for index, text in enumerate(texts):
            jump = index and columns[shown_columns[index]] - columns[shown_columns[index - 1]] > 1
            parts.append(f"{gap if jump else ' '}{text}")
        return "".join(parts).rstrip()

    heading = line(
        "tube" if tubes else "", [f" {columns[c]:>{width}} " for c in shown_columns], ":"
    )
    body = []
    for index, row in enumerate(shown_rows):
        if index and rows[row] - rows[shown_rows[index - 1]] > 1:
            body.append("   :")
        body.append(line("" if tubes else rows[row], [cell_text(row, c) for c in shown_columns]))
    rule = "     " + "-" * ((width + 3) * len(shown_columns))
    legend = [f"{a} {b} {meaning}".strip() for a, b, meaning, _ in dict.fromkeys(marks.values())]
    whole = (trace["size"] + 1, 3) if tubes else (trace["size"], trace["size"])
    if (len(shown_columns), len(shown_rows)) != whole:
        legend.append(f"part of an instance with n = {trace['size']}")
    drawing = [*body, rule, heading] if tubes else [heading, rule, *body]
    return "\n".join([title, *drawing, *(["      " + ", ".join(legend)] if legend else [])])


def _last_states(trace: Mapping[str, Any]) -> list[str]:
    """The steps that lead to the fault, each with the state before it, as far as they fit."""
    cells, blocks = [list(row) for row in trace["cells"]], []
    for step in trace["steps"][: trace["bad"]]:
        words = f" ({one_line(step['text'])})" if step["text"] else ""
        blocks.append([f"Before move {step['move']}{words}:", *_state_lines(trace, cells)])
        for row, column, value in step["changes"]:
            cells[row][column] = value
    most = min(MAX_STATES, MAX_ROWS // (len(cells) + 1))
    return [line for block in blocks[max(0, len(blocks) - most) :] for line in block]


def _state_lines(trace: Mapping[str, Any], cells: Sequence[Sequence[str]]) -> list[str]:
    """A module's own state. Of a large one, the columns are numbered too."""
    rows, columns = trace["rows"], trace["columns"]
    table = [[one_line(cell) for cell in row] for row in cells]
    names = [one_line(trace["labels"].get(str(row), str(row))) for row in rows]
    if trace["shape"][0] == 1 and not trace["labels"]:
        names = [""]
    if len(columns) < trace["shape"][1]:
        table, names = [list(map(str, columns)), *table], [f"of {trace['shape'][1]:,}", *names]
    width, margin = max(len(cell) for row in table for cell in row), max(map(len, names))
    return [
        f"  {name:>{margin}} | {' '.join(cell.rjust(width) for cell in row)}".rstrip()
        for name, row in zip(names, table, strict=True)
    ]


def _nearest(count: int, marked: Sequence[int], most: int) -> list[int]:
    """At most `most` of the positions below `count`, rising, around the first marked ones."""
    anchors = marked[:2] or [0]
    return sorted(sorted(range(count), key=lambda at: min(abs(at - a) for a in anchors))[:most])


def comparison_text(comparison: Comparison) -> str:
    """The measures, the families that differ, the first changed cases, and the conclusion."""
    names = f"{one_line(comparison.old_name)} (old) -> {one_line(comparison.new_name)} (new)"
    lines = [
        f"{one_line(comparison.problem)}: {names}, {counted(comparison.common, 'common case')}"
    ]
    for measure in comparison.measures if comparison.common else ():
        differs = measure.overall.word in ("better", "worse")
        note = _ACROSS_RUNS if differs and not measure.controlled else measure.note
        note = f"  ({note})" if note else ""
        lines.append(_ratio_line(measure.label, measure.overall) + note)
        lines += [
            _ratio_line("  " + one_line(family, 22), ratio)
            for family, ratio in measure.families.items()
            if ratio.word in ("better", "worse") and ratio.word != measure.overall.word
        ]
    if comparison.common:
        lines.append(f"  {_tally(comparison.changes)}")
    for kind, changes in comparison.changes.items():
        lines += _first_of(kind, [f"{c.case}: {c.old} -> {c.new}  {c.message}" for c in changes])
    if comparison.hunted or comparison.unshared:
        lines.append(
            f"  failures {comparison.unshared_place}: {_tally(comparison.unshared_by_kind)}"
        )
    for kind, found in comparison.unshared_by_kind.items():
        texts = [f"{f.id}, {f.verdict} on {counted(f.cases, 'case')}: {f.message}" for f in found]
        lines += _first_of(kind, texts)
    return "\n".join([*lines, one_line(comparison.conclusion)])


def _tally(by_kind: Mapping[str, Sequence[object]]) -> str:
    return ", ".join(f"{len(found):,} {kind}" for kind, found in by_kind.items())


def _first_of(kind: str, texts: Sequence[str]) -> list[str]:
    rest = [f"and {len(texts) - MAX_CHANGES:,} more"] if len(texts) > MAX_CHANGES else []
    return [f"    {kind:<12}  {one_line(text, 160)}" for text in (*texts[:MAX_CHANGES], *rest)]


def _ratio_line(label: str, ratio: Ratio) -> str:
    interval = "" if ratio.low is None else f"[{times(ratio.low)}, {times(ratio.high)}]"
    figures = f"{times(ratio.ratio):>7}  {interval:<17} {counted(ratio.pairs, 'case')}"
    return f"  {label:<24} {ratio.word:<12} {figures}"
