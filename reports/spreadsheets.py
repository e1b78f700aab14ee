"""The CSV files. No cell of users' text can act as a formula."""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from pandas import DataFrame, Series

from reports.model import RESULT_COLUMNS
from reports.overview import Overview
from reports.summary import SUMMARY_COLUMNS, summary_rows
from reports.wording import printable

ROWS_AT_ONCE = 50_000

_FORMULA = re.compile(r"\t|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")


def results_csv(results: DataFrame) -> bytes:
    parts = [_csv([RESULT_COLUMNS])]
    for start in range(0, len(results), ROWS_AT_ONCE):
        rows = results.iloc[start : start + ROWS_AT_ONCE]
        parts.append(_csv(zip(*(_column(rows[name]) for name in RESULT_COLUMNS), strict=True)))
    return b"".join(parts)


def summary_csv(overview: Overview) -> bytes:
    return _table(list(SUMMARY_COLUMNS), (row.values() for row in summary_rows(overview)))


def gradebook_csv(overview: Overview) -> bytes:
    """A row for each submission, by student. The byte order mark tells Excel that it is UTF-8."""
    groups = list(dict.fromkeys(g for problem in overview.run.problems for g in problem.groups))
    tests = max((s.cases + s.solver.left_out for s in overview.standings), default=0)
    rows = [
        [
            standing.solver.student or standing.solver.name,
            standing.solver.name,
            standing.solver.language,
            standing.verdict,
            standing.counts["AC"],
            tests - standing.solver.left_out,
            *(standing.solver.points.get(group, 0) for group in groups),
            standing.points if groups else standing.counts["AC"],
            standing.remark.partition("\n")[0],
        ]
        for standing in overview.standings
    ]
    rows.sort(key=lambda row: str(row[0]).casefold())
    heading = ["student", "submission", "language", "verdict", "passed", "tests"]
    heading += [f"points {group}".strip() for group in groups]
    return codecs.BOM_UTF8 + _table([*heading, "total", "remark"], rows)


def _column(column: Series[Any]) -> Iterable[str]:
    """Most values repeat, so each is formatted once: several times as fast as `to_csv`."""
    values = column.to_numpy(dtype=object, na_value="").tolist()
    cells = {value: _cell(value) for value in set(values)}
    return map(cells.__getitem__, values)


def _cell(value: object) -> str:
    if isinstance(value, str):
        text = printable(value)
        return f"'{text}" if _FORMULA.match(text) else text
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".")
    return "" if value is None else str(value)


def _table(heading: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    return _csv(map(_cell, row) for row in (heading, *rows))


def _csv(rows: Iterable[Iterable[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()
