"""What a format is drafted from, and what comes of it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pipeline.files.text import read_file
from pipeline.layouts.statements import find_statement
from pipeline.model.errors import UserError
from pipeline.model.format_text import FormatText
from pipeline.problems.definition import Definition
from pipeline.problems.loaded import LoadedProblem

EXAMPLE_BYTES = 1 << 20
_EXAMPLES = 40


class Statement(NamedTuple):
    title: str
    text: str
    in_english: bool


class Material(NamedTuple):
    """All that a format is drafted from. It refers to no path, so any worker can use it."""

    name: str
    definition: Definition
    tests: tuple[tuple[str, bytes], ...]
    """Some of them, by name, as they were saved."""
    statement: Statement | None
    has_submissions: bool
    has_unused_format: bool


@dataclass(frozen=True, slots=True)
class Draft:
    format: FormatText | None = None
    remark: str = ""
    within_s: float | None = None
    """The time that a validator was asked for; infinite if that was enough. None if none was."""


def material_of(loaded: LoadedProblem) -> Material:
    found, statement = find_statement(Path(loaded.identity)), None
    if found:
        statement = Statement(found.title, "", found.in_english)
        with suppress(UserError):  # Nobody asked for it to be read, so that stops nothing.
            statement = statement._replace(text=found.text())
    unused = any(each.code == "format-unused" for each in loaded.notes)
    tests = tuple(_some_tests(loaded))
    return Material(
        loaded.name, loaded.definition, tests, statement, bool(loaded.submissions), unused
    )


def _some_tests(loaded: LoadedProblem) -> Iterator[tuple[str, bytes]]:
    sizes = {test: test.input.stat().st_size for test in loaded.tests if test.input.is_file()}
    tests = sorted((test for test in sizes if sizes[test] <= EXAMPLE_BYTES), key=sizes.__getitem__)
    smallest, larger = tests[: _EXAMPLES // 2], tests[_EXAMPLES // 2 :]
    for test in smallest + larger[:: -max(1, len(tests) * 2 // _EXAMPLES)]:
        with suppress(UserError):
            yield test.name, read_file(test.input)
