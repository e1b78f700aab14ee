"""Small changes to the tokens and lines of an input."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from random import Random

from generators.mutate.repeats import guess_repeat
from generators.numbers import POSITIVE, integer_of, is_plain_number
from generators.rows import Rows, Spot, changed, largest

_LEAST_REACH = 100


class Editor:
    """`examples` lend their tokens and letters, and say how large a number is plausible.

    Many validators leave a bound unchecked, so numbers stay within ten times the examples' own.
    Many overlook a blank line too, so an edit makes one only if an example has one before its end.
    """

    def __init__(self, examples: Sequence[Rows], random: Random) -> None:
        self._random = random
        self._rows = [row for rows in examples for row in rows if row]
        tokens = [token for row in self._rows for token in row]
        self._reach = max(_LEAST_REACH, 10 * largest(self._rows))
        self._letters = b"".join(token for token in tokens if not is_plain_number(token))
        self._allows_blank_lines = any(
            later and not row for rows in examples for row, later in pairwise(rows)
        )

    def vary(self, rows: Rows) -> Rows:
        """A mutant that is one edit away, or a few. It may be the same as `rows`."""
        random = self._random
        edits = (self._set_token, self.resize, self._swap, self._set_alike)
        if any(rows):
            for edit in random.choices(edits, (6, 3, 1, 1), k=random.choice((1, 1, 1, 2, 2, 3))):
                rows = edit(rows)
        return rows

    def _spot(self, rows: Rows) -> Spot:
        line = self._random.choice([at for at, row in enumerate(rows) if row])
        return line, self._random.randrange(len(rows[line]))

    def _set_token(self, rows: Rows, spot: Spot | None = None) -> Rows:
        spot = spot or self._spot(rows)
        return changed(rows, {spot: self._other(rows, spot)})

    def _set_alike(self, rows: Rows) -> Rows:
        """Changes a token wherever it stands, as a name must be; or fills its line or column."""
        line, column = self._spot(rows)
        old, new, width = rows[line][column], self._other(rows, (line, column)), len(rows[line])
        every = [(at, place) for at, row in enumerate(rows) for place in range(len(row))]
        spots = self._random.choice(
            (
                [(at, place) for at, place in every if rows[at][place] == old],
                [(line, place) for place in range(width)],
                [(at, column) for at in range(line, len(rows)) if len(rows[at]) == width],
            )
        )
        return changed(rows, dict.fromkeys(spots, new))

    def _swap(self, rows: Rows) -> Rows:
        line, column = self._spot(rows)
        if self._random.random() < 0.5:
            other = self._random.randrange(len(rows[line]))
            swapped = {(line, column): rows[line][other], (line, other): rows[line][column]}
            return changed(rows, swapped)
        lines = list(rows)
        at = self._random.choice([at for at, row in enumerate(rows) if len(row) == len(rows[line])])
        lines[line], lines[at] = lines[at], lines[line]
        return lines

    def resize(self, rows: Rows) -> Rows:
        """Repeats or deletes some lines, tokens or letters, along with what may count them."""
        repeat = guess_repeat(rows, self._random)
        resized = repeat.times(self._random.choice((-1, -1, 1, 1, 1, 2, 4)))
        if largest(resized) > max(self._reach, largest(rows) + 1):
            return rows
        blanks_added = _blank_lines(resized) > _blank_lines(rows)
        if not any(resized) or (blanks_added and not self._allows_blank_lines):
            return rows
        if len(resized) > len(rows):
            # A new line mostly has to differ from the one that it copies.
            line = repeat.series.block.start + repeat.series.item_lines * repeat.part.stop
            for column in range(len(resized[line])):
                if self._random.random() < 0.5:
                    resized = self._set_token(resized, (line, column))
        return resized

    def _other(self, rows: Rows, spot: Spot) -> bytes:
        """A token of the same kind: one that stands elsewhere, or one near this."""
        random, (line, column) = self._random, spot
        token = rows[line][column]
        if random.random() < 0.35:
            lenders = random.choice((rows, rows, self._rows))
            alike = [row[column] for row in lenders if len(row) == len(rows[line])]
            anywhere = [each for row in lenders for each in row]
            tokens = random.choice((alike or anywhere, anywhere))
            numeric = is_plain_number(token)
            return random.choice([t for t in tokens if is_plain_number(t) == numeric] or [token])
        if (value := integer_of(token)) is not None:
            return b"%d" % self._near(value, rows)
        if is_plain_number(token):
            places = len(token.partition(b".")[2])
            units = self._near(int(token.replace(b".", b"")), rows, 10**places)
            return f"{Decimal(f'{units}e-{places}'):f}".encode()
        return self._respelled(token)

    def _near(self, value: int, rows: Rows, unit: int = 1) -> int:
        random = self._random
        line, column = self._spot(rows)
        other = (integer_of(rows[line][column]) or 0) * unit
        step = random.choice((1, 1, unit, 10 ** random.randrange(len(str(abs(value))))))
        new = random.choice(
            (
                *(value + step, value - step, value + step, value - step),
                *(value + other, value - other, other + 1, other - 1),
                *(value * 2, value // 2, -value, 0, unit),
                random.randint(0, 2 * abs(value) + 2),
                random.randint(0, 10 * unit),
            )
        )
        return new if abs(new) <= max(abs(value) + 1, self._reach * unit) else value // 2

    def _respelled(self, word: bytes) -> bytes:
        random = self._random
        if (digits := POSITIVE.search(word)) and not word.isdigit() and random.random() < 0.5:
            value = self._near(int(digits[0]), [[digits[0]]])
            return word[: digits.start()] + b"%d" % abs(value) + word[digits.end() :]
        letters = random.choice((word, self._letters or word))
        at, letter = random.randrange(len(word)), bytes([random.choice(letters)])
        start, stop = sorted(random.choices(range(len(word) + 1), k=2))
        return random.choice(
            (
                *[word[:at] + letter + word[at + 1 :]] * 3,
                word[:at] + letter + word[at:],
                word[:at] + word[at + 1 :] or letter,
                word[:start] + letter * (stop - start) + word[stop:],
                word[:start] + word[start:stop][::-1] + word[stop:],
                word.replace(word[at : at + 1], letter),
            )
        )


def _blank_lines(rows: Rows) -> int:
    return sum(not row for row in rows)
