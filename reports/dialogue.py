"""Reads a stored dialogue, whose text `pipeline.model.dialogue` describes, as numbered turns."""

import re
from collections import Counter
from dataclasses import dataclass

from reports.wording import printable

_SPEAKERS = {"<": "judge", ">": "solver"}
_LEFT_OUT = re.compile(r"\[left out: the (judge|solver)'s turns [0-9]+ to ([0-9]+)\]")
_END = "[end: "


@dataclass(frozen=True, slots=True)
class ShownTurn:
    kind: str
    """The speaker, "aside" for a remark such as that a pass begins, or "end"."""
    label: str
    """As "solver 3". Empty for a remark."""
    text: str


def turns_of(dialogue: str) -> list[ShownTurn]:
    """After a remark that does not say how many turns it stands for, they get no numbers."""
    turns, counts, counted = [], Counter[str](), True
    for line in dialogue.removesuffix("\n").split("\n") if dialogue else []:
        if speaker := _SPEAKERS.get(line[:1]):
            counts[speaker] += 1
            label = f"{speaker} {counts[speaker]}" if counted else speaker
            turns.append(ShownTurn(speaker, label, printable(line[1:])))
        elif line.startswith(_END):
            turns.append(ShownTurn("end", "end", printable(line[len(_END) : -1])))
        elif line == "---":
            counts, counted = Counter(), True
            turns.append(ShownTurn("aside", "", "[the next pass]"))
        else:
            if gap := _LEFT_OUT.fullmatch(line):
                counts[gap[1]] = int(gap[2])
            counted = counted and bool(gap)
            turns.append(ShownTurn("aside", "", printable(line)))
    return turns


def numbered_lines(dialogue: str) -> list[str]:
    """Each turn beside its speaker and its number."""
    turns = turns_of(dialogue)
    width = max((len(turn.label) for turn in turns), default=0) + 2
    return [
        f"{turn.label}:".ljust(width) + turn.text if turn.label else turn.text for turn in turns
    ]


def dialogue_lines(dialogue: str) -> list[str]:
    """For a terminal."""
    lines = [f"  {line}" for line in numbered_lines(dialogue)]
    return ["", "dialogue:", *lines] if lines else []
