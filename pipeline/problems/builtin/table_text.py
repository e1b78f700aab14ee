"""An input as text: reads what people and spreadsheets save, and writes what solvers expect."""

import re
from collections.abc import Iterator
from decimal import Decimal

import numpy as np

from generators.space import Table
from pipeline.files.text import clean
from pipeline.model.errors import InvalidInput
from pipeline.problems.builtin.rules import Rules, counted
from pipeline.problems.builtin.scanner import quoted

MAX_INPUT_MIB = 64

_LINE = re.compile(rb"\S[^\n]*")
_PLAIN = re.compile(rb"([0-9]{1,4})\n([0-9][0-9 \n]*+)")
_SEPARATOR_NOTE = re.compile(rb'\A"?sep=."?(?=\n)')
# Also as spreadsheets and `numpy.savetxt` write one, but not "1.000", which may be a thousand.
_NUMBER = re.compile(rb"[+-]?[0-9]++(?:[.,]00?|(?:[.,][0-9]{1,30})?[eE][+-]?[0-9]{1,2})?")
_MAX_DIGITS = 18
_ODD_SPACES = tuple(space.encode() for space in "\u00a0\u200b\u202f\u3000\ufeff\x1a")


def render_table(n: int, table: Table) -> bytes:
    rows, columns = table.shape
    if table.size < 10_000:
        layout: bytes = b"%d\n" + (b"%d " * (columns - 1) + b"%d\n") * rows
        return layout % (n, *table.ravel().tolist())
    # Each value is looked up as its thousands and its rest, in four bytes each, padded with NULs.
    thousands, rest = np.divmod(table.astype(np.int32), 1000)
    heads = np.array([b"", *(b"%d" % i for i in range(1, thousands.max() + 1))], "S4")
    tails = np.array([form % i for form in (b"%d ", b"%03d ") for i in range(1000)], "S4")
    text = np.empty((rows, columns, 2), "S4")
    text[..., 0], text[..., 1] = heads[thousands], tails[rest + 1000 * (thousands > 0)]
    text[:, -1, 1] = [tail.replace(b" ", b"\n") for tail in text[:, -1, 1]]
    return b"%d\n" % n + text.tobytes().translate(None, b"\0")


def parse_table(data: bytes, rules: Rules) -> Table:
    """The valid table in a file, or `InvalidInput`. Nothing is allocated on the word of n."""
    if len(data) > MAX_INPUT_MIB << 20:
        raise InvalidInput(f"larger than the limit of {MAX_INPUT_MIB} MiB for an input")
    table = _read_plain(data, rules)
    return _read_by_line(data, rules) if table is None else table


def _read_plain(data: bytes, rules: Rules) -> Table | None:
    """A short cut for a valid input that is written exactly as `render_table` writes it."""
    plain = _PLAIN.fullmatch(data)
    if not plain or (n := int(plain[1])) not in rules.space.sizes:
        return None
    height, width = rules.shape(n)
    if data.count(b" ") != height * (width - 1) or data.count(b"\n") != height + 1:
        return None
    numbers = np.fromstring(plain[2], np.int64, sep=" ")
    if len(numbers) != height * width:
        return None
    table = numbers.reshape(height, width)
    return table if not rules.why_invalid(table) and render_table(n, table) == data else None


def _read_by_line(data: bytes, rules: Rules) -> Table:
    lines = _lines(data)
    line, text = next(lines, (1, b""))
    n = _size(text, line, rules.space.sizes)
    height, width = rules.shape(n)
    needed = f"n = {n} needs {counted(height, 'row')} of {counted(width, 'number')}"
    table = np.empty((height, width), np.int64)
    row_lines: list[int] = []
    for line, text in lines:
        if len(row_lines) == height:
            raise InvalidInput(f"the input goes on after its last row; {needed}", line)
        words = text.split(maxsplit=width + 1)
        row = _numbers(words[: width + 1], line)
        if len(row) != width:
            found = ("more than " if len(words) > len(row) else "") + counted(len(row), "number")
            raise InvalidInput(f"this row has {found}, but {needed}", line)
        table[len(row_lines)] = row
        row_lines.append(line)
    if len(row_lines) < height:
        found = counted(len(row_lines), "row")
        raise InvalidInput(f"the input ends after {found}, but {needed}", line)
    if why_invalid := rules.why_invalid(table):
        raise InvalidInput(why_invalid.cause, row_lines[why_invalid.row])
    return table


def _lines(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each line that holds something, with its number, and with spaces for all separators."""
    text = _SEPARATOR_NOTE.sub(b"", clean(data))
    for space in _ODD_SPACES:
        text = text.replace(space, b" ")
    # Where semicolons separate, a comma is a decimal mark.
    text = text.translate(bytes.maketrans(b'";' if b";" in text else b'",', b"  "))
    line, seen = 1, 0
    for match in _LINE.finditer(text):
        line += text.count(b"\n", seen, match.start())
        seen = match.end()
        yield line, match[0]


def _size(text: bytes, line: int, sizes: range) -> int:
    words = text.split(maxsplit=1)
    if not words:
        raise InvalidInput("the input is empty; it must start with n", line)
    if len(words) > 1 or not _NUMBER.fullmatch(words[0]):
        found = quoted(b" ".join(text[:200].split()))
        raise InvalidInput(f"expected n alone on the first line, but found '{found}'", line)
    (n,) = _numbers(words, line)
    if n not in sizes:
        raise InvalidInput(f"n is {n}, but must be between {sizes[0]} and {sizes[-1]}", line)
    return n


def _numbers(words: list[bytes], line: int) -> list[int]:
    if b"".join(words).isdigit() and max(map(len, words)) <= _MAX_DIGITS:
        return list(map(int, words))
    return [_number(word, line) for word in words]


def _number(word: bytes, line: int) -> int:
    if _NUMBER.fullmatch(word):
        value = Decimal(word.replace(b",", b".").decode())
        if value.copy_abs() >= 10**_MAX_DIGITS:
            raise InvalidInput(f"{quoted(word)} has too many digits", line)
        if value == int(value):
            return int(value)
    raise InvalidInput(f"'{quoted(word)}' is not a whole number in plain digits", line)
