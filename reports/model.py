"""What reports are made from. The engine fills these in from the store, and from nothing else."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal

from reports.coverage import Unreached
from reports.measures import Thresholds

if TYPE_CHECKING:
    from pandas import DataFrame, Series

VERDICTS = ("JE", "CE", "TLE", "MLE", "OLE", "RE", "WA", "AC")

DISPUTED = "disputed"
"""The doubt of a failure whose input may be illegal. It is shown, and counts as no verdict."""

RESULT_COLUMNS = {
    "run": "str",
    "problem": "str",
    "solver": "str",
    "solver_hash": "str",
    "case": "str",
    "family": "str",
    "size": "Int64",
    "seed": "Int64",
    "verdict": "str",
    "reason": "str",
    "message": "str",
    "moves": "Int64",
    "bound": "Int64",
    "lower_bound": "Int64",
    "cpu_s": "float64",
    "wall_s": "float64",
    "memory_mib": "float64",
    "score": "float64",
    "repeat": "int64",  # from 0
    "fixed": "bool",  # part of a fixed plan: only these rows enter statistics
    "warm": "bool",  # forked from a warm interpreter: time and memory enter no comparison
    "doubt": "str",  # "", "flaky", "unconfirmed", "unchecked" or "disputed"
    "input_hash": "str",  # empty for a case that has a recipe
    "host": "str",
    "failure": "str",  # the id of the failure that stands for this case
}
"""The columns of `Run.results` and of results.csv, with their types. Missing text is empty."""


def is_unchecked(results: DataFrame) -> Series[bool]:
    """The rows that kept to the limits, and had no answer to be checked by."""
    return results["doubt"] == "unchecked"


def counted_verdicts(results: DataFrame) -> Series[str]:
    """What each row counts as: its verdict, or else `DISPUTED`."""
    return results["verdict"].mask(results["doubt"] == DISPUTED, DISPUTED)


class SolverOutcome(StrEnum):
    """From the most urgent to the least."""

    JUDGE_ERROR = "judge error"
    FAILED = "failed"
    DISAGREES = "disagrees"
    """It or another solver is wrong, and nothing says which."""
    KNOWN = "known failure"
    UNCHECKED = "unchecked"
    NOT_RUN = "not run"
    EXPECTED = "failed as expected"
    PASSED_OVER = "passed over"
    PASSED = "passed"


class FailureLabel(StrEnum):
    """New, or else why a failure does not count as new."""

    NEW = "new"
    KNOWN = "known"
    DISPUTED = "disputed"
    EXPECTED = "expected"
    OLD_VERSION = "old version"
    STILL_BROKEN = "still broken"
    PASSED_OVER = "passed over"


@dataclass(frozen=True, slots=True)
class TimeWindow:
    """The time limits that separate accepted from too-slow submissions, margins included."""

    slowest_accepted_s: float
    fastest_too_slow_s: float | None
    lowest_s: float
    highest_s: float | None
    """None if no submission must be too slow. Below `lowest_s` if no limit separates them."""
    stopped: bool
    """The too-slow run was stopped, so `highest_s` may be higher still."""
    derived: bool
    """The limit in force came from this window."""


@dataclass(frozen=True, slots=True)
class StoredProblem:
    name: str
    time_window: TimeWindow | None = None
    groups: Mapping[str, float] = field(default_factory=dict)
    """The points that each group of tests is worth. A group is a value of `family`."""
    all_or_nothing: Sequence[str] = ()
    """The groups whose points are not shared out between their tests."""
    score: str = ""
    """Which scores are better: "max", "min", or empty if that is not known."""
    ranked_by: str = ""
    """The column of `Run.results` that its leaderboard ranks by, if it may have one."""
    best_known: Mapping[str, float] = field(default_factory=dict)
    """The best of that column in any stored run, by case."""
    parameters: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """The parameters of each case's input, by case."""


@dataclass(frozen=True, slots=True)
class StoredSolver:
    """One solver on one problem."""

    problem: str
    name: str
    hash: str
    language: str
    state: Literal["ran", "CE", "not run"]
    cpu_limit_s: float
    memory_limit_mib: float
    detail: str = ""
    """The compiler's words, or why it was not run."""
    expected: str = "AC"
    """In words: "AC", "WA", "TLE or RE"."""
    should_fail: bool = False
    complaint: str = ""
    """How it fell short of what was expected; empty if it did not."""
    student: str = ""
    points: Mapping[str, float] = field(default_factory=dict)
    """What it earned in each of the problem's groups."""
    left_out: int = 0
    """Cases outside the sizes that it declares."""
    counts: Mapping[str, int] = field(default_factory=dict)
    """Its cases by verdict, without the disputed ones."""
    planned: int = 0
    """The cases of a fixed plan that it ran. An earlier release's run has 0, and its own count."""
    unmet: bool = False
    """It never did something that was required of it."""
    unchecked: bool = False
    """Too little was checked for it to pass."""
    unconfirmed: int = 0
    """Its timeouts that were not run again alone."""
    outcome: str = ""
    """A `SolverOutcome`, once the run is judged."""
    site: str = ""
    """The course site that it came from: "moodle", "canvas" or "canvas anonymous"."""
    student_id: str = ""
    late: bool = False
    unused_files: Sequence[str] = ()
    """Those of its author's files that were passed over. Each reads "path: why"."""
    scored: int = 0
    """Its cases that got a score."""
    mean_score: float | None = None
    """The mean over the accepted cases of the fixed plan."""
    dropped: bool = False
    """It was so far behind that it got no more cases."""


