"""What a test gives a solver beside its input."""

from typing import NamedTuple


class Invocation(NamedTuple):
    args: tuple[str, ...] = ()
    files: tuple[tuple[str, bytes], ...] = ()
    """For its working folder, by name."""
