"""Writes files so that a reader sees the old content or the new, and never a part."""

import os
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    """Replaces `path`, making its folder if need be. Several writers may race: one wins whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not tempfile: its files are private, and a report should follow the user's umask.
    temporary = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
        temporary.replace(path)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
