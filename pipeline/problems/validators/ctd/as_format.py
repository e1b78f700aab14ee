"""Reads a layout and its bounds out of a Checktestdata script."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import accumulate, chain, count

from generators.formats.drafting.draft import Draft, number_text
from generators.formats.errors import FormatError
from generators.formats.syntax.parsing import parse_format
from pipeline.problems.validators.ctd.positions import Loop, Positions
from pipeline.problems.validators.ctd.sentinels import UntilLoop, until_loop
from pipeline.problems.validators.ctd.syntax import (
    CtdCommand,
    CtdVariable,
    Operation,
    Term,
    parse_ctd,
)

_DECIMALS = 6
"""For a `FLOAT`, which may have any number."""
_WORD = re.compile(r"\^?\(?\[([^\]^][^\]]*)\](?:\{(\d+)(?:(,)(\d*))?\}|([+*]))?\)?\$?")
_TOKENS = re.compile(r"\^?\(?([\w]+(?:\|[\w]+)*)\)?\$?")
_PLAIN_SIGNS = re.compile(r'"[-+*/:,.()]+"')
_SIGNS = {"&&": "and", "||": "or", "/": "//"}
_ITEMS = ("INT", "FLOAT", "FLOATP", "REGEX", "STRING")
_RESERVED = ("repeat", "either", "or", "where", "and", "not", "in")


class _Untranslatable(Exception):
    pass


def draft_of_ctd(script: bytes) -> Draft | None:
    """None if a format cannot have its layout. Conditions that it cannot have are left out."""
    translator = _CtdTranslator()
    try:
        translator.block(parse_ctd(script), "")
    except _Untranslatable:
        return None
    translator.end_line("")
    draft = translator.draft
    for condition in translator.indexed:
        with suppress(FormatError):  # As for one on all pairs of a long list.
            parse_format(f"{draft.loose_text()}{condition}\n")
            draft.conditions[condition] = False
    return draft


class _CtdTranslator:
    def __init__(self) -> None:
        self.draft = Draft([])
        self._line: list[str] = []
        self._picks: list[str] = []
        """The pool lines that are to follow the line."""
        self._names: dict[str, str] = {}
        """What each of the script's variables stands for at this point."""
        self._taken = set(_RESERVED)
        self._spaced = True
        self._positions = Positions()
        self.indexed: list[str] = []
        """The conditions on positions."""

    def block(self, commands: Sequence[CtdCommand], indent: str) -> None:
        waiting = list(commands)
        while waiting:
            if (command := waiting.pop(0)).name == "NEWLINE":
                self.end_line(indent)
            elif command.name == "SPACE":
                self._spaced = True
            elif command.name == "REP":
                self._loop(command, indent)
            elif command.name == "WHILE" and (loop := until_loop(command, waiting)):
                self._until(loop, indent)
                del waiting[: loop.read_after]
            elif command.name in _ITEMS:
                self._item(command, "")
            elif command.name == "ASSERT":
                self._assert(command.args[0])
            elif skipped := self._positions.turns_skipped_by(command):
                for each in command.body:
                    self._assert(each.args[0], skipped)
            elif _spares_an_empty_list(command):
                self._assert(command.body[0].args[0])
            elif command.name == "SET":
                self._set(command)
            elif any(
                each.name not in ("ASSERT", "SET", "UNSET", "IF", "EOF") for each in _all(command)
            ):
                raise _Untranslatable

    def end_line(self, indent: str) -> None:
        if self._line:
            self.draft.layout.append(indent + " ".join(self._line))
        self.draft.layout += (indent + each for each in self._picks)
        self._line, self._picks, self._spaced = [], [], True

    def _until(self, loop: UntilLoop, indent: str) -> None:
        if self._line:
            raise _Untranslatable
        self.draft.unbounded.append(turns := self._fresh(None, "t"))
        self.draft.layout.append(f"{indent}repeat {turns} until {loop.sentinel}:")
        around = self._positions.loops
        self._positions.loops = [*around, Loop("", turns, 1, True)]
        self.block(loop.body, indent + "    ")
        self.end_line(indent + "    ")
        self._positions.loops = around

    def _require_listed(self, value: Term, array: Term) -> None:
        """`INARRAY` becomes a pool, which is filled on the line after the array's."""
        name, listed, layout = self._term(value), self._term(array), self.draft.layout
        stands_on = re.compile(rf"( *)(?!repeat |put |pick |empty ).*(?<![\w\[\"]){listed}\b")
        for at, line in enumerate(layout):
            if found := stands_on.match(line):
                if (put := f"{found[1]}put {listed} in all_{listed}") not in layout:
                    layout.insert(at + 1, put)
                    # An array that is read and used within one turn is that turn's own.
                    opening = max(n for n, each in enumerate(layout) if not each.startswith(" "))
                    depth = len(found[1]) // 4 + (f"{listed}[" in line)
                    if opening < at and depth > 1 and self._positions.loops:
                        layout.insert(opening + 1, f"    empty all_{listed}")
                self._picks.append(f"pick {_bare(name)} from all_{listed}")
                return

    def _assert(self, test: Term, skipped: int = 0) -> None:
        """`skipped` is the number of turns of the innermost loop in which it is not made."""
        indexed = bool(skipped) or self._positions.needs_indices(test)
        with suppress(_Untranslatable):
            if isinstance(test, Operation) and test.name == "INARRAY" and not skipped:
                self._require_listed(*test.operands)
                return
            text = _bare(self._term(test, indexed))
            if not indexed:
                self.draft.conditions[text] = False
            elif self._positions.can_index(test):
                self.indexed.append(text + self._positions.ranges(test, skipped))

    def _set(self, command: CtdCommand) -> None:
        """Only a constant can be put in place of its name: the rest may change in a loop."""
        for variable, value in zip(command.args[::2], command.args[1::2], strict=True):
            assert isinstance(variable, CtdVariable)
            known = self._names.pop(variable.name, None)
            with suppress(_Untranslatable):
                text = self._term(value)
                constant = text != "0" and not re.search("[a-df-z]", text)  # 0 starts a counter.
                if constant and known is None and not variable.indices:
                    self._names[variable.name] = text

    def _loop(self, loop: CtdCommand, indent: str) -> None:
        count = times = _bare(self._term(loop.args[0]))
        inside = [
            each for command in (*loop.body, loop.separator) if command for each in _all(command)
        ]
        if loop.target and any(
            _mentions(term, loop.target.name)
            for each in inside
            if each.name in ("INT", "REP")
            for term in each.args
        ):
            times = f"{self._fresh(loop.target)} = 0..{times} - 1"
        elif loop.target:
            self._names.pop(loop.target.name, None)
        readers = [each for each in inside if each.name in _ITEMS]
        counter = loop.target.name if loop.target else ""
        around = self._positions.loops
        self._positions.loops = [*around, Loop(counter, count, int(times == count), bool(readers))]
        checks = [each for each in loop.body if _only_asserts(each)]
        if any(each.name == "NEWLINE" for each in inside):
            if self._line:
                raise _Untranslatable
            self.draft.layout.append(f"{indent}repeat {times}:")
            self.block(loop.body, indent + "    ")
            self.end_line(indent + "    ")
        elif (
            len(readers) == 1
            and readers[0] in loop.body
            and any(each.name == "SPACE" for each in inside)
        ):
            self._spaced = True
            self._item(readers[0], f"[{times}]")
            self.block(checks, indent)
        elif len(readers) == 1 and readers[0].name == "REGEX" and "=" not in times:
            self._item(readers[0], "", times)
        elif readers:
            raise _Untranslatable
        else:
            with suppress(_Untranslatable):
                self.block(checks, indent)
        self._positions.loops = around

    def _item(self, command: CtdCommand, count: str, length: str = "") -> None:
        first = command.args[0]
        computed = command.name in ("REGEX", "STRING") and not isinstance(first, bytes)
        if computed or not (self._spaced or self._line):
            raise _Untranslatable
        if isinstance(first, bytes):
            text = first.decode("latin-1")
            literal = command.name != "REGEX"
            self._add(f'"{text}"' if literal else self._word(text, command, length) + count)
            return
        try:
            low, high = (_bare(self._term(each)) for each in command.args[:2])
        except _Untranslatable:
            low = high = ""
        name = self._fresh(command.target)
        self._add(name + count)
        self._positions.record(command.target)
        if low:
            self.draft.conditions[f"{low} <= {name} <= {high}"] = False
        else:
            self.draft.unbounded.append(name)
        decimals = command.args[3] if command.name == "FLOATP" else _DECIMALS
        if decimals and command.name != "INT":
            most = min(decimals, 12) if isinstance(decimals, int) else _DECIMALS
            self.draft.kinds.append(f"decimals({name}) <= {most}")

    def _add(self, item: str) -> None:
        """With no space before it, it is a part of the last token."""
        if self._spaced:
            self._line.append(item)
        elif item.endswith("]") or self._line[-1].endswith("]"):
            raise _Untranslatable
        else:
            self._line[-1] = _as_part(self._line[-1]) + _as_part(item)
        self._spaced = False

    def _word(self, pattern: str, command: CtdCommand, length: str) -> str:
        name = self._fresh(command.target, "srp")
        self._positions.record(command.target, is_word=True)
        if word := _WORD.fullmatch(pattern):
            letters, least, comma, most, many = word.groups()
            self.draft.kinds.append(f"{name} in [{letters}]")
            if many or (comma and not most):
                self.draft.unbounded.append(f"len({name})")
            elif comma:
                self.draft.conditions[f"{least} <= len({name}) <= {most}"] = False
            else:
                self.draft.conditions[f"len({name}) == {length or least or 1}"] = False
        elif (tokens := _TOKENS.fullmatch(pattern)) and not length:
            spelled = ", ".join(f'"{each}"' for each in tokens[1].split("|"))
            self.draft.kinds.append(f"{name} in {{{spelled}}}")
        else:
            raise _Untranslatable
        return name

    def _fresh(self, target: CtdVariable | None, usual: str = "xyzuvw") -> str:
        choices = chain(
            [target.name] if target else usual,
            (f"{target.name if target else usual[0]}{n}" for n in count(2)),
        )
        name = next(each for each in choices if each not in self._taken)
        self._taken.add(name)
        if target:
            self._names[target.name] = name
        return name

    def _term(self, term: Term, indexed: bool = False) -> str:
        if isinstance(term, int):
            return number_text(term)
        if isinstance(term, Decimal):
            return f"{term:f}"
        if isinstance(term, bytes):
            return f'"{term.decode("latin-1")}"'
        if isinstance(term, CtdVariable) and indexed and self._positions.is_counter(term):
            return term.name
        if isinstance(term, CtdVariable) and indexed and term.indices:
            if not (indices := self._positions.indices(term)) or term.name not in self._names:
                raise _Untranslatable
            written = (f"[{_bare(self._term(each, indexed))}]" for each in indices)
            return self._names[term.name] + "".join(written)
        if isinstance(term, CtdVariable):
            # A bound cannot be a value of the list's last turn, as x[i - 1].
            if term.name not in self._names or any(
                isinstance(each, Operation | int) for each in term.indices
            ):
                raise _Untranslatable
            return self._names[term.name]
        args = [self._term(each, indexed) for each in term.operands]
        if term.name in ("UNIQUE", "STRLEN"):
            return f"{'distinct' if term.name == 'UNIQUE' else 'len'}({', '.join(args)})"
        if term.name in ("neg", "!"):
            return f"-{args[0]}" if term.name == "neg" else f"(not {args[0]})"
        if term.name.isalpha():
            raise _Untranslatable
        if term.name == "^":
            return "^".join(args)
        return f"({args[0]} {_SIGNS.get(term.name, term.name)} {args[1]})"


