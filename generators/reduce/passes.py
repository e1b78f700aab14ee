"""Turns the passes over draws and over text into reductions of any problem's instances."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

from generators.reduce import draws, text

Instance = TypeVar("Instance")
View = TypeVar("View")

Candidate = Callable[[], Instance]
"""Makes a proposed instance, which may cost a run of a program, or raises if it is not valid."""
Reduction = Callable[[Instance], Iterator[Candidate[Instance]]]


def over_draws(
    draws_of: Callable[[Instance], draws.Draws], steer: Callable[[Instance, draws.Draws], Instance]
) -> list[Reduction[Instance]]:
    """`steer` runs an instance's generator again with other draws."""
    return _over(draws.PASSES, draws_of, steer)


def over_text(
    text_of: Callable[[Instance], bytes], read: Callable[[Instance, bytes], Instance]
) -> list[Reduction[Instance]]:
    """`text_of` is empty for an instance that must not be edited. `read` validates an edit."""
    return _over(
        text.PASSES,
        lambda old: text.split(text_of(old)),
        lambda old, new: read(old, text.join(new)),
    )


def _over(
    passes: Iterable[Callable[[View], Iterator[View]]],
    view_of: Callable[[Instance], View],
    make: Callable[[Instance, View], Instance],
) -> list[Reduction[Instance]]:
    """For passes that work on another view of an instance. An empty view gets no candidates."""

    def reduce(
        propose: Callable[[View], Iterator[View]], instance: Instance
    ) -> Iterator[Candidate[Instance]]:
        if view := view_of(instance):
            yield from (partial(make, instance, proposal) for proposal in propose(view))

    return [partial(reduce, each) for each in passes]


def ready_made(propose: Callable[[Instance], Iterator[Instance]]) -> Reduction[Instance]:
    """For a pass that yields valid instances itself."""
    return lambda instance: (partial(lambda made: made, each) for each in propose(instance))
