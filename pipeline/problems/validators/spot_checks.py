"""Spares the validators most of a hunt's drawn inputs, for as long as they have refused none."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from pipeline.model.errors import JudgeError
from pipeline.problems.input import SMALL_BYTES, Input, Provenance

_FIRST_SMALL, _FIRST_LARGE = 100, 4
"""So many are validated before any is spared. Large ones count by each fourfold of the length."""
_EVERY = 8


class Undecided(JudgeError):
    """A validator that is slow only to accept has not refused an input in a moment."""


class SpotChecks:
    """One worker's. A spared input must be validated before it fails anybody."""

    def __init__(self) -> None:
        self._drawn = Counter[int]()
        self.are_on = self._have_failed = False

    @contextmanager
    def allowed(self) -> Iterator[None]:
        """For inputs that are only run, and that nobody is given."""
        self.are_on = True
        try:
            yield
        finally:
            self.are_on = False

    def spare(self, input: Input) -> bool:
        if not self.are_on or self._have_failed or input.provenance is not Provenance.DRAFTED:
            return False
        is_small = len(input.data) <= SMALL_BYTES
        self._drawn[band := 0 if is_small else len(input.data).bit_length() // 2] += 1
        first = _FIRST_SMALL if is_small else _FIRST_LARGE
        return self._drawn[band] > first and self._drawn[band] % _EVERY != 0

    def hear_of_refusal(self, input: Input) -> None:
        self._have_failed |= input.provenance is Provenance.DRAFTED
