"""What a run tells its user beside the verdicts."""

import logging
from dataclasses import dataclass
from enum import StrEnum

notices = logging.getLogger("notices")
"""For what the user should hear at once, such as the reason for a wait."""


class Level(StrEnum):
    ROUTINE = "routine"
    """True of most runs on such a problem, so a brief pass leaves it out."""
    NOTE = "note"
    ADVICE = "advice"
    """A command that is worth running next."""
    SCOPE = "scope"
    """How far answers were checked."""
    LIMIT = "limit"
    """The main limit of what a hunt that passed has tried, in one line."""
    CAVEAT = "caveat"
    """What a reader of "passed" must know."""
    WARNING = "warning"
    ERROR = "error"


@dataclass(frozen=True, slots=True)
class Notice:
    """Programs go by the level and the code. The text is for people, and may change."""

    level: Level
    code: str
    """Such as "no-generator" or "few-cases"."""
    text: str

    def __str__(self) -> str:
        return f"warning: {self.text}" if self.level is Level.WARNING else self.text


def routine(code: str, text: str) -> Notice:
    return Notice(Level.ROUTINE, code, text)


def note(code: str, text: str) -> Notice:
    return Notice(Level.NOTE, code, text)


def warning(code: str, text: str) -> Notice:
    return Notice(Level.WARNING, code, text)


def fault(code: str, text: str) -> Notice:
    return Notice(Level.ERROR, code, text)
