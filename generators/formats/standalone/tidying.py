"""Spells an input as a written validator asks, where hardcase's own reading is lenient."""

import re

from generators.formats.codec.reading import read_layout
from generators.formats.codec.writing import write_input
from generators.formats.model.format import Format

_LOOSE_NUMBER = re.compile(rb"(?<![0-9.])(?:0[0-9]|-0(?:\.0*+)?+(?![0-9]))")


def strictly_spelled(parsed: Format, data: bytes) -> bytes:
    """A decimal keeps the places that it has. Raises `Mismatch` if the layout does not fit."""
    canonical = write_input(parsed, read_layout(parsed, data))
    if canonical == data or b"." not in canonical + data:
        return canonical
    given = iter(data.decode(errors="replace").split())

    def spelled(found: re.Match[bytes]) -> bytes:
        own = next(given).encode()
        return found[0] if _LOOSE_NUMBER.search(own) else own

    return re.sub(rb"\S+", spelled, canonical)
