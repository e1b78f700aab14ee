"""Records and steers a generator's draws from `random`, in the generator's own process.

Every draw is first made for real, so bad arguments fail as usual and an empty tape changes nothing.
The tape then replaces the result with another that the same call could have given. Each place in
the script reads its own values from the tape, so shortening one loop leaves the others as they
were. Past the end of its values a place gets real draws, so a loop that rejects repeats still ends.

This file imports nothing of hardcase's. A tape has a line for each draw, in hexadecimal: the place,
the lowest and the highest possible value, and the value.
"""

import atexit
import os
import random
import sys
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any

STEERED, RECORDED = "hardcase-steered.txt", "hardcase-recorded.txt"

FLOATS = 1 << 53
"""A float is recorded as a whole number below this."""
_FRAMES = 4
_SPARE_DRAWS = 5000
_DRAWS = ("random", "getrandbits", "randrange", "randint", "choice", "choices", "sample", "shuffle")


class Tape:
    """Each method in `_DRAWS` stands in for that of `Random`, and gets the real one as `real`."""

    def __init__(self, steered: list[str], give_up: Callable[[int], object]) -> None:
        self._give_up = give_up
        self.lines: list[str] = []
        self._busy = False
        self._most = 4 * len(steered) + _SPARE_DRAWS if steered else float("inf")
        self._waiting: dict[int, list[int]] = {}
        for line in reversed(steered):
            place, _, _, value = line.split()
            self._waiting.setdefault(int(place, 16), []).append(int(value, 16))
        self._place = 0

    def replace(self, name: str) -> Callable[..., Any]:
        """A method for `Random` that records one whole operation, and not the draws inside it."""
        real, steer = getattr(random.Random, name), getattr(self, name)

        def method(rng: random.Random, /, *args: Any, **keywords: Any) -> Any:
            if self._busy:
                return real(rng, *args, **keywords)
            if len(self.lines) > self._most:
                self._give_up(1)  # The tape asks the impossible, as two different ones of one.
            self._busy, self._place = True, _place_of(sys._getframe(1))
            try:
                return steer(real.__get__(rng), *args, **keywords)
            finally:
                self._busy = False

        return method

    def attach(self, rng: random.Random) -> random.Random:
        """Records and steers this one generator of numbers, and no other in the process."""
        vars(rng).update({name: self.replace(name).__get__(rng) for name in _DRAWS})
        return rng

    def random(self, real: Callable[[], float]) -> float:
        return self._draw(int(real() * FLOATS), range(FLOATS)) / FLOATS

    def getrandbits(self, real: Callable[[int], int], k: int) -> int:
        return self._draw(real(k), range(1 << k))

    def randrange(
        self, real: Callable[..., int], start: int, stop: int | None = None, step: int = 1
    ) -> int:
        drawn = real(start, stop, step)
        start, stop = (0, int(start)) if stop is None else (int(start), int(stop))
        if step == 1:
            return self._draw(drawn, range(start, stop))
        options = range(-((start - stop) // step))
        return start + step * self._draw((drawn - start) // step, options)

    def randint(self, real: Callable[[int, int], int], a: int, b: int) -> int:
        """It does not go through `randrange` in Python 3.14."""
        return self._draw(real(a, b), range(int(a), int(b) + 1))

    def choice(self, real: Callable[..., int], seq: Sequence[Any]) -> Any:
        options = _options(seq)
        return seq[self._draw(real(options), options) - options.start]

    def choices(
        self,
        real: Callable[..., list[int]],
        population: Sequence[Any],
        weights: Any = None,
        *,
        cum_weights: Sequence[float] | None = None,
        k: int = 1,
    ) -> list[Any]:
        options = _options(population)
        weights = None if weights is None else list(weights)
        picks = []
        for drawn in real(options, weights, cum_weights=cum_weights, k=k):
            at = _fold(self._next(drawn), options) - options.start
            while not _has_weight(at, weights, cum_weights):
                at = (at + 1) % len(options)
            self._note(options[at], options)
            picks.append(population[at])
        return picks

    def sample(
        self, real: Callable[..., Any], population: Any, k: int, *, counts: Any = None
    ) -> Any:
        if counts is not None or not isinstance(population, Sequence):
            return real(population, k, counts=counts)  # With counts, it calls `sample` unrecorded.
        options = _options(population)
        return [population[at - options.start] for at in self._distinct(real(options, k), options)]

    def shuffle(self, real: Callable[[list[int]], None], x: Any) -> None:
        options = range(len(x))
        order, before = list(options), [x[at] for at in options]
        real(order)
        for to, at in enumerate(self._distinct(order, options)):
            x[to] = before[at]

    def _distinct(self, drawn: list[int], options: range) -> list[int]:
        """Different values, as near to the tape's as can be. A permutation keeps their order."""
        values = [self._next(value) for value in drawn]
        if len(values) == len(options):
            ranked = sorted(range(len(values)), key=values.__getitem__)
            for option, at in zip(options, ranked):  # noqa: B905 (the user's Python may be old)
                values[at] = option
        else:
            after: dict[int, int] = {}
            for at, value in enumerate(values):
                first = free = _fold(value, options)
                while free in after:
                    free = after[free]
                values[at] = free
                after[first] = after[free] = _fold(free + 1, options)
        for value in values:
            self._note(value, options)
        return values

    def _draw(self, drawn: int, options: range) -> int:
        value = _fold(self._next(drawn), options)
        self._note(value, options)
        return value

    def _next(self, drawn: int) -> int:
        waiting = self._waiting.get(self._place)
        return waiting.pop() if waiting else drawn

    def _note(self, value: int, options: range) -> None:
        self.lines.append(f"{self._place:x} {options.start:x} {options.stop - 1:x} {value:x}\n")


def _place_of(start: FrameType) -> int:
    """Names the call in the script by its last few frames, alike in every run."""
    frame: FrameType | None = start
    while frame and frame.f_globals is vars(random):
        frame = frame.f_back
    # Offsets tell calls on one line apart, but further out they change as Python specialises code.
    marks = [frame.f_lasti] if frame else []
    while frame and len(marks) <= _FRAMES:
        marks.append(frame.f_lineno)
        frame = frame.f_back
    return hash(tuple(marks)) | 1


def _options(population: Sequence[Any]) -> range:
    """What to draw from in place of a population: its positions, unless it is a plain range."""
    if isinstance(population, range) and population.step == 1:
        return population
    return range(len(population))


def _fold(value: int, options: range) -> int:
    return options.start + (value - options.start) % (options.stop - options.start)


def _has_weight(at: int, weights: list[float] | None, totals: Sequence[float] | None) -> bool:
    if totals is not None:
        return totals[at] > (totals[at - 1] if at else 0)
    return weights is None or weights[at] > 0


def install() -> None:
    """Steers by the tape in the working folder, and leaves the new tape there at exit."""
    with open(STEERED) as file:
        tape = Tape(file.readlines(), os._exit)
    os.remove(STEERED)
    for name in _DRAWS:
        setattr(random.Random, name, tape.replace(name))
        setattr(random, name, getattr(vars(random)["_inst"], name))
    path = os.path.abspath(RECORDED)

    @atexit.register
    def save() -> None:
        with open(path, "w") as file:
            file.writelines(tape.lines)
