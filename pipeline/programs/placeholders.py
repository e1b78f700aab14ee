"""The {placeholders} in a language's commands."""

import re
from collections.abc import Mapping, Sequence

PLACEHOLDER = re.compile(r"(?<!\$)\{(\w+)\}")
MEMORY_WORDS = ("memory_mib", "heap_mib", "first_heap_mib", "stack_kib")


def fill(
    command: Sequence[str], words: Mapping[str, str], lists: Mapping[str, Sequence[str]] = {}
) -> list[str]:
    """A command with its placeholders filled. Those of `lists` give any number of arguments."""
    filled: list[str] = []
    for argument in command:
        whole = PLACEHOLDER.fullmatch(argument)
        if whole and whole[1] in lists:
            filled += lists[whole[1]]
        else:
            filled.append(PLACEHOLDER.sub(lambda found: words.get(found[1], found[0]), argument))
    return filled
