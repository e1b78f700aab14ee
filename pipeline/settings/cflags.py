"""Reads a user's build flags, and finds the folders of headers among them."""

import shlex
from collections.abc import Callable, Iterable, Iterator

from pipeline.model.errors import UserError

SEARCH_FLAGS = ("-I", "-isystem", "-iquote", "-idirafter")
HEADER_PATHS = ("CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH")


def split_flags(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise UserError(f"cannot read the build flags '{text}': {error}") from None


def with_search_folders(flags: Iterable[str], change: Callable[[str], list[str]]) -> Iterator[str]:
    """The flags, with each folder of `-I` and its kin replaced by those that `change` gives."""
    rest = iter(flags)
    for flag in rest:
        if option := next((known for known in SEARCH_FLAGS if flag.startswith(known)), None):
            for folder in change(flag.removeprefix(option) or next(rest, ".")):
                yield from (option, folder)
        else:
            yield flag
