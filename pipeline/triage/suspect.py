"""A suspected failure, and what triage may ask of the run about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from pipeline.model.facts import Limits
from pipeline.model.records import Doubt, Evidence, Record, Results, Standing
from pipeline.model.verdict import Verdict


@dataclass(slots=True)
class Suspect:
    """A failing case. A step may replace its record with that of a later run."""

    record: Record
    evidence: Evidence | None = None
    input: bytes | None = None
    """None where the store has it, or where none could be made."""
    answer: bytes | None = None
    """The reference's."""
    guessed: bool = False
    """Its input is not certain to be legal. For a `JE`, the problem's programs also fail on it."""
    unanswered: bool = False
    """The reference has neither answered its input nor refused it."""
    likely_legal: str = ""
    """Why it would have refused it by now, if that is known."""
    shrunk: bool = False
    limits: Limits | None = None
    """Those that it ran under."""
    again: Results | None = None
    """All that came of running it again."""
    findings: dict[str, str] = field(default_factory=dict)
    """By the name of each step that it has been through."""
    warned_by: set[str] = field(default_factory=set)
    """The steps whose findings the user must hear, although the failure stands."""

    @property
    def counts(self) -> bool:
        return bool(self.record.symptom) and self.record.standing != Standing.DISPUTED

    def dispute(self) -> None:
        self.record = self.record._replace(standing=Standing.DISPUTED, doubt=Doubt.DISPUTED)


class Lab(Protocol):
    """What triage may ask of the run. Programs are run only while the workers are idle."""

    def is_test(self, record: Record) -> bool: ...

    def would_be_example(self, record: Record) -> bool:
        """Whether it would be the case that is saved and shown for its symptom."""

    def has_others(self, record: Record) -> bool:
        """Whether there are accepted submissions that should be asked about it."""

    def ask_others(self, record: Record, most: int) -> Iterator[tuple[str, Verdict]]:
        """Each is run only when its turn comes."""

    def is_accepted(self, record: Record) -> bool:
        """Whether the solver is one of the problem's accepted submissions."""

    def has_witnesses(self, record: Record) -> bool:
        """Whether the problem has an accepted submission besides the solver itself."""

    def is_late_for_doubts(self, record: Record) -> bool:
        """Whether the hunt's time is up, and its solver has met inputs that may be illegal."""

    def solved_by(self, record: Record) -> str:
        """The name of an accepted submission that passes the case with time to spare, if any."""

    def limit_is_a_guess(self, record: Record) -> bool: ...

    def reconsider_limit(self, record: Record, hurries: bool) -> Limits | None:
        """Times the accepted submissions, and gives the limits after that.

        None if it `hurries`, and the hunt has no time left for that or for a run under them.
        """

    def run_alone(self, record: Record) -> Suspect | None:
        """Its case again, even if that passes. None if its input is no longer valid."""

    def could_change_marks(self, record: Record, held: Sequence[Record]) -> bool:
        """Whether it matters that this case timed out, once the solver's `held` timeouts stand."""

    def skips_a_validator(self, record: Record) -> bool: ...

    def reference_may_refuse(self, record: Record) -> bool: ...

    def has_only_a_statement(self, record: Record) -> bool:
        """Whether inputs are drawn from a reading of the statement, which no validator checks."""

    def answer_is_no_number(self, suspect: Suspect, unsure: bool) -> bool:
        """`inf` is often a right answer, so it counts only if the input is `unsure` anyway."""
