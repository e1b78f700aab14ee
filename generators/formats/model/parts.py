"""One token that holds several values, or a value and fixed text, such as `{h:02}:{m:02}`."""

import re
from collections.abc import Sequence
from functools import cached_property
from string import digits
from typing import Any, NamedTuple

from generators.formats.errors import FormatError, Mismatch, quoted
from generators.formats.model.terms import Variable
from generators.formats.model.variables import Numeric, Token, Word


class Part(NamedTuple):
    variable: Variable
    width: int = 0
    """A number gets zeros in front until it is this long."""

    @property
    def letters(self) -> set[str]:
        """Those that it may hold, besides the minus that opens a number."""
        match self.variable:
            case Word(letters=letters):
                return set(letters)
            case Token(tokens=tokens):
                return set("".join(map(str, tokens)))
        return set(digits + ("." if self.variable.decimals else ""))

    @property
    def fixed_length(self) -> int:
        """0 if its length varies."""
        match variable := self.variable:
            case Word():
                lengths = {variable.length.bounds.least, variable.length.bounds.most}
            case Token():
                lengths = {len(str(each)) for each in variable.tokens}
            case _ if variable.decimals or variable.bounds.least < 0:
                return 0
            case _:
                ends = variable.bounds.least, variable.bounds.most
                lengths = {max(self.width, len(str(int(each)))) for each in ends}
        return int(lengths.pop()) if len(lengths) == 1 else 0

    def spell(self, items: list[Any]) -> list[str]:
        texts = self.variable.spell(items)
        return [each.zfill(self.width) for each in texts] if self.width else texts

    def parse(self, texts: Sequence[str]) -> list[Any]:
        """Zeros in front must be as the format says, since solvers cut such tokens by position."""
        variable, items = self.variable, self.variable.parse(texts)
        if isinstance(variable, Numeric) and not variable.decimals:
            for text, spelled in zip(texts, self.spell(items), strict=True):
                if text != spelled:
                    width = f":0{len(text)}" if len(text) > len(spelled) else ""
                    cause = f"expected {variable.name} as {quoted(spelled)}, found {quoted(text)}"
                    raise Mismatch(f"{cause}, which a format writes as {{{variable.name}{width}}}")
        return items


class Parts:
    def __init__(self, name: str, pieces: Sequence[str | Part]) -> None:
        self.name, self.pieces = name, pieces
        self.parts = [each for each in pieces if isinstance(each, Part)]
        self.table = self.parts[0].variable.table

    def join(self, columns: Sequence[list[Any]]) -> list[str]:
        """The tokens, from a column for each part."""
        template = "".join(
            each.replace("%", "%%") if isinstance(each, str) else "%s" for each in self.pieces
        )
        spelled = map(Part.spell, self.parts, columns)
        return [template % row for row in zip(*spelled, strict=True)]

    def split(self, tokens: Sequence[str]) -> list[list[Any]]:
        """The opposite of `join`. Raises `Mismatch`."""
        rows = []
        for token in tokens:
            if not (found := self.pattern.fullmatch(token)):
                raise Mismatch(f"expected a token like {self.name}, found {quoted(token)}")
            rows.append(found.groups())
        return [part.parse([row[at] for row in rows]) for at, part in enumerate(self.parts)]

    def require_one_reading(self) -> None:
        """Raises `FormatError` if a token could be split in two ways. It needs the bounds."""
        for at, piece in enumerate(self.pieces):
            rest = (each for each in self.pieces[at:] if isinstance(each, Part))
            varying = [each for each in rest if not each.fixed_length]
            if len(varying) > 1 and piece is varying[0] and self._runs_on(at):
                name = varying[0].variable.name
                cause = f"nothing shows where {name} ends; follow it with a sign that it cannot "
                cause += f"hold, or give it one length, as in {{{name}:02}} or len({name}) == 1"
                raise FormatError(varying[0].variable.place, cause)

    def _runs_on(self, at: int) -> bool:
        """Whether what follows this part may begin with one of its letters."""
        part, following = self.pieces[at], self.pieces[at + 1 : at + 2]
        if isinstance(part, str) or not following:
            return False
        if isinstance(after := following[0], str):
            return after[0] in part.letters
        signed = isinstance(after.variable, Numeric) and after.variable.bounds.least < 0
        return not part.letters.isdisjoint(after.letters) or (signed and "-" in part.letters)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        def pattern(at: int, piece: str | Part) -> str:
            if isinstance(piece, str):
                return re.escape(piece)
            if isinstance(piece.variable, Token):
                return f"({'|'.join(re.escape(str(each)) for each in piece.variable.tokens)})"
            letters = f"[{re.escape(''.join(sorted(piece.letters)))}]"
            if piece.fixed_length and (self._runs_on(at) or any(map(self._runs_on, range(at)))):
                return f"({letters}{{{piece.fixed_length}}})"
            return f"(-?{letters}+)" if isinstance(piece.variable, Numeric) else f"({letters}+)"

        return re.compile("".join(pattern(*each) for each in enumerate(self.pieces)))
