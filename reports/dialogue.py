"""Reads a stored dialogue, whose text `pipeline.model.dialogue` describes, as turns."""

from dataclasses import dataclass
from itertools import groupby

from reports.wording import printable

_SPEAKERS = {"<": "judge", ">": "solver"}


@dataclass(frozen=True, slots=True)
class ShownTurn:
    speaker: str
    """Empty for a note, such as that a pass begins."""
    lines: tuple[str, ...]


def turns_of(dialogue: str) -> list[ShownTurn]:
    lines = dialogue.removesuffix("\n").split("\n") if dialogue else []
    return [
        ShownTurn(speaker, tuple(printable(line[1:] if speaker else _note(line)) for line in run))
        for speaker, run in groupby(lines, lambda line: _SPEAKERS.get(line[:1], ""))
    ]


def dialogue_lines(dialogue: str) -> list[str]:
    """For a terminal: each turn beside the name of its speaker."""
    lines = ["", "dialogue:"] if dialogue else []
    for turn in turns_of(dialogue):
        for number, line in enumerate(turn.lines):
            name = "" if number else f"{turn.speaker}:"
            lines.append(f"  {name:8}{line}" if turn.speaker else f"  {line}")
    return lines


def _note(line: str) -> str:
    return "[the next pass]" if line == "---" else line
