"""What workers send back: a small record for each case, and evidence for failures."""

from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple

from pipeline.model.cases import Case
from pipeline.model.counts import Coverage
from pipeline.model.notices import Notice
from pipeline.model.students import Explanation
from pipeline.model.verdict import Verdict

NOT_CHECKED = "not checked: "
"""Begins the message of an unchecked case."""
AGREES = "; it agrees with "
"""Goes on with that message, before the name of a peer."""


class Doubt(StrEnum):
    """Why a verdict says less than it seems to."""

    NONE = ""
    FLAKY = "flaky"
    UNCONFIRMED = "unconfirmed"
    """Triage has not finished with it: it has not been run again alone."""
    UNCHECKED = "unchecked"
    """Of an accepted case: it kept to the limits, and there was no answer to check it by."""
    GUESSED = "guessed"
    """The failure counts, although only a guess says that its input is legal."""
    DISPUTED = "disputed"


class Standing(IntEnum):
    """How triage ends for a failure. The store holds these numbers."""

    CONFIRMED = 0
    KNOWN = 1
    """The solver's previous version fails this very input with the same symptom."""
    DISPUTED = 2
    """The input may be illegal, so the failure is shown, and does not count."""


class FailureGroup(NamedTuple):
    """The failing cases that one saved failure stands for."""

    solver: int
    symptom: str
    standing: int


class Record(NamedTuple):
    """One solver on one case, flat because a run makes millions. A row of the store."""

    solver: int
    name: str
    family: str
    size: int | None
    seed: int | None
    input_hash: str
    answer_hash: str
    repeat: int
    position: int | None
    verdict: str
    reason: str = ""
    symptom: str = ""
    """Equal for failures that look like one bug; empty for an accepted case."""
    message: str = ""
    moves: int | None = None
    bound: int | None = None
    lower_bound: int | None = None
    score: float | None = None
    cpu_s: float | None = None
    wall_s: float | None = None
    memory_mib: float | None = None
    warm: bool = False
    doubt: str = ""
    host: str = ""
    standing: int = 0
    """For a failure, a `Standing`."""
    score_is_share: bool = False
    """`score` is a share of what the test is worth."""
    triage: str = ""
    """As JSON, a `reports.model.StepFinding` for each step that had something to say."""

    @property
    def group(self) -> FailureGroup:
        return FailureGroup(self.solver, self.symptom, self.standing)

    @property
    def case(self) -> Case:
        return Case._make(self[1 : 1 + len(Case._fields)])


class OtherRun(NamedTuple):
    """What an output was held against, for want of an answer. It must never be taken for one."""

    solver: str
    output: bytes
    input: bytes | None = None
    """Where that was a rearranged copy."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """All that it takes to explain one failure and to run it again."""

    record: Record
    input: bytes = b""
    answer: bytes | None = None
    output: bytes = b""
    stderr: bytes = b""
    line: int | None = None
    move: int | None = None
    token: int | None = None
    trace: str | None = None
    """As JSON."""
    hint: str = ""
    figures: str | None = None
    """As JSON."""
    dialogue: str = ""
    other: OtherRun | None = None
    guessed: bool = False
    """The input is not certain to be legal."""
    input_hash: str = ""
    answer_hash: str = ""
    """These two stand in for the bytes of a large file that came from the store."""


@dataclass(frozen=True, slots=True)
class Shrunk:
    """What became of a failure. Without evidence, the case stays as it was found."""

    evidence: Evidence | None
    summary: str
    flaky: bool = False
    sanitizer: str = ""
    timed_out: bool = False
    """More time might have made it smaller."""


@dataclass(frozen=True, slots=True)
class Replayed:
    solver: str
    evidence: Evidence
    sanitizer: str = ""


class Answer(NamedTuple):
    """What the reference made of one case of a fixed plan, for every solver to be judged by."""

    position: int
    input_hash: str
    packed: bytes | None = None
    miss: str = ""
    """Why it could not afford the case."""
    fault: str = ""
    """How it failed, where the cost of the case is no excuse."""
    stderr: bytes = b""
    refusal: str = ""
    """Why it refuses the input."""


class Details(NamedTuple):
    """What a leaderboard shows of one record. The hashes are set if outputs are kept."""

    solver: int
    position: int
    parameters: str
    """As JSON."""
    input_hash: str = ""
    output_hash: str = ""
    picture_hash: str = ""


class CorpusEntry(NamedTuple):
    """A case that a feedback of the hunt has found to be the best of its niche so far."""

    feedback: str
    niche: str
    score: float
    wall_s: float
    case: Case
    data: bytes | None = None
    """The input of a small recipe, if a format could check it once the recipe has changed."""


@dataclass(slots=True)
class Results:
    """What is saved in one transaction."""

    records: list[Record] = field(default_factory=list)
    evidence: list[Evidence] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    """The inputs of records that have no recipe, and what `details` name, by hash."""
    notes: list[Notice] = field(default_factory=list)
    explanations: list[Explanation] = field(default_factory=list)
    details: list[Details] = field(default_factory=list)
    coverage: list[Coverage] = field(default_factory=list)


class VerdictCount(NamedTuple):
    """Some cases with one verdict. `case` and `message` are empty where no rule needs them."""

    case: str
    verdict: Verdict
    message: str
    cases: int
