"""Makes more examples from a few, since two samples fit many layouts and meet many rules."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from generators.formats.drafting.probing import Validate
from generators.mutate.edits import Editor
from generators.numbers import integer_of
from generators.rows import Rows, changed, join, split

_TRIES, _QUESTIONS = 1500, 400
_WANTED = 70
_SMALL_BYTES = 1500
_FEW_TOKENS = 6
_DECIMALS = (20, 18, 16, 15, 12, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1)
_LONG, _ENDLESS = 500, 2_000_000
"""The lengths of the numbers to try, in tens of digits."""


def more_examples(examples: Sequence[bytes], validate: Validate) -> list[bytes]:
    """Edited copies that the validator accepts, the same ones every time."""
    bases = [split(each) for each in examples if len(each) <= _SMALL_BYTES and each.strip()]
    random, tried, found = Random(0), set(examples), []
    editor = Editor(bases, random)
    for turn in range(_TRIES if bases else 0):
        # Other counts tell the most, and are the hardest to come by.
        edit = editor.resize if turn % 3 else editor.vary
        rows = edit(random.choice(bases))
        if (data := join(rows)) not in tried and any(rows) and len(data) <= _SMALL_BYTES:
            tried.add(data)
            if validate(data) is None:
                found.append(data)
                bases.append(rows)
        if len(found) == _WANTED or len(tried) > _QUESTIONS + len(examples):
            break
    for rows in bases[:1]:
        found += [*_with_long_numbers(rows, validate), *_with_decimals(rows, validate)]
    return found


def _with_long_numbers(rows: Rows, validate: Validate) -> Iterator[bytes]:
    """A number that may have thousands of digits, but not millions, is really a word."""
    spots = [(line, column) for line, row in enumerate(rows) for column in range(len(row))]
    for line, column in spots if len(spots) <= _FEW_TOKENS else ():
        longer = (
            join(changed(rows, {(line, column): b"1234567890" * tens}))
            for tens in (_LONG, _ENDLESS)
        )
        taken = rows[line][column].isdigit() and validate(long := next(longer)) is None
        if taken and validate(next(longer)):
            yield long


def _with_decimals(rows: Rows, validate: Validate) -> Iterator[bytes]:
    """A number with the most decimals that it may have, if the validator counts them."""
    for line, row in enumerate(rows[:_FEW_TOKENS]):
        for column, token in enumerate(row[:_FEW_TOKENS]):
            whole, _, part = token.partition(b".")
            longer = (
                join(changed(rows, {(line, column): whole + b"." + part.ljust(n, b"0")}))
                for n in (len(part) + 1, 2 * _DECIMALS[0], *_DECIMALS)
            )
            if integer_of(whole) is None or validate(next(longer)):
                continue
            if validate(next(longer)):
                yield from islice((each for each in longer if validate(each) is None), 1)
