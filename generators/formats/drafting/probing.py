"""Changes valid inputs and asks the validator, to learn what else is valid."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from generators.formats.codec.writing import write_input
from generators.formats.model.arithmetic import whole_numbers
from generators.formats.model.format import Format
from generators.formats.model.terms import Ref, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Token, Word
from generators.formats.roles import MAX_ITEMS
from generators.shapes import numbers

Validate = Callable[[bytes], str | None]
"""None for a valid input, and else the validator's complaint."""

_MULTIPLES = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
_ROUND = sorted(
    {
        *range(10),
        *(k * 10**e for e in range(19) for k in _MULTIPLES),
        *(10**e for e in (20, 30, 50, 100, 200, 500, 1000)),
    }
)
_SPECIAL = [
    special
    for power in (2, 3, 4, 5, 6, 9, 12, 18)
    for special in (numbers.prime_up_to(10**power), 10**power - 1, 10**power - 4)
]
"""Just below the usual bounds, for a number that must be prime, odd, or a multiple of 3 or 4."""
_ABSURD = 10**1050
_LONGEST = 2 * 10**7
_CHALLENGED = 8
_CHALLENGED_ROWS = 100
_FIGURES = re.compile(r"(?<![\w.:])(?<!line )-?[0-9][0-9,]*(?::[0-9]+)?")
"""What a complaint quotes from the input, and its line and column. A line of source stays."""
PRINTABLE = [chr(code) for code in range(33, 127)]


class NoMoreQuestions(Exception):
    """Raised by a `Validate` that has had its time. The draft is made from what is known."""


class TooSlow(NoMoreQuestions):
    """Only this question took too long, so whoever can do without its answer may go on."""


