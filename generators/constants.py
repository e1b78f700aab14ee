"""The numbers, words and hashes that stand in a program's code. Quick to import.

It reads any language by the look of it, in linear time. A wrong guess only wastes a few cases.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

_ATOM = r"(?:0[xX][0-9a-fA-F]{1,20}+|\d[\d_']{0,30}+(?:\.\d{0,9}+)?(?:[eE]\+?\d\d?)?)[uUlLn]{0,3}+"
_NUMBER = re.compile(
    rf"(?<![\w.])(?:({_ATOM}) ?\* ?)?({_ATOM})(?: ?(\*\*|<<) ?({_ATOM}))?"
    rf"(?:\)? ?([+-]) ?({_ATOM}))?"
)
"""As `5`, `1e9 + 7`, `2 * 10**5` or `(1LL << 61) - 1`."""
_NAMED = re.compile(r"(?:#define (\w{1,40}+) |\b(\w{1,40}+) ?:?= ?)(?:\(\w{1,9}+\))?[ (]{0,3}+")
_SEVERAL = re.compile(r"(?m)^ ?(\w{1,40}+(?:, ?\w{1,40}+){1,9}+) ?:?=(.*)")
"""As `MOD, BASE = 10007, 31`."""
_OPERAND = re.compile(r"((?<!\*)[*%])?=?[ (]{0,3}+\b(\w++)(?=( ?\*(?!\*))?)")
_WORD = re.compile(r"""(["'`])([^\s"'`\\]{2,64}+)\1""")
_LEAST = 11
"""Smaller numbers are drawn all the time."""
_MOST = 200
_WIDEST_BITS = 128


class Hash(NamedTuple):
    """A polynomial one."""

    base: int
    modulus: int


WRAPPING = 1 << 64
"""The modulus of a hash that states none. What collides under it does so in 32 bits too."""


class Constants(NamedTuple):
    numbers: tuple[int, ...] = ()
    words: tuple[str, ...] = ()
    hashes: tuple[Hash, ...] = ()
    """Each number that a statement multiplies by, with the one that it then reduces by."""


def constants_in(codes: Iterable[str]) -> Constants:
    """The texts have no comments. Where there are too many constants, the first are kept."""
    code = re.sub(r"[ \t]+", " ", "\n".join(codes))
    numbers = (each for found in _NUMBER.finditer(code) for each in _values(found))
    return Constants(
        tuple(dict.fromkeys(each for each in numbers if each >= _LEAST))[:_MOST],
        tuple(dict.fromkeys(word for _, word in _WORD.findall(code)))[:_MOST],
        tuple(dict.fromkeys(_hashes(code)))[:_MOST],
    )


def _values(found: re.Match[str] | None) -> list[int]:
    """What the expression comes to, and then what it does without its last term."""
    with suppress(ValueError):
        if found:
            factor, first, power, exponent, sign, term = found.groups()
            value = _integer(first)
            if power and (times := _integer(exponent)) <= _WIDEST_BITS:
                value = value**times if power == "**" else value << times
            value *= _integer(factor or "1")
            if value.bit_length() <= _WIDEST_BITS:
                return [value + _integer(term or "0") * (-1 if sign == "-" else 1), value]
    return []


def _integer(atom: str) -> int:
    text = atom.lower().rstrip("uln").replace("'", "").replace("_", "")
    return int(text, 16) if "x" in text else int(text) if text.isdigit() else int(float(text))


def _hashes(code: str) -> Iterator[Hash]:
    def one_by_one(several: re.Match[str]) -> str:
        return ";".join(map("{}={}".format, several[1].split(","), several[2].split(",")))

    code = _SEVERAL.sub(one_by_one, code)
    named = {
        each[1] or each[2]: values[0]
        for each in _NAMED.finditer(code)
        if (values := _values(_NUMBER.match(code, each.end())))
    }
    for statement in re.split(r"[;\n]", code):
        base, modulus = 0, WRAPPING
        for found in _OPERAND.finditer(statement):
            literal = _values(_NUMBER.match(statement, found.start(2)))
            if (value := named.get(found[2], literal[0] if literal else 0)) < _LEAST:
                continue
            if found[1] == "%":
                modulus = value
            elif found[1] or found[3]:
                base = base or value
        if base:
            yield Hash(base, modulus)
