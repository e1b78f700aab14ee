"""The verdicts."""

from __future__ import annotations

from enum import StrEnum


class Verdict(StrEnum):
    """In order of precedence: the first that applies is given."""

    JE = "JE"
    CE = "CE"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    WA = "WA"
    AC = "AC"
