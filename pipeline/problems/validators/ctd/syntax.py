"""Parses a Checktestdata script into commands."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from pipeline.model.errors import UserError

Value: TypeAlias = int | Decimal | bytes
Term: TypeAlias = "Value | CtdVariable | Operation"


@dataclass(frozen=True, slots=True)
class CtdVariable:
    name: str
    indices: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True)
class Operation:
    """`name` is a sign such as `+`, `<=` or `&&`, `neg` for a minus sign, or a word: `STRLEN`."""

    name: str
    operands: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True)
class CtdCommand:
    """`REPI` and `WHILEI` come as `REP` and `WHILE` with a `target`."""

    name: str
    line: int
    args: tuple[Term, ...] = ()
    """In the script's order, less the three below. In `SET`, variables and values take turns."""
    target: CtdVariable | None = None
    """It gets what was read, or counts a loop's turns."""
    notation: str = ""
    """`FIXED` or `SCIENTIFIC`, if a float must be one."""
    separator: CtdCommand | None = None
    body: tuple[CtdCommand, ...] = ()
    otherwise: tuple[CtdCommand, ...] = ()


class _Word(NamedTuple):
    kind: str
    text: str
    line: int


_KEYWORDS = (
    "SPACE NEWLINE EOF INT FLOATP FLOAT STRING REGEX ASSERT SET UNSET REPI REP WHILEI WHILE IF ELSE"
    " END ISEOF MATCH UNIQUE INARRAY STRLEN FIXED SCIENTIFIC"
).replace(" ", "|")
_WORD = re.compile(
    r"(?P<blank>\s+|#[^\n]*)"
    r"|(?P<float>[0-9]+(?:(?:\.[0-9]*)?[eE][+-]?[0-9]{1,9}|\.[0-9]*))|(?P<integer>[0-9]+)"
    r'|(?P<string>"(?:[^"\\]|\\.)*")|(?P<name>[a-z][a-z0-9_]*)'
    rf"|(?P<sign>{_KEYWORDS}|[<>=!]=|&&|\|\||[-+*/%^<>=!(),\[\]])|(?P<unknown>\w+|.)",
    re.DOTALL,
)
_ESCAPE = re.compile(r'\\([0-3][0-7]{2}|[0-7]{1,2}|[ntrbf"\\\n])')
_ESCAPES = dict(zip('ntrbf"\\', '\n\t\r\b\f"\\', strict=True)) | {"\n": ""}
_READERS = {"INT": 2, "FLOAT": 2, "FLOATP": 4, "REGEX": 1}
"""How many terms come before the variable."""
_COMPARISONS = ("<", ">", "<=", ">=", "==", "!=")
_TESTS = (*_COMPARISONS, "&&", "||", "!", "ISEOF", "MATCH", "UNIQUE", "INARRAY")
_LEVELS = (("&&", "||"), _COMPARISONS, ("+", "-"), ("*", "/", "%"))
"""The loosest first. As in DOMjudge's program, `&&` binds no tighter than `||`."""


def parse_ctd(text: bytes) -> tuple[CtdCommand, ...]:
    """Raises a `UserError` that names the line."""
    parser = _CtdParser(text.decode("latin-1"))
    try:
        commands = parser.block()
    except RecursionError:
        raise parser.expected("less nesting") from None
    if parser.next.kind != "end":
        raise parser.expected("a command")
    return commands


def _words(text: str) -> Iterator[_Word]:
    line = 1
    for found in _WORD.finditer(text):
        if found.lastgroup != "blank":
            yield _Word(found.lastgroup or "", found[0], line)
        line += found[0].count("\n")
    yield _Word("end", "", line - 1 if text.endswith("\n") else line)


def _is_test(term: Term) -> bool:
    return isinstance(term, Operation) and term.name in _TESTS


