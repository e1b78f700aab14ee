"""Reads text that cannot be trusted."""

import math
import re
from itertools import islice

from hardcase.authoring.outcomes import Reject

# Text is split a piece at a time, so that a flood of output is never one huge list.
_PIECE_CHARS = 1 << 16
_SHOWN_CHARS = 30
_SPACE = re.compile(r"\s|\Z")
_TOKEN = re.compile(r"\S+")


class Tokens:
    """The tokens between any white space. What is not as asked is a `Reject` for its "format".

    Bounds are inclusive. `name` says in a message what the token stands for.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._piece: list[str] = []
        self._used = 0
        self._piece_start = 0
        self._piece_end = 0
        self._taken_whole = False

    def integer(self, low: int | None = None, high: int | None = None, *, name: str = "") -> int:
        token = self._next()
        try:
            value = int(_plain(token))
        except ValueError:
            pass
        else:
            if (low is None or low <= value) and (high is None or value <= high):
                return value
        raise self._unexpected(token, f"an integer{_between(low, high)}", name)

    def integers(
        self, count: int, low: int | None = None, high: int | None = None, *, name: str = ""
    ) -> list[int]:
        if count < 0:
            raise self._rejection(f"expected a count of 0 or more, found {count}")
        return [self.integer(low, high, name=name) for _ in range(count)]

    def real(self, low: float | None = None, high: float | None = None, *, name: str = "") -> float:
        """Never infinite, and never NaN."""
        token = self._next()
        try:
            value = float(_plain(token))
        except ValueError:
            value = math.nan
        if (
            math.isfinite(value)
            and (low is None or low <= value)
            and (high is None or value <= high)
        ):
            return value
        raise self._unexpected(token, f"a number{_between(low, high)}", name)

    def word(self, *choices: str, name: str = "") -> str:
        """One of the choices, or any token if there are none."""
        token = self._next()
        if token and (not choices or token in choices):
            return token
        raise self._unexpected(token, " or ".join(choices) or "a word", name)

    def more(self) -> bool:
        """Whether any token is left."""
        while self._used == len(self._piece) and self._piece_end < len(self._text):
            start = self._piece_end
            space = _SPACE.search(self._text, start + _PIECE_CHARS)
            self._piece_end = space.start() if space else len(self._text)
            if piece := self._text[start : self._piece_end].split():
                self._piece, self._used, self._piece_start = piece, 0, start
        return self._used < len(self._piece)

    def text(self) -> str:
        """The whole text, for reading it in another way. All of it then counts as read."""
        self._taken_whole = True
        return self._text

    def end(self) -> None:
        """Rejects a token that is left over. hardcase calls this after a parser or a check."""
        if not self._taken_whole and self.more():
            raise self._unexpected(self._next(), "the end", "")

    def show(self, state: object, text: str = "") -> None:
        """Gives the inspector a state: call it once before the first move, and after each move.

        A state is a list, a list of lists, a dict of them, or text. `text` words the move that led
        to it. This does nothing unless a failure is being drawn.
        """

    @property
    def line(self) -> int:
        """The line of the token that was read last, from 1."""
        offset = self._piece_start
        for token in islice(_TOKEN.finditer(self._text, offset), self._used):
            offset = token.start()
        return self._text.count("\n", 0, offset) + 1

    def _next(self) -> str:
        """Empty at the end."""
        if self._used == len(self._piece) and not self.more():
            return ""
        self._used += 1
        return self._piece[self._used - 1]

    def _unexpected(self, token: str, wanted: str, name: str) -> Exception:
        shown = token if len(token) <= _SHOWN_CHARS else token[:_SHOWN_CHARS] + "…"
        found = repr(shown) if token else "the end"
        return self._rejection(f"expected {f'{name}, {wanted}' if name else wanted}, found {found}")

    def _rejection(self, message: str) -> Exception:
        return Reject(message, reason="format", line=self.line)


def _plain(token: str) -> str:
    """Python would also read `1_000` and other scripts' digits as numbers."""
    return token if token.isascii() and "_" not in token else ""


def _between(low: float | None, high: float | None) -> str:
    if low is None:
        return "" if high is None else f" of at most {high}"
    return f" of at least {low}" if high is None else f" from {low} to {high}"
