"""Compares an output with the answer token by token, as the ICPC default validator does."""

from dataclasses import dataclass, replace
from decimal import Context
from enum import StrEnum, auto
from itertools import zip_longest

from generators.numbers import REAL
from pipeline.files.text import clean
from pipeline.model.verdict import Finding
from pipeline.problems.comparison.differences import (
    Difference,
    differing_runs,
    differing_tokens,
    shared_start,
)
from reports.scanning import TOKEN, count_tokens, line_at, stripped_length, token_offset

WRONG_ANSWER, WRONG_LAYOUT = "wrong_answer", "wrong_layout"

_SHOWN_TOKEN_BYTES, _SHOWN_LINE_BYTES = 40, 60


class Spacing(StrEnum):
    """How white space counts, from the laxest to the strictest."""

    ANY_ORDER = "any-order"
    """It separates the lines, or the tokens of an answer's one line, whose order does not count."""
    TOKENS = auto()
    """It only separates tokens."""
    LINES = auto()
    """It counts, but not at the end of a line or of the output."""
    EXACT = auto()
    """It counts, but a line may end in any way, and the last one need not."""
    BYTES = auto()
    """Line ends and the encoding count too, as with ICPC's `space_change_sensitive`."""


@dataclass(frozen=True, slots=True)
class TokenComparison:
    """A number is accepted if it is within either tolerance."""

    ignore_case: bool = False
    absolute: float | None = None
    relative: float | None = None
    spacing: Spacing = Spacing.TOKENS
    decodes: bool = True
    """If not, a byte order mark is part of the output's first token, as on a contest's judge."""

    def text(self, output: bytes) -> bytes:
        """What to compare of a solver's output."""
        may_have_mark = not output[:1].isascii()
        as_it_is = self.spacing is Spacing.BYTES or (may_have_mark and not self.decodes)
        return output if as_it_is else clean(output)

    def judge(self, output: bytes, answer: bytes) -> Finding:
        """Accepts the output, or gives its first difference from the answer."""
        if output == answer:
            return Finding()
        if self.spacing is Spacing.ANY_ORDER:
            return self._judge_in_any_order(output, answer)
        start = shared_start(output, answer)
        if not (found := self._first_unlike(output, answer, start)):
            return self._judge_layout(output, answer)
        where, given, right = found
        place = where if self.spacing is Spacing.BYTES else token_offset(output, where, start)
        if place is None or not given:
            place = stripped_length(output)
        return _wrong_token(output, place, given, right)

    def accepts(self, output: bytes, answer: bytes) -> bool:
        """As `judge` does, but quicker, since it does not find the line of a difference."""
        if self.spacing is Spacing.ANY_ORDER:
            return not self.judge(output, answer).reason
        unlike = self._first_unlike(output, answer, shared_start(output, answer))
        return not unlike and not self._judge_layout(output, answer).reason

    def hint(self, output: bytes, answer: bytes) -> str:
        """The looser comparison that would accept this output, if there is one."""
        if self.accepts(output, answer):
            return ""
        if replace(self, ignore_case=True).accepts(output, answer):
            return "only the letter case differs; if that is allowed, use --ignore-case"
        close = replace(self, absolute=1e-6, relative=1e-6)
        if b"." in answer and close.accepts(output, answer):
            return "the numbers agree to 1e-6; if that is enough, use --float-tolerance 1e-6"
        return ""

    def _judge_in_any_order(self, output: bytes, answer: bytes) -> Finding:
        from pipeline.problems.comparison.any_order import mismatch_in_any_order

        if self.ignore_case:
            output, answer = output.lower(), answer.lower()
        found = mismatch_in_any_order(replace(self, spacing=Spacing.TOKENS), output, answer)
        return Finding(WRONG_ANSWER, found.message, line=found.line) if found else Finding()

    def _first_unlike(self, output: bytes, answer: bytes, start: int) -> Difference | None:
        differing = differing_runs if self.spacing is Spacing.BYTES else differing_tokens
        for where, given, right in differing(output, answer, start):
            if not self._alike(given, right):
                return where, given, right
        return None

    def _alike(self, given: bytes, right: bytes) -> bool:
        if (self.absolute is not None or self.relative is not None) and REAL.fullmatch(right):
            return bool(REAL.fullmatch(given)) and self._close(given, right)
        return self.ignore_case and given.lower() == right.lower()

    def _close(self, given: bytes, right: bytes) -> bool:
        absolute, relative = self.absolute or 0.0, self.relative or 0.0
        size = abs(float(right))
        room = max(absolute, relative * size) - abs(float(given) - float(right))
        if 1e-12 * size < room < float("inf"):
            return True
        # In binary, 1.1 - 1.0 is more than 0.1: the boundary is settled in decimal.
        exact = Context(prec=200, traps=[])
        value, target, epsilon, share = (
            exact.create_decimal(text)
            for text in (given.decode(), right.decode(), repr(absolute), repr(relative))
        )
        if not (value.is_finite() and target.is_finite()):
            return False
        error = exact.abs(exact.subtract(value, target))
        return error <= max(epsilon, exact.multiply(share, exact.abs(target)))

    def _judge_layout(self, output: bytes, answer: bytes) -> Finding:
        """For an output whose tokens are accepted."""
        if self.spacing not in (Spacing.LINES, Spacing.EXACT):
            return Finding()
        pairs = zip_longest(self._lines(output), self._lines(answer))
        for number, (given, right) in enumerate(pairs, 1):
            if given != right and _outline(given) != _outline(right):
                start = max(0, _agreed(given or b"", right or b"") - _SHOWN_LINE_BYTES // 2)
                contrast = _contrast(given, right, start, _SHOWN_LINE_BYTES)
                return Finding(WRONG_LAYOUT, f"line {number}: {contrast}", line=number)
        return Finding()

    def _lines(self, text: bytes) -> list[bytes]:
        if self.spacing is Spacing.EXACT:
            return text.splitlines()
        return [line.rstrip() for line in text.rstrip().splitlines()]


def _outline(line: bytes | None) -> bytes | None:
    """Masks the tokens: accepted ones may still differ, in letter case or within a tolerance."""
    return line and TOKEN.sub(b"x", line)


def _wrong_token(output: bytes, place: int, given: bytes, right: bytes) -> Finding:
    number, agreed = count_tokens(output, place) + 1, _agreed(given, right)
    # Long tokens are shown from just before the first byte that differs.
    start = agreed - _SHOWN_TOKEN_BYTES // 2 if agreed >= _SHOWN_TOKEN_BYTES else 0
    contrast = _contrast(given or None, right or None, start, _SHOWN_TOKEN_BYTES)
    message = f"token {number}: {contrast}"
    if given and not right.isascii() and _is_utf8(given) != _is_utf8(right):
        odd = "answer" if _is_utf8(given) else "output"
        message += f"; the {odd} is not UTF-8 here, and bytes are compared"
    return Finding(WRONG_ANSWER, message, line=line_at(output, place), token=number)


def _agreed(given: bytes, right: bytes) -> int:
    """How many bytes are the same from the start."""
    pairs = enumerate(zip_longest(given, right))
    return next((at for at, (a, b) in pairs if a != b), len(given))


def _is_utf8(token: bytes) -> bool:
    return token.decode(errors="ignore").encode() == token


def _contrast(given: bytes | None, right: bytes | None, start: int, width: int) -> str:
    """Quotes `width` bytes of each from `start`. None is a text that has ended."""

    def show(data: bytes | None) -> str:
        if data is None:
            return "the end of the output"
        before, after = "…" if start else "", "…" if len(data) > start + width else ""
        return repr(before + data[start : start + width].decode(errors="replace") + after)

    return f"expected {show(right)}, found {show(given)}"
