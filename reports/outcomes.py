"""How a run ended, how many cases it ran, and the colour of each word. All outputs ask here."""

from collections import Counter
from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import Literal

from reports.model import DISPUTED, VERDICTS, Failure, FailureLabel, SolverOutcome

Tone = Literal["good", "bad", "warn", "quiet"]

_WORDS: dict[Tone, tuple[str, ...]] = {
    "good": ("passed", "fixed"),
    "bad": ("failed", "disagrees", "new", "newly broken"),
    "warn": (
        *("known", "known failure", "still broken", "flaky", "disputed", "unchecked", "not run"),
        *("judge error", "error", "bad input", "interrupted", "not tried"),
    ),
    "quiet": ("expected", "failed as expected", "passed over", "old version", "running"),
}
TONES = {word: tone for tone, words in _WORDS.items() for word in words}
"""For the outcomes of runs and solvers, the labels of failures and the changes of a comparison."""


def failure_tone(failure: Failure) -> Tone:
    return TONES[SolverOutcome.JUDGE_ERROR if failure.verdict == "JE" else failure.label]


class RunOutcome(StrEnum):
    RUNNING = "running"
    BAD_INPUT = "bad input"
    ERROR = "error"
    INTERRUPTED = "interrupted"
    FAILED = "failed"
    KNOWN = "known failure"
    DISPUTED = "disputed"
    PASSED = "passed"

    @property
    def in_words(self) -> str:
        """As it follows "the run"."""
        return _PHRASES.get(self, self.value)


_PHRASES = {
    RunOutcome.RUNNING: "is still running",
    RunOutcome.BAD_INPUT: "had bad input",
    RunOutcome.ERROR: "had an error",
    RunOutcome.INTERRUPTED: "was interrupted",
    RunOutcome.KNOWN: "has only known failures",
    RunOutcome.DISPUTED: "has disputed failures",
}


def run_outcome(
    status: str, exit_code: int, paired: bool, outcomes: Collection[str], labels: Collection[str]
) -> RunOutcome:
    """`outcomes` are those of the run's solvers, and `labels` those of its failures."""
    if status == "running":
        return RunOutcome.RUNNING
    if exit_code in (2, 3):
        return RunOutcome.BAD_INPUT if exit_code == 2 else RunOutcome.ERROR
    if status == "interrupted":
        return RunOutcome.INTERRUPTED
    known = FailureLabel.KNOWN in labels or FailureLabel.STILL_BROKEN in labels
    has_news = SolverOutcome.FAILED in outcomes or SolverOutcome.DISAGREES in outcomes
    if exit_code and (paired or not known or has_news):
        return RunOutcome.FAILED
    if known:
        return RunOutcome.KNOWN
    return RunOutcome.DISPUTED if FailureLabel.DISPUTED in labels else RunOutcome.PASSED


def count_cases(rows: Mapping[str, int], planned: int, hunted: int) -> Counter[str]:
    """The cases that one solver ran, by verdict or `DISPUTED`.

    `rows` counts its results in the same way. A hunt has no row for most mutants and sanitized
    cases that pass, and a failed build has one although it is no case.
    """
    cases = Counter({name: rows.get(name, 0) for name in (*VERDICTS, DISPUTED) if name != "CE"})
    cases["AC"] += max(0, planned + hunted - cases.total())
    return cases


def verdict_counts(counts: Mapping[str, int], accepted: int, disputed: int) -> str:
    """As in "480 AC, 63 RE". `counts` has the other verdicts."""
    named = {verdict: counts.get(verdict, 0) for verdict in reversed(VERDICTS)}
    named |= {"AC": accepted, DISPUTED: disputed}
    return ", ".join(f"{count:,} {name}" for name, count in named.items() if count)
