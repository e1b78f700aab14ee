"""Shapes: named ways to fill one part of a format. Each becomes a family where that part is.

A shape is a function marked `@shape` in the module for its kind of part. The first line of its
docstring is shown to users.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

Counts = Literal["", "sparse", "dense"]


@dataclass(frozen=True)
class Shape:
    name: str
    summary: str
    make: Callable[..., Any]
    counts: Counts = ""
    """What it wants of the other counts, such as the edges: about n, or as many as can be."""
    least_room: int = 0
    """It is no different from simpler shapes unless the values may be this far apart."""
    worst: bool = False
    """It often takes solvers the most time, memory or range."""

    def __call__(self, *args: Any) -> Any:
        return self.make(*args)


def shape(**traits: Any) -> Callable[[Callable[..., Any]], Shape]:
    def describe(make: Callable[..., Any]) -> Shape:
        return Shape(make.__name__, (make.__doc__ or "").partition("\n")[0], make, **traits)

    return describe


def shapes_in(namespace: Mapping[str, Any]) -> list[Shape]:
    """The shapes that a module defines, in order."""
    own = (each for each in namespace.values() if isinstance(each, Shape))
    return [each for each in own if each.make.__module__ == namespace["__name__"]]
