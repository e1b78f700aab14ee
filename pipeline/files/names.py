"""File names as people read them: in natural order, as valid text, without the system's litter."""

from __future__ import annotations

import re
import unicodedata

_LITTER = frozenset({"__MACOSX", "hardcase-out"})


def is_hidden(name: str) -> bool:
    """Whether a file or folder was left by a tool, rather than put there by its owner."""
    return name.startswith(".") or name in _LITTER


def readable(name: str) -> str:
    """A name from the file system as valid NFC text. Bytes that are not UTF-8 read as Latin-1."""
    text = re.sub("[\udc80-\udcff]", lambda byte: chr(ord(byte[0]) - 0xDC00), name)
    return unicodedata.normalize("NFC", text)


def natural_key(path: str) -> tuple[list[list[str | int]], str]:
    """Sorts POSIX paths folder by folder, with 2 before 10, whatever the letter case."""
    parts = [re.split("([0-9]{1,100})", part.casefold()) for part in path.split("/")]
    return [[int(run) if i % 2 else run for i, run in enumerate(runs)] for runs in parts], path
