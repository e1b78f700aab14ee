"""The choices behind an input, by name, so that a search can change one and keep the others."""

from collections.abc import Mapping
from random import Random

FREE = "free"
"""If this is among the changed choices, no part need be as the family has it."""


class Choices:
    """Each follows from the seed and its name, whatever the size, unless `changed` names it."""

    def __init__(self, seed: int, changed: Mapping[str, int]) -> None:
        self._seed, self.changed = seed, changed
        self.asked: set[str] = set()
        """The names on which the input may depend."""

    def random(self, *names: str) -> Random:
        """For the first of the names that is changed, or else the last."""
        name = next((each for each in names if each in self.changed), names[-1])
        self.asked.update(names[: names.index(name) + 1])
        return Random(f"{self._seed}/{name}/{self.changed.get(name, '')}")