class _CtdParser:
    def __init__(self, text: str) -> None:
        self._words = _words(text)
        self.next = next(self._words)

    def expected(self, what: str) -> UserError:
        found = f"'{self.next.text[:20]}'" if self.next.text else "the end of the script"
        return UserError(f"line {self.next.line}: expected {what}, found {found}")

    def block(self) -> tuple[CtdCommand, ...]:
        commands = []
        while self.next.text not in ("", "END", "ELSE"):
            commands.append(self._command())
        return tuple(commands)

    def _take(self, *texts: str) -> str:
        """The next word, if it is one of these or none is named."""
        text = self.next.text
        if texts and text not in texts:
            return ""
        self.next = next(self._words, self.next)
        return text

    def _need(self, *texts: str) -> str:
        if not (text := self._take(*texts)):
            raise self.expected(" or ".join(f"'{each}'" for each in texts))
        return text

    def _list(self, item: Callable[[], Term]) -> tuple[Term, ...]:
        items = [item()]
        while self._take(","):
            items.append(item())
        return tuple(items)

    def _command(self) -> CtdCommand:
        line = self.next.line
        if name := self._take("SPACE", "NEWLINE", "EOF"):
            return CtdCommand(name, line)
        if name := self._take(*_READERS):
            return self._reader(name, line)
        if name := self._take("REP", "REPI", "WHILE", "WHILEI", "IF"):
            return self._compound(name, line)
        if not (name := self._take("STRING", "ASSERT", "SET", "UNSET")):
            raise self.expected("a command")
        self._need("(")
        args: tuple[Term, ...] = ()
        if name == "SET":
            while not args or self._take(","):
                variable = self._variable()
                self._need("=")
                args += (variable, self._value())
        elif name == "UNSET":
            args = self._list(self._name)
        else:
            args = (self._test() if name == "ASSERT" else self._value(),)
        self._need(")")
        return CtdCommand(name, line, args)

    def _reader(self, name: str, line: int) -> CtdCommand:
        args = []
        for index in range(_READERS[name]):
            self._need("," if index else "(")
            args.append(self._value())
        target = self._variable() if self._take(",") else None
        noted = name.startswith("FLOAT") and self._take(",")
        notation = self._need("FIXED", "SCIENTIFIC") if noted else ""
        self._need(")")
        return CtdCommand(name, line, tuple(args), target, notation)

    def _compound(self, name: str, line: int) -> CtdCommand:
        self._need("(")
        counter = None
        if name.endswith("I"):
            name, counter = name[:-1], self._variable()
            self._need(",")
        head = self._value() if name == "REP" else self._test()
        separator = self._command() if name != "IF" and self._take(",") else None
        self._need(")")
        body = self.block()
        otherwise = self.block() if name == "IF" and self._take("ELSE") else ()
        self._need("END")
        return CtdCommand(name, line, (head,), counter, "", separator, body, otherwise)

    def _test(self, level: int = 0) -> Term:
        if not _is_test(term := self._term(level)):
            raise self.expected("a comparison")
        return term

    def _value(self) -> Term:
        if _is_test(term := self._term(2)):
            raise UserError(f"line {self.next.line}: expected a value, found a test")
        return term

    def _term(self, level: int) -> Term:
        if level == len(_LEVELS):
            return self._factor()
        if level == 1 and self._take("!"):
            return Operation("!", (self._test(1),))
        term = self._term(level + 1)
        while sign := self._take(*_LEVELS[level]):
            operands = term, self._term(level + 1)
            if any(_is_test(operand) != (level == 0) for operand in operands):
                kind = "a value" if level else "a test"
                raise UserError(f"line {self.next.line}: '{sign}' needs {kind} on each side")
            term = Operation(sign, operands)
        return term

    def _factor(self) -> Term:
        if self._take("-"):
            term = self._factor()
            return -term if isinstance(term, int) else Operation("neg", (term,))
        term = self._atom()
        while self._take("^"):
            term = Operation("^", (term, self._factor() if self.next.text == "-" else self._atom()))
        return term

    def _atom(self) -> Term:
        match self.next.kind:
            case "integer":
                return int(Decimal(self._take()))  # `int` alone refuses thousands of digits.
            case "float":
                return Decimal(self._take())
            case "string":
                return _ESCAPE.sub(_unescaped, self._take()[1:-1]).encode("latin-1")
            case "name":
                return self._variable()
        if self._take("ISEOF"):
            return Operation("ISEOF")
        name = self._take("MATCH", "STRLEN", "UNIQUE", "INARRAY")
        if not self._take("("):
            raise self.expected("'('" if name else "a value")
        if name == "UNIQUE":
            term: Term = Operation(name, self._list(self._name))
        elif name == "INARRAY":
            value = self._value()
            self._need(",")
            term = Operation(name, (value, self._name()))
        else:
            term = Operation(name, (self._value(),)) if name else self._term(0)
        self._need(")")
        return term

    def _name(self) -> CtdVariable:
        if self.next.kind != "name":
            raise self.expected("a variable")
        return CtdVariable(self._take())

    def _variable(self) -> CtdVariable:
        variable = self._name()
        if self._take("["):
            variable = CtdVariable(variable.name, self._list(self._value))
            self._need("]")
        return variable


def _unescaped(escape: re.Match[str]) -> str:
    return _ESCAPES[escape[1]] if escape[1] in _ESCAPES else chr(int(escape[1], 8))
