"""How a problem leads a solver through a case that is more than one input and one output."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from pipeline.execution.launching.conversation import Conversation, Party
from pipeline.model.dialogue import Dialogue
from pipeline.model.facts import Execution
from pipeline.model.verdict import Finding
from pipeline.problems.input import Input

if TYPE_CHECKING:
    from pipeline.execution.launching.dictation import Reading


@dataclass(frozen=True, slots=True)
class Pass:
    """One run of the solver."""

    solver: Execution
    heard: bytes
    """The start of what it was given to read."""
    finding: Callable[[], Finding]
    """What the problem makes of the run, or `JudgeError`. Must accept before another pass."""
    conversation: Conversation | None = None
    reading: Callable[[], "Reading | None"] = lambda: None
    """Runs the judge again, to see how far it read."""


class Referee(Protocol):
    name: str
    """Either "interactive" or "multi-pass"."""

    def passes(self, input: Input, solver: Party, dialogue: Dialogue) -> Iterator[Pass]:
        """Runs the solver at least once, and again for as long as the problem asks."""

    def self_test(self, input: Input, answer: bytes | None) -> list[str]:
        """Gives warnings, or raises `JudgeError` if its verdicts could not be trusted."""
