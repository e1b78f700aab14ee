"""Reducers whose passes work on a parsed view of an input."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from pipeline.problems.input import Input
from pipeline.problems.parts import Candidate

View = TypeVar("View")
Proposal = TypeVar("Proposal")


@dataclass(frozen=True)
class ViewReducer(Generic[View, Proposal]):
    read: Callable[[Input], View | None]
    """Gives None for an input that has no such view, which then gets no candidates."""
    simplify: Callable[[View], Iterable[Proposal]]
    write: Callable[[Proposal], Input]

    def propose(self, input: Input) -> Iterator[Candidate]:
        if (view := self.read(input)) is not None:
            yield from (partial(self.write, each) for each in self.simplify(view))
