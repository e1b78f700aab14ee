"""How a generator made an input, to and from the text that `recorder` reads and writes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from generators.reduce.draws import Draw, Draws

_SIZE_PLACE = 0  # The recorder's places are odd.


@dataclass(frozen=True, slots=True)
class Origin:
    """The size counts as the first draw, so that it shrinks with the items that it counts."""

    seed: int
    size: int | None
    family: str = ""
    least_size: int = 1
    draws: tuple[Draw, ...] | None = None
    """None until they are recorded."""

    def steered(self, draws: Draws) -> tuple[Origin, str]:
        """The origin at the size among these draws, and the tape of the others."""
        size = next((draw.value for draw in draws if draw.place == _SIZE_PLACE), self.size)
        tape = "".join("{:x} {:x} {:x} {:x}\n".format(*d) for d in draws if d.place != _SIZE_PLACE)
        return replace(self, size=size), tape

    def recorded(self, tape: str) -> Origin:
        numbers = iter([int(word, 16) for word in tape.split()])
        draws = [Draw(*four) for four in zip(numbers, numbers, numbers, numbers, strict=False)]
        if self.size is not None:
            draws.insert(0, Draw(_SIZE_PLACE, self.least_size, self.size, self.size))
        return replace(self, draws=tuple(draws))


def recorded_draws(
    record: Callable[[Origin], Origin], failure: type[Exception]
) -> Callable[[Origin | None], Draws]:
    """Recording is slow, so it waits until draws are asked for. One that fails gives none."""

    @lru_cache(maxsize=2)
    def recorded(origin: Origin) -> Draws:
        try:
            return record(origin).draws or ()
        except failure:
            return ()

    return lambda origin: (origin.draws or recorded(origin)) if origin else ()


def steering_limit_s(draws: Draws) -> float:
    """Steering may send a generator into an endless loop, which must not use up all the time."""
    return 1 + len(draws) / 20_000
