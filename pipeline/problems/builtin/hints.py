"""Guesses the mistake in a rejected answer. A guess counts only if the repaired answer is right."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

from generators.space import Table
from pipeline.files.text import clean
from pipeline.problems.builtin.checker import MoveChecker
from pipeline.problems.builtin.rules import CommonMistake, Move, Rules

MAX_OUTPUT_BYTES = 1 << 19
"""Longer answers get no hint: each guess is a full check, and small cases show it too."""

_DIRECTION_WORD = re.compile(rb"(?i)\b(?:(l)eft|(r)ight|(u)p|(d)own)\b")
_FOREIGN = re.compile(rb"[^0-9LRUD\s+-]")


def reordered(description: str, *order: int) -> CommonMistake:
    """The mistake of printing the tokens of each move in another order."""
    return CommonMistake(description, lambda moves, _: [[move[i] for i in order] for move in moves])


def idle(description: str) -> CommonMistake:
    """The mistake of printing moves that end where they start."""
    return CommonMistake(
        description, lambda moves, _: [m for m in moves if m[: len(m) // 2] != m[len(m) // 2 :]]
    )


def _from_one(moves: list[Move], table: Table) -> list[Move]:
    return [[b"%d" % (int(t) + 1) if t.isdigit() and len(t) < 9 else t for t in m] for m in moves]


BACKWARDS = CommonMistake("the moves are printed last to first", lambda moves, _: moves[::-1])
_FROM_ZERO = CommonMistake("the moves are numbered from 0, not from 1", _from_one)


def _without_punctuation(text: bytes) -> bytes:
    return re.sub(rb"->|[][(),;']", b" ", text)


def _without_debug_lines(text: bytes) -> bytes:
    return b"".join(line for line in text.splitlines(True) if not _FOREIGN.search(line))


_Repair = tuple[str, Callable[[bytes], bytes]]
_REPAIRS: tuple[_Repair, ...] = (
    ("the output has a byte order mark, or is UTF-16", clean),
    ("the output has brackets, commas or arrows, where only spaces belong", _without_punctuation),
    ("numbers are printed with a decimal point", lambda text: re.sub(rb"\.0+\b", b"", text)),
)
_DIRECTION_REPAIRS: tuple[_Repair, ...] = (
    (
        "directions are words, not the letters L, R, U and D",
        lambda text: _DIRECTION_WORD.sub(lambda word: word[0][:1].upper(), text),
    ),
    (
        "directions are in lower case",
        lambda text: re.sub(rb"(?<![A-Za-z])[lrud]\b", lambda letter: letter[0].upper(), text),
    ),
    (
        "no space separates the tank from its direction",
        lambda text: re.sub(rb"(?<=[0-9])(?=[LRUD]\b)", b" ", text),
    ),
)
_DEBUG_TEXT = "the output has other text in it; print debug lines to stderr"


def _legible(output: bytes, rules: Rules) -> Iterator[tuple[list[str], list[bytes]]]:
    """Ways to get tokens out of an output, each with the mistakes that it assumes."""
    yield [], output.split()
    repairs = _REPAIRS + (_DIRECTION_REPAIRS if rules.ends_in_direction else ())
    mistakes: list[str] = []
    if (bare := _without_debug_lines(output)) != output:
        yield [_DEBUG_TEXT], bare.split()
    for mistake, repair in (*repairs, (_DEBUG_TEXT, _without_debug_lines)):
        if (tokens := (repaired := repair(output)).split()) != output.split():
            mistakes, output = [*mistakes, mistake], repaired
            yield mistakes, tokens


def _counted(tokens: list[bytes], width: int) -> Iterator[tuple[list[str], list[bytes]]]:
    """Ways to tell the moves from the count."""
    whole, extra = divmod(len(tokens), width)
    count = b"%d" % whole
    if extra == 0:
        yield ["the first line, with the number of moves, is missing"], tokens
    elif extra == 1:
        if tokens[0] == count:
            yield [], tokens[1:]
        if tokens[-1] == count:
            yield ["the number of moves comes last, not first"], tokens[:-1]
        if tokens[0] != count and tokens[0].isdigit():
            yield [f"the first line should say {whole}, the number of moves printed"], tokens[1:]


def find_mistakes(checker: MoveChecker, table: Table, output: bytes) -> str:
    """A sentence about the mistakes that alone make this answer wrong, or nothing."""
    if len(output) > MAX_OUTPUT_BYTES or not checker.check(table, output).reason:
        return ""
    rules, width = checker.rules, checker.width
    for in_text, tokens in _legible(output, rules):
        # With every line thrown away, what is left is no longer the solver's answer.
        if in_text and not tokens:
            continue
        for in_count, body in _counted(tokens, width):
            moves = [body[at : at + width] for at in range(0, len(body), width)]
            for mistake in (None, _FROM_ZERO, *rules.mistakes):
                repaired = mistake.undo(moves, table) if mistake else moves
                text = b" ".join([b"%d" % len(repaired), *chain.from_iterable(repaired)])
                if not checker.check(table, text).reason:
                    found = in_text + in_count + ([mistake.description] if mistake else [])
                    return f"perhaps {', and '.join(found)} (with that fixed, the answer is right)"
    return ""
