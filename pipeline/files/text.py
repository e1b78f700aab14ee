"""Reads text as people save it: any Unicode encoding, any line ends."""

from __future__ import annotations

import codecs
import os
import stat
from pathlib import Path

from pipeline.model.errors import UserError

MAX_FILE_MIB = 256

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_file(path: Path) -> bytes:
    """The bytes of a user's file or pipe. Refuses one over `MAX_FILE_MIB`."""
    most = MAX_FILE_MIB << 20
    try:
        with path.open("rb") as file:
            status = os.fstat(file.fileno())
            if status.st_size <= most:
                data = file.read() if stat.S_ISREG(status.st_mode) else file.read(most + 1)
                if len(data) <= most:
                    return data
    except OSError as error:
        raise UserError(f"{path}: cannot read it: {error.strerror}") from None
    raise UserError(f"{path}: larger than the limit of {MAX_FILE_MIB} MiB for one file")


def clean(data: bytes) -> bytes:
    """The same text as UTF-8 with no byte order mark, and with LF after every line.

    Spaces and blank lines stay, since they can carry meaning. So do bytes that are not UTF-8.
    """
    if encoding := _wide_encoding(data):
        data = data.decode(encoding, errors="replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data if not data or data.endswith(b"\n") else data + b"\n"


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every other byte of its ASCII opening.
    even, odd = data[0:16:2], data[1:16:2]
    if data and len(data) % 2 == 0:
        if all(even) and not any(odd):
            return "utf-16-le"
        if all(odd) and not any(even):
            return "utf-16-be"
    return None