def _as_part(item: str) -> str:
    if item.isidentifier():
        return f"{{{item}}}"
    return item[1:-1] if _PLAIN_SIGNS.fullmatch(item) else item


def _all(command: CtdCommand) -> Iterator[CtdCommand]:
    yield command
    for each in filter(None, (*command.body, *command.otherwise, command.separator)):
        yield from _all(each)


def _only_asserts(command: CtdCommand) -> bool:
    return all(each.name in ("ASSERT", "IF", "REP") for each in _all(command))


def _mentions(term: Term, name: str) -> bool:
    if isinstance(term, Operation):
        return any(_mentions(each, name) for each in term.operands)
    return isinstance(term, CtdVariable) and term.name == name


def _bare(text: str) -> str:
    """Without the brackets around all of it."""
    depths = accumulate((each == "(") - (each == ")") for each in text[:-1])
    return text[1:-1] if text.startswith("(") and all(depths) else text


def _spares_an_empty_list(command: CtdCommand) -> bool:
    """As `IF(k > 0) ASSERT(UNIQUE(x)) END`, since a script has no array until an item is read."""
    match command.name, command.args, command.body, command.otherwise:
        case "IF", [Operation(">" | "!=", (CtdVariable(), 0))], [inner], None | []:
            test = inner.args[0] if inner.name == "ASSERT" else None
            return isinstance(test, Operation) and test.name == "UNIQUE"
    return False
