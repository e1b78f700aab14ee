"""What a solver says about itself in a comment: `hardcase: expect WA`, `hardcase: sizes 1..4`."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from pipeline.files.text import clean, decode
from pipeline.model.errors import UserError, suggest
from pipeline.model.verdict import Verdict
from pipeline.programs.source import Source

HEAD_LINES = 30
_HEAD_BYTES = 1 << 16

# Only a comment's punctuation may lie around it, so code that prints these words declares nothing.
_DECLARATION = re.compile(r"(?:\W*|\s*REM\s+)hardcase:\s*+([a-z]++)(.*+)", re.IGNORECASE)
_COMMENT_END = " \t*/-}>)#|\"'"
_SIZES = re.compile(r"([0-9]{1,18})(?:\s*\.\.\s*([0-9]{1,18}))?")
_EXPECTABLE = frozenset(Verdict) - {Verdict.JE}


@dataclass(frozen=True, slots=True)
class Declared:
    """Empty and None where the solver says nothing."""

    expect: frozenset[Verdict] = frozenset()
    sizes: range | None = None


def declared(source: Source) -> Declared:
    """Reads the first `HEAD_LINES` lines of the main file."""
    head = decode(clean(source.files[source.entry])[:_HEAD_BYTES])
    expect: frozenset[Verdict] = frozenset()
    sizes = None
    for number, line in enumerate(head.split("\n")[:HEAD_LINES], 1):
        if not (match := _DECLARATION.fullmatch(line)):
            continue
        word, value = match[1].lower(), match[2].rstrip(_COMMENT_END).strip()
        where = f"{source.entry}: line {number}"
        if word == "expect":
            expect |= _verdicts(value, where)
        elif word != "sizes":
            # Any other word is prose, such as "hardcase: see the manual".
            if near := get_close_matches(word, ("expect", "sizes"), cutoff=0.7):
                raise UserError(f"{where}: '{word}' cannot be declared; {suggest(word, near)}")
        elif sizes is None:
            sizes = _sizes(value, where)
        else:
            raise UserError(f"{where}: the sizes are declared twice; keep one range")
    return Declared(expect, sizes)


def _verdicts(text: str, where: str) -> frozenset[Verdict]:
    words = text.upper().replace(",", " ").split()
    if not words:
        raise UserError(f"{where}: name the verdicts, as in `hardcase: expect RE, WA`")
    for word in words:
        if word not in _EXPECTABLE:
            raise UserError(
                f"{where}: '{word}' is no verdict to expect; {suggest(word, _EXPECTABLE)}"
            )
    return frozenset(map(Verdict, words))


def _sizes(text: str, where: str) -> range:
    match = _SIZES.fullmatch(text)
    if not match or not (sizes := range(int(match[1]), int(match[2] or match[1]) + 1)):
        raise UserError(f"{where}: '{text}' is no range of sizes; write `hardcase: sizes 1..4`")
    return sizes
