"""Python, Java, Rust and Go refuse a file that is not UTF-8, even for an accent in a comment."""

import io
import tokenize
from contextlib import suppress

from pipeline.files.text import decode

STRICT_SYNTAXES = ("python", "java", "rust", "go")


def as_compiled(syntax: str, data: bytes) -> bytes:
    """A source as UTF-8. Python that declares another encoding is left to be read in that."""
    utf8 = decode(data).encode()
    if syntax == "python" and utf8 != data:
        with suppress(SyntaxError):
            if tokenize.detect_encoding(io.BytesIO(utf8).readline)[0] != "utf-8":
                return data
    return utf8
