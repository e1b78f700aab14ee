"""A program's slips, and the schema that holds them."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pipeline.programs.slips import c, python
from pipeline.programs.slips.sites import Slip
from pipeline.programs.source import Source

HEADER_BYTES = 32
REPORT = re.compile(rb"\nhardcase-counted ([0-9 ]++)\n")
STALLED = 99
"""The exit code of a schema that has taken all its steps."""


class Probe(NamedTuple):
    """What the schema counted on an input, with no slip made."""

    steps: int
    counts: Mapping[int, int]


@dataclass(frozen=True)
class Schema:
    source: Source
    slips: Sequence[Slip]
    """Those with no counter are not in `source`, and need a build of their own."""

    @property
    def is_compiled(self) -> bool:
        return self.source.language.syntax == "c"

    def header(self, slip: Slip | None, most_steps: int) -> bytes:
        number = ((slip.counter if self.is_compiled else slip.number) or 0) if slip else 0
        return (b"%d %d" % (number, most_steps)).ljust(HEADER_BYTES)


def can_slip(source: Source) -> bool:
    return source.language.syntax in ("c", "python")


def schema_of(source: Source, spared_lines: Collection[int] = ()) -> Schema:
    """The `spared_lines` stay as they are. The source must be one that `can_slip`."""
    language = c if source.language.syntax == "c" else python
    sites = language.find(source, spared_lines)
    return Schema(language.schema(source, sites), sites.slips)


def told(source: Source, header: bytes) -> Source:
    """A schema that needs no header before its input, and reports on stderr."""
    return replace(source, env=(*source.env, f"HARDCASE_SLIP={header.decode()}"))


def read_report(printed: bytes) -> tuple[Probe | None, bytes]:
    """Also gives what was printed besides."""
    if not (found := REPORT.search(printed)):
        return None, printed
    steps, *rest = map(int, found[1].split())
    counts = {at: count for at, count in zip(rest[::2], rest[1::2], strict=False) if at and count}
    return Probe(steps, counts), printed[: found.start()] + printed[found.end() :]
