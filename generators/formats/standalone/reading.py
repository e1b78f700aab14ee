"""The part of a written validator that reads an input, in the one way in which it is written."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from textwrap import indent

from generators.formats.codec.columns import first_items
from generators.formats.model.code import Code
from generators.formats.model.format import Format
from generators.formats.model.layout import Block, Either, InputLine, LineItem, Repeat, ValueList
from generators.formats.model.parts import Parts
from generators.formats.model.terms import RowTable, Variable
from generators.formats.model.variables import Index, Length, Token, Word


def reading(parsed: Format, code: Code) -> str:
    reader, columns = _Reader(code), []
    for each in parsed.variables:
        depth, is_word = len(each.table.path) - 1, isinstance(each, Word)
        if isinstance(each, Index | Length):
            continue
        name = code.name_of(each)
        if depth > each.in_list:
            columns.append(
                f"{name} = column({depth}, '')" if is_word else f"{name} = column({depth})"
            )
        elif each.stands_in:
            columns.append(f"{name} = ''" if is_word else f"{name} = 0")
    steps = [*reader.block(parsed.layout, parsed.tables[0]), "text.end()"]
    return "\n\n".join("\n".join(each) for each in (reader.kinds, columns, steps) if each)


def nested(openers: Sequence[str], body: str) -> str:
    for opener in reversed(openers):
        body = f"{opener}:\n{indent(body, '    ')}"
    return body


class _Reader:
    def __init__(self, code: Code) -> None:
        self._code = code
        self.kinds: dict[str, None] = {}
        """The lines that define the kinds of token."""

    def block(self, block: Block, table: RowTable) -> Iterator[str]:
        for node in block:
            if isinstance(node, InputLine):
                yield from self._line(node, table)
            elif isinstance(node, Either):
                yield from self._either(node, table)
            else:
                yield from self._repeat(node, table)

    def _repeat(self, node: Repeat, table: RowTable) -> Iterator[str]:
        code, body = self._code, list(self.block(node.body, node.table))
        counter = code.at(node.table)[-1]
        if node.until:
            turns = code.held(node.until.turns, code.at(table))
            yield f"{turns} = 0"
            rows = f"text.until({', '.join(map(repr, node.until.sentinel))})"
            body.insert(0, f"{turns} = {counter}")
        else:
            rows = f"upto({self._count(node.table)})"
        yield nested([f"for {counter} in {rows}"], "\n".join(body))

    def _either(self, node: Either, table: RowTable) -> Iterator[str]:
        """A line `-1` is the branch that says so, though it would also do for an `x`."""

        def fixed_tokens(number: int) -> int:
            return sum(isinstance(each, str) for each in first_items(node.branches[number]))

        order = sorted(range(len(node.branches)), key=fixed_tokens, reverse=True)
        choice = self._code.held(node.choice, self._code.at(table))
        for number in order:
            branch = node.branches[number]
            body = "\n".join([f"{choice} = {number}", *self.block(branch, table)])
            opener = "if" if number == order[0] else "elif"
            yield nested([f"{opener} {self._opens(first_items(branch))}"], body)
        yield nested(["else"], "raise text.unexpected('another kind of line')")

    def _opens(self, items: Sequence[LineItem]) -> str:
        known = list(takewhile(lambda each: not isinstance(each, ValueList), items))
        args = [repr(each) if isinstance(each, str) else self._kind(each) for each in known]
        if len(known) < len(items) or not items:
            return f"text.looks_like({', '.join([*args, 'more=True'])})"
        lines = (args, args[:-1]) if _may_be_empty(items[-1]) else (args,)
        return " or ".join(f"text.looks_like({', '.join(each)})" for each in lines)

    def _line(self, line: InputLine, table: RowTable) -> Iterator[str]:
        code = self._code
        yield "# " + "".join(filter(str.isprintable, line.place.text.strip()))
        for item in line.items:
            token = item.item if isinstance(item, ValueList) else item
            if isinstance(token, str):
                yield f"text.expect({token!r})"
                continue
            names = [each.variable for each in token.parts] if isinstance(token, Parts) else [token]
            indices = "".join(f"[{each}]" for each in code.at(table))
            targets = ", ".join(code.name_of(each) + indices for each in names)
            if isinstance(item, ValueList):
                value = f"text.read_list({self._count(token.table)}, {self._kind(token)})"
            else:
                value = (
                    f"text.{'read_if_any' if _may_be_empty(item) else 'read'}({self._kind(token)})"
                )
            if isinstance(token, Parts):
                targets = f"[{targets}]"
                value = value if token is item else f"split_parts({value}, {len(names)})"
            yield f"{targets} = {value}"
        yield "text.end_line()"

    def _count(self, table: RowTable) -> str:
        assert table.count
        return self._code.of(table.count, self._code.at(table)[:-1])

    def _kind(self, token: LineItem) -> str:
        """The name of a function that is made once."""
        if isinstance(token, Parts):
            kinds = [_kind_of(each.variable, each.width) for each in token.parts]
            made = f"parts({', '.join([repr(token.name), repr(token.pattern.pattern), *kinds])})"
            wanted = "_".join(each.variable.name for each in token.parts)
        else:
            assert isinstance(token, Variable)
            made, wanted = _kind_of(token), token.name
        if made.isidentifier():
            return made
        name = self._code.name(f"{wanted}_token", ("kind", made))
        self.kinds[f"{name} = {made}"] = None
        return name


def _kind_of(variable: Variable, width: int = 0) -> str:
    match variable:
        case Word(letters=letters):
            return f"word({''.join(each for each in letters if not each.isspace())!r})"
        case Token(tokens=tokens):
            return f"one_of({', '.join(map(repr, tokens))})"
    if variable.decimals:
        return f"decimal({variable.decimals})"
    return f"padded({width})" if width else "whole"


def _may_be_empty(item: LineItem) -> bool:
    return isinstance(item, Word) and not item.length.bounds.least