@dataclass(frozen=True, slots=True)
class FirstSeen:
    """The run in which a known failure was new."""

    run: str
    started: str
    failure: str
    """Its id in that run."""


@dataclass(frozen=True, slots=True)
class StepFinding:
    """What one step of triage found."""

    step: str
    text: str
    warns: bool = False
    """It casts doubt on a failure that stands, so the user is told without having to ask."""


@dataclass(frozen=True, slots=True)
class Failure:
    """All the failures of one solver with one symptom, shown by their smallest case."""

    id: str
    problem: str
    solver: str
    verdict: str
    reason: str
    message: str
    count: int
    case: str
    family: str
    size: int | None
    original_size: int | None
    files: Mapping[str, bytes]
    """Its input, original, output, stderr and perhaps answer, each read when it is asked for."""
    replay_command: str
    line: int | None = None
    move: int | None = None
    token: int | None = None
    """The first token that differs from the answer, from 1."""
    moves: int | None = None
    bound: int | None = None
    trace: Mapping[str, Any] | None = None
    """A `pipeline.model.trace.Trace`, as JSON."""
    figures: Sequence[Mapping[str, Any]] = ()
    """Each a `pipeline.model.figure.Figure`, as JSON."""
    hint: str = ""
    sanitizer: str = ""
    """What AddressSanitizer or UBSan found, with the source line."""
    shrinking: str = ""
    """In words: how far it was shrunk, and whether the time ran out. Empty if it was not."""
    doubt: str = ""
    triage: Sequence[StepFinding] = ()
    known: bool = False
    """The run of the same title before this one had it too."""
    since: FirstSeen | None = None
    expected: bool = False
    """The solver is declared to fail in this way."""
    label: str = ""
    """A `FailureLabel`, once the run is judged."""
    dialogue: str = ""
    """The exchange in an interactive or multi-pass problem, as `reports.dialogue` reads it."""
    other_solver: str = ""
    """For a failure that no answer shows: whose output it was held against."""

    @property
    def disputed(self) -> bool:
        return self.doubt == DISPUTED

    @property
    def is_disagreement(self) -> bool:
        """The other solver has this failure too, and neither is blamed."""
        return self.reason == "disagreement" and bool(self.other_solver)

    @property
    def other(self) -> tuple[str, bytes, bytes | None] | None:
        """That solver, its output, and its input if that was another."""
        if not self.other_solver:
            return None
        return self.other_solver, self.files["other_output"], self.files.get("other_input")

    @property
    def excused(self) -> bool:
        """It was expected, or another of the student's programs gives their mark."""
        return self.expected or self.label == FailureLabel.PASSED_OVER

    @property
    def doubts(self) -> list[str]:
        """Why it may not be the solver's fault. Triage ends at the step that disputes a failure."""
        if self.disputed:
            return [finding.text for finding in self.triage[-1:]]
        return [finding.text for finding in self.triage if finding.warns]

    @property
    def input(self) -> bytes:
        return self.files["input"]

    @property
    def output(self) -> bytes:
        return self.files["output"]

    @property
    def stderr(self) -> bytes:
        return self.files["stderr"]

    @property
    def answer(self) -> bytes | None:
        return self.files.get("answer")


@dataclass(frozen=True, slots=True)
class Explanation:
    """What a student should hear of one failed case."""

    case: str
    mistakes: Sequence[str] = ()
    """Keys of `reports.classroom.mistakes.MISTAKES`."""
    excerpts: Sequence[Mapping[str, Any]] = ()
    """Each a `reports.pages.evidence.Excerpt`, as JSON. A hidden case has only its mistakes."""
    hint: str = ""
    dialogue: str = ""
    input_hash: str = ""
    answer_hash: str = ""
    arguments: str = ""
    files: Mapping[str, str] = field(default_factory=dict)
    """The hash of each file that the test puts into the solver's folder, by name."""


@dataclass(frozen=True, slots=True)
class Effort:
    """What one source of a hunt tried. A search counts cases that have no row of their own."""

    problem: str
    solver: str
    strategy: str
    """The source's name, under the key that summary.json has for it."""
    cases: int
    seconds: float
    note: str = ""


