"""A mistake in a format, and an input that breaks one."""

from typing import NamedTuple


class FormatPlace(NamedTuple):
    """A spot in the format. The line counts from 1, and the column from 0."""

    line: int = 0
    column: int = 0
    text: str = ""
    """The whole line."""


class FormatError(Exception):
    def __init__(self, place: FormatPlace, cause: str) -> None:
        start = max(0, place.column - 60)
        shown = place.text[start : start + 100]
        caret = " " * (place.column - start) + "^"
        where = f"line {place.line}: " if place.line else ""
        super().__init__(where + cause + (f"\n    {shown}\n    {caret}" if shown else ""))


class Mismatch(Exception):
    """An input that the format refuses. Its line counts from 1."""

    def __init__(
        self, cause: str, line: int | None = None, place: FormatPlace | None = None
    ) -> None:
        super().__init__(cause, line, place)
        self.cause, self.line = cause, line
        self.place = place or FormatPlace()
        """The part of the format that it breaks."""

    def __str__(self) -> str:
        return self.cause if self.line is None else f"line {self.line}: {self.cause}"


def shortened(text: str) -> str:
    return text if len(text) <= 30 else text[:30] + "…"


def quoted(text: str) -> str:
    return repr(shortened(text))
