"""Turns a guessed layout into a draft: gives its values names and kinds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from string import ascii_lowercase, ascii_uppercase, digits

from generators.formats.drafting.draft import Draft, letters_text
from generators.formats.drafting.layouts import (
    Count,
    EitherGuess,
    Guess,
    Key,
    LineGuess,
    RepeatGuess,
    Tokens,
    UntilGuess,
)

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,1099}")
_DECIMAL = re.compile(r"-?[0-9]{1,100}(?:\.([0-9]{1,20}))?")
_DIGITS = re.compile(r"[0-9]{1,18}")
_OUTLINE = re.compile(r"\(?0(?:[-:/,]0){1,3}\)?")
"""A time, a date, a fraction or a point, with a 0 for each of its numbers."""
_FEW_TOKENS = 6


class _Namer:
    def __init__(self, block: Sequence[Guess], tokens: Tokens) -> None:
        self.draft = Draft([])
        self._tokens = tokens
        self._names: dict[Key, str] = {}
        self._counts = {key for each in _counts_in(block) for key in each.keys}
        match block:
            case [_, RepeatGuess(body=[_, _, *_])] if (0, 1) not in tokens:
                self._names[0, 0] = "t"

    def write(self, block: Sequence[Guess], indent: str = "") -> None:
        for node in block:
            if isinstance(node, RepeatGuess):
                self.draft.layout.append(f"{indent}repeat {self._count(node.count)}:")
                self.write(node.body, indent + "    ")
            elif isinstance(node, UntilGuess):
                self.draft.unbounded.append(turns := self._name((), "t"))
                sentinel = " ".join(map(_fixed, node.sentinel)) or "end"
                self.draft.layout.append(f"{indent}repeat {turns} until {sentinel}:")
                self.write(node.body, indent + "    ")
            elif isinstance(node, EitherGuess):
                for line in node.lines:
                    opening = "either:" if line is node.lines[0] else "or:"
                    self.draft.layout.append(indent + opening)
                    self.write([line], indent + "    ")
            else:
                self.draft.layout.append(indent + " ".join(self._items(node)))

    def _items(self, line: LineGuess) -> Iterator[str]:
        if line.token:
            yield _fixed(line.token)
        for at in range(line.values):
            usual = "nmk" if len(line.place) == 1 and at < 3 else "xyzuvw"
            yield self._declare((*line.place, at), usual)
        if line.items:
            yield f"{self._declare((*line.place, line.values), 'abcd')}[{self._count(line.items)}]"

    def _count(self, times: Count) -> str:
        return times.formula.format(*(self._names[key] for key in times.keys))

    def _declare(self, key: Key, usual: str) -> str:
        seen = self._tokens.get(key, [])
        words = [token for token, _ in seen]
        if outline := outline_of(words):
            columns = enumerate(zip(*map(_DIGITS.findall, words), strict=True))
            parts = (self._part((*key, at), column) for at, column in columns)
            return outline.replace("0", "{}").format(*parts)
        longest = max(map(len, words), default=0)
        sized = bool(seen) and any(
            all(known.get(other) == len(word) for word, known in seen) for other in self._names
        )
        numbers = all(_DECIMAL.fullmatch(w) and not re.match(r"-?0[0-9]", w) for w in words)
        # Digits are a word if there are always just as many as a number before them says.
        if sized and longest > 2 and all(map(str.isdigit, words)) and key not in self._counts:
            numbers = False
        name = self._name(key, "nmkq" if key in self._counts else usual if numbers else "srp")
        if numbers:
            self.draft.unbounded.append(name)
            if decimals := max((len(w.partition(".")[2]) for w in words), default=0):
                self.draft.kinds.append(f"decimals({name}) <= {decimals}")
        elif not sized and longest > 1 and len(set(words)) <= min(_FEW_TOKENS, len(words) // 3):
            self.draft.kinds.append(f"{name} in {{{', '.join(map(_quoted, sorted(set(words))))}}}")
        else:
            self.draft.kinds.append(f"{name} in [{letters_text(alphabet_of(''.join(words)))}]")
            self.draft.unbounded.append(f"len({name})")
        return name

    def _part(self, key: Key, numbers: Sequence[str]) -> str:
        self.draft.unbounded.append(name := self._name(key, "xyzuvw"))
        padded = [each for each in numbers if not _INTEGER.fullmatch(each)]
        return f"{{{name}:0{len(padded[0])}}}" if padded else f"{{{name}}}"

    def _name(self, key: Key, usual: str) -> str:
        choices = chain(usual, "efghjlcd", (f"{usual[0]}{number}" for number in count(2)))
        free = next(each for each in choices if each not in self._names.values())
        return self._names.setdefault(key, free)


def outline_of(words: Iterable[str]) -> str:
    """Such as 0/0, if they are all made of numbers in that way."""
    outlines = {_DIGITS.sub("0", each) for each in words}
    return outline if len(outlines) == 1 and _OUTLINE.fullmatch(outline := outlines.pop()) else ""


def draft_of(block: Sequence[Guess], tokens: Tokens) -> Draft:
    namer = _Namer(block, tokens)
    namer.write(block)
    return namer.draft


def _counts_in(block: Sequence[Guess]) -> Iterator[Count]:
    for node in block:
        if isinstance(node, RepeatGuess):
            yield node.count
            yield from _counts_in(node.body)
        elif isinstance(node, UntilGuess):
            yield from _counts_in(node.body)
        elif isinstance(node, LineGuess) and node.items:
            yield node.items


def alphabet_of(text: str) -> str:
    """Five letters of a kind stand for all of that kind."""
    seen = set(text)
    kinds = (
        each for each in (ascii_lowercase, ascii_uppercase, digits) if len(seen & set(each)) > 4
    )
    return "".join(seen.union(*kinds))


def _fixed(token: str) -> str:
    return token if _INTEGER.fullmatch(token) else _quoted(token)


def _quoted(token: str) -> str:
    return f"'{token}'" if '"' in token else f'"{token}"'