@dataclass
class Prober:
    """`valid` starts with the examples, smallest first, and gains each input that is accepted."""

    format: Format
    validate: Validate
    valid: list[Values]
    _complaints: dict[int, str | None] = field(default_factory=dict)
    _ends: dict[tuple[Variable, int], int] = field(default_factory=dict)

    def complaint(self, values: Values, keep: bool = True) -> str | None:
        data = write_input(self.format, values)
        if (key := hash(data)) not in self._complaints:
            self._complaints[key] = self.validate(data)
            if keep and self._complaints[key] is None:
                self.valid.append(values)
        return self._complaints[key]

    def is_valid(self, values: Values) -> bool:
        """Asks without adding the input to `valid`."""
        return self.complaint(values, keep=False) is None

    def push(self, variable: Variable, bases: Sequence[Values], sign: int) -> bool:
        """Finds how far a number may go up or down. False if the validator sets it no bound."""
        places = list(_places(variable, bases))
        for values, row in places[:2]:
            changed = partial(with_value, values, variable, row)
            if self.is_valid(changed(sign * _ABSURD)):
                return False
            # A validator that reads 64 bits and checks nothing refuses only what it cannot read.
            widest, too_wide = changed(sign * (2**63 - 1)), changed(sign * (2**63 + 1))
            if self.is_valid(widest) and self.complaint(too_wide, keep=False):
                return False
        for values, row in places:
            self._pushed(values, variable, row, sign)
        for values, _ in places[:1] if variable.table.parent else ():
            # A corner of a polygon cannot go far alone, but the whole list can.
            moved = partial(_with_extreme, values, variable, sign)
            accepts = partial(self._accepts, moved, sign, -_ABSURD, _ABSURD)
            if accepts(beyond := self._ends[variable, sign] + 1):
                self._ends[variable, sign] = furthest(accepts, beyond)
        return True

    def push_together(self, variables: Sequence[Variable], values: Values, sign: int) -> None:
        """Moves each number as far as it goes and leaves it there, which makes room for others."""
        for variable in (*variables, *reversed(variables)):
            for _, row in list(_places(variable, [values]))[:1]:
                values = self._pushed(values, variable, row, sign)

    def _pushed(self, values: Values, variable: Variable, row: int, sign: int) -> Values:
        changed = partial(with_value, values, variable, row)
        accepts = partial(self._accepts, changed, sign, -_ABSURD, _ABSURD)
        start = sign * int(values[variable][row])
        known = self._ends.get((variable, sign), start)
        if known > start and accepts(known):
            start = known
        settled = (variable, sign) in self._ends and not accepts(start + 1)
        end = start if settled else furthest(accepts, start)
        if sign > 0 and end % 10 and not (settled or variable.decimals):
            end = max([end, *filter(accepts, (each for each in _SPECIAL if each > end))])
        self._ends[variable, sign] = max(end, known)
        return changed(sign * end)

    def challenge(self, variables: Sequence[Variable]) -> None:
        """Tries to break whatever rule these names seem to meet, by the smallest changes."""
        table = variables[0].table
        fit = (each for each in self.valid if each.rows(table) > bool(table.parent))
        examples = [each for each in fit if each.rows(table) <= _CHALLENGED_ROWS]
        spread = examples[:: max(1, len(examples) // _CHALLENGED)]
        for same in zip(*(_breaches(each, variables) for each in spread), strict=True):
            for changed in same:
                if self.complaint(changed) is None:
                    break

    def _accepts(
        self, changed: Callable[[int], Values], sign: int, low: int, high: int, value: int
    ) -> bool:
        return low <= sign * value <= high and self.complaint(changed(sign * value)) is None

    def push_length(self, word: Word, bases: Sequence[Values], sign: int) -> bool:
        for values, row in list(_places(word, bases))[:2]:
            changed = partial(_with_length, values, word, row, False)
            absurd = map(changed, (_LONGEST // 10 + 7, _LONGEST + 7))
            if sign > 0 and all(map(self.is_valid, absurd)):
                return False
            start = len(values[word][row])
            if not self.is_valid(changed(start + 2)):  # Perhaps no letter may follow itself.
                changed = partial(_with_length, values, word, row, True)
            furthest(partial(self._accepts, changed, sign, 1, _LONGEST), sign * start)
        return True

    def push_count(self, variable: Variable, values: Values, sign: int) -> int | None:
        """The furthest count that draws another complaint than an absurd one, if any does.

        What it counts is left as it is, so no count but the true one is accepted.
        """
        if not values.rows(variable.table):
            return None

        def complaint(count: int) -> str | None:
            said = self.complaint(with_value(values, variable, 0, sign * count), keep=False)
            return said and _FIGURES.sub("", said)

        start = sign * int(values[variable][0])
        absurd = {complaint(each) for each in ((2 * 10**9 + 7, 10**17 + 3) if sign > 0 else (5,))}
        if None in absurd or (complaint(start + 1) in absurd and complaint(start - 1) in absurd):
            return None
        return sign * furthest(
            lambda count: count <= 2 * 10**9 and complaint(count) not in absurd, start
        )

    def letters(self, word: Word, bases: Sequence[Values]) -> str:
        """The letters that are accepted in place of a word's first or last."""
        found = set()
        for values, row in list(_places(word, bases))[:2]:
            old = values[word][row]
            for letter in (each for each in PRINTABLE if each not in found and old):
                new = letter + old[1:] if row == 0 else old[:-1] + letter
                if self.is_valid(with_value(values, word, row, new)):
                    found.add(letter)
        return "".join(found)


def furthest(accepts: Callable[[int], bool], start: int) -> int:
    """The greatest value from `start` on that is accepted. Bounds are mostly round numbers."""
    steps = [each for each in (*(-x for x in reversed(_ROUND[1:])), *_ROUND) if each > start]
    # From below, since a hole beyond the bound is likelier than a refusal is far inside it.
    # Up to millions it goes a tenfold at a time, since a large count is costly to ask about.
    low, reach = 0, 1
    while reach < len(steps) and (accepts(steps[reach - 1]) or accepts(steps[reach])):
        low, reach = reach, reach + (min(reach, 10) if 0 < steps[reach] < MAX_ITEMS else reach)
    first = bisect_left(
        steps, True, low, min(reach, len(steps)), key=lambda each: not accepts(each)
    )
    good = max([start, *(each for each in steps[max(0, first - 2) : first] if accepts(each))])
    if first == len(steps) or not accepts(good + 1):
        return good
    bad = steps[first]
    if accepts(bad - 1):
        return bad - 1
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if accepts(middle) else (good, middle)
    return good


def _places(variable: Variable, bases: Sequence[Values]) -> Iterator[tuple[Values, int]]:
    """The first row and the last of a name, in each example that has it."""
    for values in bases:
        rows = values.rows_with(Ref(variable), variable.table).tolist()
        yield from ((values, row) for row in dict.fromkeys(rows[:1] + rows[-1:]))


def _breaches(values: Values, variables: Sequence[Variable]) -> Iterator[Values]:
    """The first row copied to the second or swapped with it, and so for two names side by side."""
    columns = {each: values[each].tolist() for each in variables}
    edits = []
    if values.rows(variables[0].table) > 1:
        copy = [(each, 1, column[0]) for each, column in columns.items()]
        back = [(each, 0, column[1]) for each, column in columns.items()]
        edits += [copy, copy + back]
    if len(variables) == 2 and not any(isinstance(each, Word | Token) for each in variables):
        (first, ones), (second, others) = columns.items()
        over, back = [(first, 0, others[0])], [(second, 0, ones[0])]
        turned = [(first, row, each) for row, each in enumerate(others)]
        turned += [(second, row, each) for row, each in enumerate(ones)]
        edits += [over, over + back, turned]
    for edit in edits:
        changed = values
        for variable, row, value in edit:
            changed = with_value(changed, variable, row, value)
            if isinstance(variable, Word):
                changed = with_value(changed, variable.length, row, len(value))
        yield changed


def with_value(values: Values, variable: Variable, row: int, value: Any) -> Values:
    changed, items = values.copy(), values[variable].tolist()
    items[row] = value
    changed[variable] = (
        np.array(items, object) if isinstance(variable, Word) else whole_numbers(items)
    )
    return changed


def _with_extreme(values: Values, variable: Variable, sign: int, value: int) -> Values:
    """With all of a column moved alike, until its greatest (1) or least (-1) is this."""
    changed, items = values.copy(), values[variable].tolist()
    shift = value - (max if sign > 0 else min)(items)
    changed[variable] = whole_numbers([each + shift for each in items])
    return changed


def _with_length(values: Values, word: Word, row: int, repeats_all: bool, length: int) -> Values:
    """A longer word repeats its last letter, or all of itself."""
    old = values[word][row] or word.letters[0]
    longer = old * (length // len(old) + 1) if repeats_all else old.ljust(length, old[-1])
    return with_value(with_value(values, word.length, row, length), word, row, longer[:length])
