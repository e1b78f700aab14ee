"""The steps through which every suspected failure passes.

    afresh ─▶ time limit ─▶ alone ─▶ is the input certain? ─▶ ask others ─▶ known or new

A worker makes the fresh runs and tries the solver's previous version as soon as it meets a
failure, since that is cheap there and shrinking needs it too. The steps for those read the result.
"""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from pipeline.model.facts import Limits
from pipeline.model.records import Doubt, Evidence, FailureGroup, Record, Results, Standing
from pipeline.model.verdict import Verdict

NO_NUMBER = re.compile(rb"(?i)(?<!\S)-?(?:nan|inf)(?!\S)")

_ENOUGH_TIMEOUTS = 3
_REFUSALS = (Verdict.WA, Verdict.RE, Verdict.JE)


@dataclass(slots=True)
class Suspect:
    """A failing case. A step may replace its record with that of a later run."""

    record: Record
    evidence: Evidence | None = None
    guessed: bool = False
    """hardcase made its input up, and only a validator has passed it."""
    limits: Limits | None = None
    """Those that it ran under."""
    again: Results | None = None
    """All that came of running it again."""

    @property
    def counts(self) -> bool:
        return bool(self.record.symptom) and self.record.standing != Standing.DISPUTED

    def dispute(self) -> None:
        self.record = self.record._replace(standing=Standing.DISPUTED, doubt=Doubt.DISPUTED)


class Lab(Protocol):
    """What triage may ask of the run. Programs are run only while the workers are idle."""

    def is_test(self, record: Record) -> bool: ...

    def has_others(self, record: Record) -> bool:
        """Whether there are accepted submissions that should be asked about it."""

    def ask_others(self, suspect: Suspect) -> Mapping[str, Verdict]: ...

    def limit_is_a_guess(self, record: Record) -> bool: ...

    def reconsider_limit(self, suspect: Suspect) -> Limits:
        """Times the accepted submissions on it as on a test, and gives the limits after that."""

    def run_alone(self, suspect: Suspect) -> Suspect: ...

    def tests_answer_no_number(self, record: Record) -> bool: ...


class Step(ABC):
    """One is made for each run."""

    name: str

    def __init__(self, lab: Lab) -> None:
        self.lab = lab

    def waits(self, suspect: Suspect) -> bool:
        """Whether it has to run programs for this suspect."""
        return False

    @abstractmethod
    def examine(self, suspect: Suspect) -> str:
        """Gives what it found, and why. Empty if it does not apply."""


class Afresh(Step):
    name = "afresh"

    def examine(self, suspect: Suspect) -> str:
        if suspect.record.doubt == Doubt.FLAKY:
            return "it fails in some fresh processes, and passes in others"
        return "it fails with no short cut"


class TimeLimit(Step):
    """A limit that was worked out from samples alone is likely too low."""

    name = "time limit"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._upheld: set[FailureGroup] = set()

    def waits(self, suspect: Suspect) -> bool:
        record = suspect.record
        fresh = record.verdict == Verdict.TLE and record.group not in self._upheld
        return fresh and self.lab.limit_is_a_guess(record)

    def examine(self, suspect: Suspect) -> str:
        if not self.waits(suspect):
            return ""
        limits = self.lab.reconsider_limit(suspect)
        if limits == suspect.limits:
            self._upheld.add(suspect.record.group)
            return "the accepted submissions are quick enough on this input for the limit to stand"
        suspect.record = suspect.record._replace(doubt=Doubt.UNCONFIRMED)
        return f"the accepted submissions' times on this input make the limit {limits.cpu_s:g} s"


class Alone(Step):
    """A busy machine could explain a narrow timeout."""

    name = "alone"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._upheld = Counter[FailureGroup]()

    def waits(self, suspect: Suspect) -> bool:
        doubted = suspect.record.doubt == Doubt.UNCONFIRMED
        return doubted and self._upheld[suspect.record.group] < _ENOUGH_TIMEOUTS

    def examine(self, suspect: Suspect) -> str:
        if suspect.record.doubt != Doubt.UNCONFIRMED:
            return ""
        if not self.waits(suspect):
            return f"not run again, since {_ENOUGH_TIMEOUTS} such timeouts have held"
        group, again = suspect.record.group, self.lab.run_alone(suspect)
        suspect.record, suspect.evidence, suspect.again = again.record, again.evidence, again.again
        suspect.guessed |= again.guessed
        self._upheld[group] += again.record.verdict == Verdict.TLE
        return f"with nothing else running, it gets {again.record.verdict}"


class Certain(Step):
    name = "input"

    def examine(self, suspect: Suspect) -> str:
        record, answer = suspect.record, suspect.evidence and suspect.evidence.answer
        if self.lab.is_test(record):
            return "it is one of the tests"
        if suspect.guessed and record.verdict == Verdict.JE:
            suspect.dispute()
            return "it may be illegal, since the problem's own programs fail on it"
        unsure = suspect.guessed or self.lab.has_others(record)
        if (
            unsure
            and NO_NUMBER.search(answer or b"")
            and not self.lab.tests_answer_no_number(record)
        ):
            suspect.dispute()
            return "it may be illegal, since the reference's answer is no number"
        if suspect.guessed:
            return "hardcase guessed it and a validator passed it; check it against the statement"
        return "it was given, or made by the problem's own rules"


class Others(Step):
    """A validator seldom checks all that a statement promises."""

    name = "others"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._upheld: dict[FailureGroup, int] = {}
        """The size of the smallest case on which a failure has stood."""

    def waits(self, suspect: Suspect) -> bool:
        record = suspect.record
        if record.verdict in (Verdict.TLE, Verdict.MLE):  # No sign that an input is at fault.
            return False
        if record.verdict == Verdict.JE and not (suspect.evidence and suspect.evidence.input):
            return False  # With no input, a generator or hardcase is at fault.
        smallest = (
            record.group not in self._upheld or (record.size or 0) < self._upheld[record.group]
        )
        return smallest and self.lab.has_others(record)

    def examine(self, suspect: Suspect) -> str:
        if not (self.waits(suspect) and (verdicts := self.lab.ask_others(suspect))):
            return ""
        failing = sorted(name for name, verdict in verdicts.items() if verdict in _REFUSALS)
        if 2 * len(failing) >= len(verdicts):
            suspect.dispute()
            return f"the input may be illegal, since {', '.join(failing)} failed on it too"
        self._upheld[suspect.record.group] = suspect.record.size or 0
        passing = ", ".join(sorted(verdicts.keys() - failing))
        return f"{passing} passed" + (f", and {', '.join(failing)} failed too" if failing else "")


class Known(Step):
    name = "known"

    def examine(self, suspect: Suspect) -> str:
        known = suspect.record.standing == Standing.KNOWN
        return "the solver's previous version fails this input in the same way" if known else ""


STEPS: list[type[Step]] = [Afresh, TimeLimit, Alone, Certain, Others, Known]
