"""The rule `balanced`."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.random import Generator

from generators.chance import pick
from generators.formats.errors import FormatError
from generators.formats.model.arithmetic import Column, Op
from generators.formats.model.code import Check, Code
from generators.formats.model.format import Format, Rule, Violation
from generators.formats.model.terms import AtMost, Expr, Number, Operation, Ref
from generators.formats.model.values import Values
from generators.formats.model.variables import Numeric, Word
from generators.formats.rules.conditions import Comparison
from generators.formats.rules.fitting import spelled
from generators.formats.rules.named import NamedRule
from generators.shapes import SHAPES, Fills, Shape, brackets
from generators.shapes.slots import Slots

_PAIRS = {"(": ")", "[": "]", "{": "}", "<": ">"}


class Balanced(NamedRule):
    """Each bracket is closed by one of its own kind. Other letters may stand anywhere."""

    spelling = "balanced"
    takes_text = True
    own_shapes = Fills.BRACKETS
    repairs_last = True

    def __init__(self, expr: Expr) -> None:
        Rule.__init__(self, expr)
        word = self.last
        if not (isinstance(word, Word) and expr.parts == (Ref(word),)):
            raise FormatError(expr.place, "balanced needs a word; declare one as in `s in [()]`")
        self._word = word
        self._closers = {a: b for a, b in _PAIRS.items() if {a, b} <= set(word.letters)}
        self._openers = {b: a for a, b in self._closers.items()}
        self._others = [x for x in word.letters if x not in self._closers | self._openers]
        if not self._closers:
            raise FormatError(expr.place, f"the letters of {word.name} hold no pair of brackets")

    def implied(self, rules: Sequence[Rule]) -> Iterator[Rule]:
        """With nothing but brackets, the length is even, and so is the n of `len(s) == n`."""
        if self._others:
            return
        length = Ref(self._word.length)
        stated = (rule for rule in rules if isinstance(rule, Comparison) and rule.sign is Op.EQUAL)
        sides = [side for rule in stated if length in rule.expr.parts for side in rule.expr.parts]
        for side in dict.fromkeys([length, *sides]):
            if side == length or (isinstance(side, Ref) and isinstance(side.variable, Numeric)):
                remainder = Operation(Op.REMAINDER, (side, Number(2)))
                yield _Even(Operation(Op.EQUAL, (remainder, Number(0)), place=self.expr.place))

    def check(self, parsed: Format, values: Values) -> Violation:
        faults = list(map(self._fault, values[self._word]))
        bad = np.array(list(map(bool, faults)), bool) & values.present(self.expr, self.table)
        return Violation(self.table, bad, faults[bad.argmax()] if bad.any() else "")

    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        yield code.passes("is_balanced", Ref(self._word), repr(self._closers))

    def draw(self, values: Values, slots: Slots, shape: Shape | None) -> Column | None:
        if shape and shape.fills is Fills.WORD:
            return None
        rng, lengths = slots.rng, values[self._word.length]
        if not shape or shape.fills is not self.own_shapes:
            shape = pick(rng, (brackets.random_brackets, pick(rng, SHAPES[Fills.BRACKETS])))
        letters = Slots(rng, 0, 1, np.repeat(np.arange(len(lengths)), lengths))
        pairs = np.array([[ord(b), ord(a)] for a, b in self._closers.items()])
        pairs = rng.permutation(pairs)[: pick(rng, (1, 2, 4, 4))]
        codes = pairs[rng.integers(len(pairs), size=len(letters)), shape(letters).astype(int)]
        if self._others:
            others = rng.choice([*map(ord, self._others)], len(letters))
            codes = np.where(letters.coin(pick(rng, (0, 0.1, 0.5))), others, codes)
        return spelled(codes, lengths)

    def redrawn(self, turn: int) -> tuple[()]:
        return ()

    def repair(self, parsed: Format, values: Values, rng: Generator | None) -> None:
        values[self._word] = np.array(list(map(self._balanced, values[self._word])), object)

    def _fault(self, word: str) -> str:
        expected: list[str] = []
        for at, letter in enumerate(word, 1):
            if letter in self._closers:
                expected.append(self._closers[letter])
            elif letter in self._openers and not (expected and expected.pop() == letter):
                return f"has a '{letter}' at position {at} that closes nothing"
        return f"leaves a '{self._openers[expected[-1]]}' open" if expected else ""

    def _balanced(self, word: str) -> str:
        """A bracket that closes nothing is turned round, and the end closes what is still open."""
        letters: list[str] = []
        expected: list[str] = []
        for left, letter in zip(range(len(word), 0, -1), word, strict=True):
            opener = self._openers.get(letter, letter)
            if len(expected) == left or (expected and opener != letter):
                letters.append(expected.pop())
            elif opener in self._closers and len(expected) < left - 1:
                expected.append(self._closers[opener])
                letters.append(opener)
            else:
                letters.append(
                    self._others[0] if opener in self._closers and self._others else letter
                )
        return "".join(letters)


class _Even(Comparison):
    def bounds(self, rules: Sequence[Rule]) -> Iterator[AtMost]:
        """Unless it may be 0 it is at least 2, and a share of a total must leave room for that."""
        own = Ref(self.last)
        stated = (each for r in rules if type(r) is Comparison for each in r.bounds(rules))
        lows = [low for low, high in stated if high == own]
        if Number(1) in lows or not lows:
            yield Number(2), own

    def repair(self, parsed: Format, values: Values, rng: Generator | None) -> None:
        column = values[self.last]
        lower = column - column % 2
        values[self.last] = np.where(
            lower < values.bounds(self.last)[0], column + column % 2, lower
        )