@dataclass(frozen=True, slots=True)
class Run:
    """One stored run."""

    id: str
    command: str
    title: str
    """What makes runs comparable in the history: "run nightly", "stress tanks"."""
    command_line: str
    started: str
    """ISO 8601, in UTC."""
    elapsed_s: float
    status: Literal["finished", "interrupted", "running"]
    exit_code: int
    seed: int
    machine: Mapping[str, str]
    """Host, processor, versions, isolation and time multiplier, each under a readable name."""
    problems: Sequence[StoredProblem]
    solvers: Sequence[StoredSolver]
    results: DataFrame
    failures: Sequence[Failure]
    input_command: Callable[[Mapping[str, Any]], str]
    """The shell command that prints the input of a row of `results`."""
    efforts: Sequence[Effort] = ()
    unreached: Sequence[Unreached] = ()
    labels: Sequence[str] = ()
    errors: Sequence[str] = ()
    """What went wrong apart from solvers, such as a bad test file."""
    notes: Sequence[str] = ()
    routine: Sequence[str] = ()
    """Those of the notes that hold for most runs on such a problem."""
    limits: Sequence[str] = ()
    """For each solver that passed a hunt, the main limit of what was tried."""
    coverage: Sequence[str] = ()
    """For each solver, how far its answers were checked."""
    caveats: Sequence[str] = ()
    """Why a pass means less than it seems to, each with the next step."""
    thresholds: Thresholds = field(default_factory=Thresholds)
    fail_on: Literal["any", "new"] = "any"
    graded: bool = False
    """Its solvers are ranked."""
    of_class: bool = False
    """Its solvers are other people's."""
    of_versions: bool = False
    """It grades versions of one person's solver, so nobody needs a page of feedback."""
    gives_marks: bool = False
    """Its solvers may be students', so it has a gradebook."""
    paired: bool = False
    """Each problem has an old version of a solver, and then a new one."""
    base: str = ""
    """The revision that a suite was compared with. A solver that is new since has no old one."""
    commit: str | None = None
    """The git commit that its solvers came from; the last one's, if they differ."""
    confined: bool = True
    """Every solver ran in the sandbox."""
    dirty: bool = False
    """There were changes that this commit lacks."""
    raced: bool = False
    """Versions were dropped, or could have been, by looking at the results so far."""
    kept: Mapping[tuple[str, str, str], str] = field(default_factory=dict)
    """Paths in its folder by kind ("input", "output", "picture"), solver and case."""
    explanations: Mapping[str, Sequence[Explanation]] = field(default_factory=dict)
    """The explanations of each solver's failed cases, in a graded run."""
    read_file: Callable[[str], bytes] = field(default=lambda digest: b"")
    """A stored file, by its hash."""
    shows: Callable[[str], bool] = field(default=lambda group: False)
    """Whether students may see the cases of a group."""
    history_page: str = "index.html"
    """The name of the history's page, which differs if the user has an index.html."""
    identity_version: int = 0
    """The version of its digests. A release can resume only the runs that have its own."""

    @property
    def pairs(self) -> list[tuple[StoredSolver, StoredSolver]]:
        """The old and the new version on each problem of a comparison that has both."""
        neighbours = pairwise(self.solvers) if self.paired else ()
        return [(old, new) for old, new in neighbours if old.problem == new.problem]

    @property
    def has_feedback(self) -> bool:
        """Nobody must be handed a part of their marks, or a page that could hold hidden tests.

        A class runs unconfined only if its teacher trusts it.
        """
        safe = self.confined or self.of_class
        return self.gives_marks and not self.of_versions and self.status == "finished" and safe


@dataclass(frozen=True, slots=True)
class SlowestInput:
    """Of those that a source has passed."""

    cpu_s: float
    size: int | None
    command: str
    """Prints it."""


@dataclass(frozen=True, slots=True)
class Totals:
    """What all the runs of one solver on one problem have come to, the pruned ones included."""

    problem: str
    solver: str
    runs: int
    cases: int
    of_source: int
    """The cases that the source of its last hunt has run. The fields below are of that too."""
    slowest: SlowestInput | None
    unreached: Unreached | None


@dataclass(frozen=True, slots=True)
class History:
    """Every stored run, oldest first."""

    solvers: DataFrame
    """A row for each run, problem and solver: run, started, title, labels (text), status,
    exit_code, problem, solver, solver_hash, commit, dirty, state, complaint, outcome, suite,
    old_version, has_report and has_leaderboard. As in summary.csv: cases, tried, accepted, disputed
    and each of `VERDICTS`. Over the accepted cases of the fixed plan: core_cases, core_moves,
    core_cpu_s, mean_score and core_set, which is equal where those cases are the same.
    """
    failures: DataFrame
    """A row for each run and failure: run, id, problem, solver, verdict, reason, message, count,
    size, label."""
    totals: Sequence[Totals] = ()
    """For each solver that was hunted, the latest first."""
