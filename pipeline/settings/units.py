"""Durations, numbers and size ranges as users write them, in flags and in the configuration.

Each parser raises `ValueError` with the cause.
"""

import re
from typing import Annotated

from pipeline.settings.schema import Syntax

_UNITS_S = {"ms": 0.001, "": 1.0, "s": 1.0, "m": 60.0, "min": 60.0, "h": 3600.0}
_DURATION = re.compile(r"\s*(\d{1,9}(?:\.\d*)?|\.\d+)\s*+(ms|s|min|m|h|)\s*+")
_SIZES = re.compile(r"\s*(\d{1,9})\s*(?:(?:\.\.|-)\s*(\d{1,9})\s*)?")


def parse_budget(text: object) -> float:
    """Seconds, from "500ms", "2s", "10m", "1h" or a bare number."""
    match = _DURATION.fullmatch(str(text))
    if not match:
        raise ValueError(f"'{text}' is not a duration; write it like 500ms, 2s, 10m or 1h")
    return float(match[1]) * _UNITS_S[match[2]]


def parse_duration(text: object) -> float:
    """Like `parse_budget`, but above zero."""
    seconds = parse_budget(text)
    if seconds == 0:
        raise ValueError("the duration must be more than zero")
    return seconds


def parse_positive(text: object) -> float:
    """A number above zero."""
    try:
        number = float(str(text))
    except ValueError:
        number = 0
    if not 0 < number < 1e9:
        raise ValueError(f"'{text}' is not a number above zero and below a billion")
    return number


def parse_share(text: object) -> float:
    """A relative change, from "5%" or 0.05."""
    match = re.fullmatch(r"(\d{1,6}(?:\.\d*)?|\.\d+) ?(%?)", str(text))
    if not match or not (match[2] or float(match[1]) < 1):
        raise ValueError(f"'{text}' is not a share; write it like 5% or 0.05")
    return float(match[1]) / (100 if match[2] else 1)


def parse_count(text: object) -> int:
    """A whole number above zero."""
    if not re.fullmatch(r"0*[1-9]\d{0,8}", str(text).replace("_", "")):
        raise ValueError(f"'{text}' is not a whole number above zero and below a billion")
    return int(str(text).replace("_", ""))


def parse_sizes(text: object) -> tuple[int, int]:
    """The least and the greatest size, from "5..10" or "7"."""
    match = _SIZES.fullmatch(str(text))
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise ValueError(f"'{text}' is not a size or a rising range; write it like 7 or 5..10")
    return int(match[1]), int(match[2] or match[1])


def sizes_text(sizes: range) -> str:
    return str(sizes[0]) if len(sizes) == 1 else f"{sizes[0]}..{sizes[-1]}"


def parse_io_files(value: object) -> str:
    """As "IN,OUT", from that or from a list of the two. A "-" keeps the standard stream."""
    parts = value if isinstance(value, list) else str(value).split(",")
    names = [str(part).strip() for part in parts]
    if len(names) != 2 or not all(re.fullmatch(r"\w[\w.+ -]{0,59}|-", name) for name in names):
        raise ValueError("give two file names without folders, as sum.in,sum.out")
    if names[0] == names[1] != "-":
        raise ValueError("the input and the output need different names")
    return ",".join(names)


def parse_commands(value: object) -> tuple[str, ...]:
    """From one command, or from a list of them."""
    commands = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(command, str) for command in commands):
        raise ValueError('give a command in quotes, as "gen.py {seed}", or a list of them')
    return tuple(str(command) for command in commands if command)


Budget = Annotated[float, Syntax(parse_budget, "TIME")]
Duration = Annotated[float, Syntax(parse_duration, "TIME")]
Positive = Annotated[float, Syntax(parse_positive, "X")]
Share = Annotated[float, Syntax(parse_share, "SHARE")]
Count = Annotated[int, Syntax(parse_count, "N")]
Sizes = Annotated[tuple[int, int], Syntax(parse_sizes, "A..B")]
FileNames = Annotated[str, Syntax(parse_io_files, "IN,OUT")]
Commands = Annotated[tuple[str, ...], Syntax(parse_commands, "COMMAND")]
