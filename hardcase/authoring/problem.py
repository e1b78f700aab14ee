"""The object on which a module registers its functions."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar

Direction = Literal["max", "min"]
Function = Callable[..., Any]
F = TypeVar("F", bound=Function)


class SizedFunction(NamedTuple):
    """A family or a strategy."""

    function: Function
    sizes: range
    worst: bool = False


class Functions:
    """All that a module has told its problem. Internal."""

    def __init__(self, limits: dict[str, float], score: Direction | None = None) -> None:
        self.limits = limits
        self.score = score
        self.single: dict[str, Function] = {}
        self.families: dict[str, SizedFunction] = {}
        self.strategies: list[SizedFunction] = []
        self.mutations: list[Function] = []
        self.reductions: list[Function] = []


class Problem:
    """A problem, made of the functions that its decorators are put on. Only `check` is required.

    The first three limits are the solver's. `call_limit_s` is the wall time after which a call of
    one of these functions counts as a hang. `score` says which way an `Accept`'s score is better.
    Every decorator returns its function unchanged.
    """

    def __init__(
        self,
        *,
        time_limit_s: float = 2.0,
        memory_limit_mib: float = 256,
        output_limit_mib: float = 64,
        call_limit_s: float = 30.0,
        score: Direction | None = None,
    ) -> None:
        limits = {
            "time_limit_s": time_limit_s,
            "memory_limit_mib": memory_limit_mib,
            "output_limit_mib": output_limit_mib,
            "call_limit_s": call_limit_s,
        }
        for name, limit in limits.items():
            if not isinstance(limit, int | float) or not 0 < limit < math.inf:
                raise ValueError(f"{name} must be a positive number, not {limit!r}")
        if score not in (None, "max", "min"):
            raise ValueError(f'score must be "max" or "min", not {score!r}')
        self._functions = Functions(limits, score)

    def check(self, function: F) -> F:
        """`f(instance, output)` or `f(instance, output, answer)`, where both are `Tokens`.

        Raises `Reject`, or accepts by returning None or an `Accept`.
        """
        return self._set("check", function)

    def parse(self, function: F) -> F:
        """`f(tokens)` returns the instance or raises `Reject`. Without it, an instance is text."""
        return self._set("parse", function)

    def render(self, function: F) -> F:
        """`f(instance)` returns the input's text. Without it, instances are made as text."""
        return self._set("render", function)

    def size(self, function: F) -> F:
        """`f(instance)` returns its n. Without it, the size is the number of tokens."""
        return self._set("size", function)

    def answer(self, function: F) -> F:
        """`f(instance)` returns the text of a right answer."""
        return self._set("answer", function)

    def objective(self, function: F) -> F:
        """`f(instance, output)` returns how near an accepted answer came to failing."""
        return self._set("objective", function)

    def mutation(self, function: F) -> F:
        """`f(instance, rng)` returns a similar instance of the same size. There may be several."""
        self._functions.mutations.append(_function(function))
        return function

    def reduction(self, function: F) -> F:
        """`f(instance)` yields simpler instances. There may be several, and they run in order."""
        self._functions.reductions.append(_function(function))
        return function

    def family(self, sizes: range, *, worst: bool = False) -> Callable[[F], F]:
        """`f(n, rng)` returns an instance of size n. `worst` marks the family as the hardest."""
        _require_sizes(sizes, "family")

        def register(function: F) -> F:
            name = _function(function).__name__
            if name in self._functions.families:
                raise ValueError(f"there are two families called {name}")
            self._functions.families[name] = SizedFunction(function, sizes, worst)
            return function

        return register

    def strategy(self, sizes: range) -> Callable[[F], F]:
        """`f(n)` returns a Hypothesis strategy for instances of size n. There may be several."""
        _require_sizes(sizes, "strategy")

        def register(function: F) -> F:
            self._functions.strategies.append(SizedFunction(_function(function), sizes))
            return function

        return register

    def _set(self, role: str, function: F) -> F:
        if role in self._functions.single:
            raise ValueError(f"the problem already has a function marked with .{role}")
        self._functions.single[role] = _function(function)
        return function


def functions_of(problem: Problem) -> Functions:
    return problem._functions


def _function(function: F) -> F:
    if not callable(function):
        raise TypeError(f"expected a function, not {function!r}")
    return function


def _require_sizes(sizes: object, role: str) -> None:
    if not (isinstance(sizes, range) and sizes and sizes.step == 1 and sizes.start >= 0):
        raise ValueError(
            f"a {role} needs a range of sizes with no gaps: @problem.{role}(sizes=range(1, 11))"
        )
