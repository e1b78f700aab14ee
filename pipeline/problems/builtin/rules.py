"""What sets one built-in problem apart from the other two."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from generators.space import Space, Table
from pipeline.problems.viewers.windows import Place

Numbers = Any
"""Integers in a row: a list where code is interpreted, and an array where it is compiled."""

Move = list[bytes]
"""The tokens of one move."""


@dataclass(frozen=True, slots=True)
class InvalidTable:
    """Why a table is no valid input. `row` counts from 0."""

    row: int
    cause: str


@dataclass(frozen=True, slots=True)
class Fault:
    """The rule that an answer breaks: a fixed name for it, and what happened."""

    symptom: str
    message: str


@dataclass(frozen=True, slots=True)
class CommonMistake:
    """A common misreading of the statement, and how to undo it in an answer."""

    description: str
    undo: Callable[[list[Move], Table], list[Move]]


class Rules(ABC):
    """One problem's rules. A state has the shape of the table, and starts as a copy of it."""

    space: Space
    picture: Literal["tubes", "matrix", "board"]
    move_syntax: str
    """A word for each token of a move."""
    ends_in_direction = False
    bound_is_minimum = False
    mistakes: Sequence[CommonMistake]

    replay: Callable[..., tuple[int, int]]
    """`replay(state, n, moves, count, *switches)` plays `count` moves on a flat state, in place.

    It stops before an illegal move, and returns the moves played and the fault, or 0.
    It is also compiled, so it uses only what Numba knows and the constants of its own file.
    """
    switches: tuple[bool, ...] = ()

    @abstractmethod
    def shape(self, n: int) -> tuple[int, int]:
        """The rows and the columns of a table of size n."""

    def size(self, table: Table) -> int:
        return len(table)

    @abstractmethod
    def why_invalid(self, table: Table) -> InvalidTable | None:
        """The first thing that is wrong with a table of the right shape."""

    @abstractmethod
    def bounds(self, table: Table) -> tuple[int, int]:
        """The fewest moves that could do, and the most that are allowed."""

    @abstractmethod
    def illegal_move(
        self, state: Table, fault: int, move: Sequence[int], words: Sequence[str]
    ) -> Fault:
        """Explains the fault of a move. Its `words` are exact, where huge numbers are clipped."""

    @abstractmethod
    def unfinished(self, state: Table) -> str:
        """What keeps this state from being the goal; empty if it is."""

    @abstractmethod
    def describe(self, words: Sequence[str]) -> str:
        """A move in the problem's own terms."""

    @abstractmethod
    def ends(self, state: Table, move: Sequence[int]) -> tuple[Place | None, Place | None]:
        """Where a move, legal or not, comes from and goes to. Either may lie off the picture."""

    @abstractmethod
    def wrong_places(self, state: Table) -> Table:
        """A row for each place that keeps this state from being the goal, the clearest first."""

    def drawing(self, state: Table) -> Table:
        """What each place of the picture holds."""
        return state

    def goal(self, n: int) -> Table | None:
        """The picture of the goal, where there is only one."""
        return None


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
