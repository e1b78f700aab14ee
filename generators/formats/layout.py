"""Parses the lines above `where` into blocks, tables and variables."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches

from generators.formats.errors import FormatError, FormatPlace
from generators.formats.expressions import MAX_DEPTH, Parser
from generators.formats.model import (
    Block,
    Branches,
    Either,
    Expr,
    Format,
    InputLine,
    Kind,
    Repeat,
    RowTable,
    ValueList,
    Variable,
    apply,
    number,
)
from generators.formats.names import first_not_whole, resolve

_RESERVED = ("repeat", "either", "or", "where", "and", "not", "in")


@dataclass(frozen=True)
class _Around:
    table: RowTable
    branches: Branches = ()
    block: tuple[int, ...] = ()


class LayoutParser:
    """`declared` has the conditions that give a name another kind than a whole number."""

    def __init__(self, lines: Iterable[FormatPlace], declared: dict[str, Expr]) -> None:
        self._lines = list(lines)[::-1]
        self._declared = declared
        self._format = Format((), [RowTable(0)], [], [])

    def parse(self) -> Format:
        around = _Around(self._format.tables[0])
        self._format.layout = self._block(self._lines[-1].column, around)
        if self._lines:
            raise FormatError(self._lines[-1], "this is indented less than the first line")
        return self._format

    def _block(self, indent: int, around: _Around) -> Block:
        nodes: list[InputLine | Repeat | Either] = []
        while self._lines and self._lines[-1].column >= indent:
            parser = Parser(place := self._lines.pop())
            if place.column > indent:
                raise parser.error("this is indented unlike the lines before it")
            if parser.accept("repeat"):
                inside = replace(around, block=(*around.block, place.line))
                table = self._counted(parser, inside)
                body = self._body(parser, place, _Around(table, (), inside.block))
                nodes.append(Repeat(table, body))
            elif parser.accept("either"):
                nodes.append(self._either(parser, place, around))
            elif parser.word == "or":
                raise parser.error("'or' must follow the lines of an 'either'")
            elif place.text.endswith(":"):
                raise parser.error(
                    "a block opens with 'repeat m:', 'repeat i = 1..m:' or 'either:'"
                )
            else:
                nodes.append(self._line(parser, around))
        return tuple(nodes)

    def _body(self, parser: Parser, opening: FormatPlace, around: _Around) -> Block:
        parser.expect(":")
        parser.expect_end()
        if not self._lines or self._lines[-1].column <= opening.column:
            raise FormatError(opening, "indented lines must follow this one")
        if len(around.block) + len(around.branches) > MAX_DEPTH // 3:
            raise FormatError(opening, f"this is nested more than {MAX_DEPTH // 3} deep")
        return self._block(self._lines[-1].column, around)

    def _either(self, parser: Parser, place: FormatPlace, around: _Around) -> Either:
        choice = self._add(f"the choice on line {place.line}", place, around, Kind.BRANCH)
        blocks: list[Block] = []
        while True:
            inside = replace(around, branches=(*around.branches, (choice, len(blocks))))
            blocks.append(self._body(parser, place, inside))
            _require_apart(blocks)
            following = self._lines and self._lines[-1].column == place.column
            if not (following and (parser := Parser(self._lines[-1])).accept("or")):
                break
            self._lines.pop()
        if len(blocks) < 2:
            raise FormatError(place, "an 'either' needs at least one 'or' after its lines")
        choice.lows, choice.highs = [number(0)], [number(len(blocks) - 1)]
        return Either(choice, tuple(blocks))

    def _line(self, parser: Parser, around: _Around) -> InputLine:
        items: list[str | Variable | ValueList] = []
        start = parser.place
        while parser.kind != "end":
            place = parser.place
            if parser.word in ("<=", "<", ">=", ">", "==", "!=", "in"):
                raise parser.error("a condition belongs below a line that says 'where'")
            if parser.kind in ("number", "text") or parser.word == "-":
                items.append(str(parser.literal()))
                continue
            if parser.kind != "name" or parser.word in _RESERVED:
                raise parser.unexpected('a name, a list such as a[n], or a token such as "add"')
            name = parser.advance()
            if not parser.accept("["):
                items.append(self._value(name, place, around))
                continue
            table = self._counted(parser, around)
            parser.expect("]")
            variable = self._value(name, place, _Around(table, (), around.block))
            variable.in_list = True
            items.append(ValueList(variable))
        return InputLine(tuple(items), start)

    def _counted(self, parser: Parser, around: _Around) -> RowTable:
        """Reads `m` or `i = 1..m`."""
        count, index = parser.arithmetic(), None
        if count.op == "name" and parser.accept("=="):
            index, first = count, self._known(parser.arithmetic(), around)
            parser.expect("..")
            last = self._known(parser.arithmetic(), around)
            offset = number(first.value - 1) if first.op == "number" else apply("-", first, 1)
            count = last if offset == number(0) else apply("-", last, offset)
        else:
            count = self._known(count, around)
        tables, key = self._format.tables, (around.table, count, around.branches)
        table = next((t for t in tables if (t.parent, t.count, t.branches) == key), None)
        if table is None:
            tables.append(table := RowTable(len(tables), *key))
            self._format.steps.append(table)
        if index:
            variable = self._add(
                index.value, index.place, _Around(table, (), around.block), Kind.INDEX
            )
            variable.lows, variable.highs = [first], [last]
        return table

    def _known(self, count: Expr, around: _Around) -> Expr:
        def look_up(name: Expr) -> Variable:
            named = [each for each in self._format.variables if each.name == name.value]
            for variable in reversed(named):
                if variable.table in around.table.path:
                    return variable
            if named:
                raise FormatError(
                    name.place, f"{name.value} has many values here, and a count needs one"
                )
            raise unknown(name, self._format.variables, " before this point")

        found = resolve(count, look_up)
        if part := first_not_whole(found):
            raise FormatError(part.place, "a count must be a whole number")
        return found

    def _value(self, name: str, place: FormatPlace, around: _Around) -> Variable:
        for other in self._format.variables:
            if (other.name, other.table, other.block) == (name, around.table, around.block):
                if not all(_exclusive(around.branches, each) for each in other.stands_in or [()]):
                    raise FormatError(place, f"{name} already stands on line {other.place.line}")
                other.stands_in.append(around.branches)
                return other
        declared = self._declared.get(name, Expr(""))
        if declared.op == "letters":
            length = self._add(f"len({name})", place, around, Kind.LENGTH)
            length.lows = [number(0)]
            variable = self._add(name, place, around, Kind.WORD)
            variable.letters, variable.length = declared.value, length
            length.stands_in = variable.stands_in
        elif declared.op == "in":
            variable = self._add(name, place, around, Kind.TOKEN)
            variable.tokens = declared.value
            variable.lows, variable.highs = [number(0)], [number(len(declared.value) - 1)]
        else:
            variable = self._add(name, place, around, Kind.NUMBER)
            variable.decimals = declared.value or 0
        return variable

    def _add(self, name: str, place: FormatPlace, around: _Around, kind: Kind) -> Variable:
        variables, stands_in = self._format.variables, [around.branches] * bool(around.branches)
        variable = Variable(
            len(variables), name, around.table, place, kind, stands_in, around.block
        )
        variables.append(variable)
        self._format.steps.append(variable)
        return variable


def unknown(name: Expr, variables: Iterable[Variable], where: str = "") -> FormatError:
    known = {each.name for each in variables if each.name.isidentifier()}
    close = get_close_matches(name.value, known, 1, 0.5)
    advice = f"; did you mean '{close[0]}'?" if close else ""
    return FormatError(name.place, f"the layout has no '{name.value}'{where}{advice}")


def _require_apart(branches: list[Block]) -> None:
    """An input that took the last branch must not be read as having taken an earlier one."""

    def look(line: InputLine) -> list[object]:
        return [
            (each.letters, each.tokens, each.decimals) if isinstance(each, Variable) else each
            for each in line.items
        ]

    *earlier, last = (block[0] for block in branches)
    for first in earlier:
        if (
            isinstance(first, InputLine)
            and isinstance(last, InputLine)
            and look(first) == look(last)
        ):
            cause = f"nothing tells this branch from the one on line {first.place.line}; "
            raise FormatError(last.place, cause + "begin each with its own token, as in `1 x`")


def _exclusive(first: Branches, second: Branches) -> bool:
    return any(dict(second).get(choice, branch) != branch for choice, branch in first)
