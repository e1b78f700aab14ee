"""Compares an output with the answer token by token, as the ICPC default validator does."""

import re
from dataclasses import dataclass, replace
from decimal import Context

from pipeline.model.verdict import Finding
from pipeline.problems.checkers.differences import (
    Difference,
    differing_runs,
    differing_tokens,
    shared_start,
)
from pipeline.problems.interface import output_text
from reports.scanning import count_tokens, stripped_length, token_offset

WRONG_ANSWER = "wrong_answer"

_FLOAT = re.compile(rb"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_SHOWN_BYTES = 40


@dataclass(frozen=True, slots=True)
class TokenComparison:
    """A number is accepted if it is within either tolerance."""

    ignore_case: bool = False
    exact_spaces: bool = False
    absolute: float | None = None
    relative: float | None = None

    def text(self, output: bytes) -> bytes:
        """What to compare of a solver's output. Where spaces count, so do its line ends."""
        return output if self.exact_spaces else output_text(output)

    def judge(self, output: bytes, answer: bytes) -> Finding:
        """Accepts the output, or gives its first difference from the answer."""
        if output == answer:
            return Finding()
        start = shared_start(output, answer)
        if not (found := self._first_unlike(output, answer, start)):
            return Finding()
        where, given, right = found
        place = where if self.exact_spaces else token_offset(output, where, start)
        if place is None or not given:
            place = stripped_length(output)
        return self._difference(output, place, given, right)

    def accepts(self, output: bytes, answer: bytes) -> bool:
        """As `judge` does, without counting the way to a difference."""
        return not self._first_unlike(output, answer, shared_start(output, answer))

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

    def _first_unlike(self, output: bytes, answer: bytes, start: int) -> Difference | None:
        differing = differing_runs if self.exact_spaces else differing_tokens
        for where, given, right in differing(output, answer, start):
            if not self._alike(given, right):
                return where, given, right
        return None

    def _alike(self, given: bytes, right: bytes) -> bool:
        if (self.absolute is not None or self.relative is not None) and _FLOAT.fullmatch(right):
            return bool(_FLOAT.fullmatch(given)) and self._close(given, right)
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

    def _difference(self, output: bytes, place: int, given: bytes, right: bytes) -> Finding:
        line, number = output.count(b"\n", 0, place) + 1, count_tokens(output, place) + 1
        # Long tokens are shown from just before the first byte that differs.
        pairs = enumerate(zip(given, right, strict=False))
        agreed = next((at for at, (a, b) in pairs if a != b), min(len(given), len(right)))
        start = agreed - _SHOWN_BYTES // 2 if agreed >= _SHOWN_BYTES else 0
        message = f"token {number}: expected {_show(right, start)}, found {_show(given, start)}"
        if given and not right.isascii() and _is_utf8(given) != _is_utf8(right):
            odd = "answer" if _is_utf8(given) else "output"
            message += f"; the {odd} is not UTF-8 here, and bytes are compared"
        return Finding(WRONG_ANSWER, message, line=line, token=number)


def _is_utf8(token: bytes) -> bool:
    return token.decode(errors="ignore").encode() == token


def _show(token: bytes, start: int) -> str:
    if not token:
        return "the end of the output"
    text = token[start : start + _SHOWN_BYTES].decode(errors="replace")
    return repr("…" * bool(start) + text + "…" * (len(token) > start + _SHOWN_BYTES))
