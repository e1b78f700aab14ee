"""Answers "is anything wrong, and what?" once, for every format to repeat."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from reports.comparison import Comparison, compare_run
from reports.model import Failure, Run
from reports.standings import Outcome, Standing, is_news, standings_of
from reports.wording import counted

Tone = Literal["good", "bad", "warn", "quiet"]


@dataclass(frozen=True, slots=True)
class Overview:
    run: Run
    comparison: Comparison | None
    standings: Sequence[Standing]
    failures: Sequence[Failure]
    """News first, and expected ones last. Every solver's first comes before any one's second."""

    @property
    def cases(self) -> int:
        return sum(standing.tried for standing in self.standings)

    @property
    def news(self) -> list[Failure]:
        return [failure for failure in self.failures if is_news(failure, self.comparison)]

    @property
    def unexpected(self) -> list[Failure]:
        """The news, and then what is known. A comparison speaks for its other failures."""
        return self.news if self.comparison else [f for f in self.failures if not f.expected]

    @property
    def unexplained(self) -> list[Standing]:
        """Solvers in trouble with no new failing case to show: not built, not run, not caught."""
        return [
            standing
            for standing in self.standings
            if standing.outcome in (Outcome.FAILED, Outcome.JUDGE_ERROR, Outcome.NOT_RUN)
            and not any(is_news(failure, self.comparison) for failure in standing.failures)
        ]

    @property
    def tone(self) -> Tone:
        if self.run.exit_code == 1:
            return "bad"
        return "warn" if self.run.exit_code or self.run.status == "interrupted" else "good"

    @property
    def headline(self) -> str:
        finding = self._finding()
        if self.run.status == "interrupted":
            return f"Interrupted. {finding}"
        return finding

    def label(self, failure: Failure) -> str:
        """Why a failure is not news, or else "new"."""
        if is_news(failure, self.comparison):
            return "new"
        if self.comparison:
            return "old version" if failure.solver == self.comparison.old_name else "still broken"
        return "expected" if failure.expected else "known"

    def _finding(self) -> str:
        tally = Counter(standing.outcome for standing in self.standings)
        total = len(self.standings)
        noun = "submission" if self.run.command == "grade" else "solver"
        unbuilt = [s.solver.name for s in self.standings if s.solver.state == "CE"]
        if self.comparison and self.comparison.common and not tally[Outcome.JUDGE_ERROR]:
            return self.comparison.conclusion
        if tally[Outcome.JUDGE_ERROR]:
            return "The judge failed, so some cases have no verdict"
        if unbuilt and (total == 1 or self.comparison):
            return f"{' and '.join(unbuilt)} did not compile"
        if new := tally[Outcome.FAILED]:
            failed = new + tally[Outcome.KNOWN]
            if total == 1:
                return f"{self.standings[0].solver.name} failed"
            verb = "failed"
            if any(standing.solver.should_fail for standing in self.standings):
                verb = "did not do as expected"
            return f"{failed:,} of {counted(total, noun)} {verb}" + f", {new:,} anew" * (
                new < failed
            )
        if not self.cases:
            return "No case was run"
        if self.run.exit_code in (2, 3):
            return "Not everything could be judged"
        if known := tally[Outcome.KNOWN]:
            who = f"{known:,} of {total:,} {noun}s" if total > 1 else self.standings[0].solver.name
            return f"Nothing new: {who} still failing"
        if self.run.exit_code == 1:
            return "The run failed"
        if self.run.status == "interrupted":
            return "Nothing unexpected until then"
        ran = total - tally[Outcome.NOT_RUN]
        verb = "did as expected" if tally[Outcome.EXPECTED] else "passed"
        if total == 1:
            return f"{self.standings[0].solver.name} {verb}"
        if ran < total:
            return f"{counted(ran, noun)} {verb}, {total - ran:,} not run"
        return f"Both {noun}s {verb}" if total == 2 else f"All {total:,} {noun}s {verb}"


def overview_of(run: Run) -> Overview:
    if run.command in ("stress", "compare"):  # These take no notice of declared verdicts.
        run = replace(
            run, solvers=[replace(s, expected="AC", should_fail=False) for s in run.solvers]
        )
    comparison = compare_run(run) if run.command == "compare" and len(run.solvers) == 2 else None
    turns: Counter[tuple[str, str]] = Counter()

    def urgency(failure: Failure) -> tuple[bool, bool, int]:
        turns[failure.problem, failure.solver] += 1
        turn = turns[failure.problem, failure.solver]
        return not is_news(failure, comparison), failure.expected, turn

    failures = sorted(run.failures, key=urgency)
    return Overview(run, comparison, standings_of(run, comparison), failures)
