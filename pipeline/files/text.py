"""Reads text as people save it: any Unicode encoding, any line ends."""

from __future__ import annotations

import codecs
import json
import math
import os
import stat
from collections.abc import Iterator
from pathlib import Path

from pipeline.model.errors import UserError, cannot_read

MAX_FILE_MIB = 256

_PART_BYTES = 1 << 20
_ENCODINGS = ["utf_8", "cp1252", "latin_1"]  # The second is Notepad's "ANSI"; the last fits all.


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
        raise cannot_read(path, error) from None
    raise UserError(f"{path}: larger than the limit of {MAX_FILE_MIB} MiB for one file")


def read_parts(path: Path) -> Iterator[bytes]:
    """As `read_file`, but a large file is never held whole."""
    try:
        if not _PART_BYTES < path.stat().st_size <= MAX_FILE_MIB << 20:
            yield read_file(path)
            return
        with path.open("rb") as file:
            yield from iter(lambda: file.read(_PART_BYTES), b"")
    except OSError as error:
        raise cannot_read(path, error) from None


def clean(data: bytes) -> bytes:
    """The same text as UTF-8 with no byte order mark, and with LF after every line.

    Spaces and blank lines stay, since they can carry meaning. So do bytes that are not UTF-8.
    """
    if not (encoding := json.detect_encoding(data)).startswith("utf-8"):
        data = data.decode(encoding, errors="replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data if not data or data.endswith(b"\n") else data + b"\n"


def decode(data: bytes) -> str:
    """The text of settings or of a source that `clean` gave. Not for test data: it guesses."""
    if data.isascii():  # Spares nearly every run the import.
        return data.decode()
    from charset_normalizer import from_bytes

    # Its own ranking misreads short texts, even valid UTF-8, so ours is used.
    fits = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    return str(min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding)))


def read_text(path: Path) -> str:
    return decode(clean(read_file(path)))


def line_at(data: bytes, number: int) -> str:
    """One line of a source, counting from 1."""
    return decode(b"".join(data.split(b"\n")[number - 1 : number]))
