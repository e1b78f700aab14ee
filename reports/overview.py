"""Answers "is anything wrong, and what?" once, for every format to repeat."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from reports.changed_solvers import ChangedSolver, changed_solvers, conclusion_of
from reports.measures import SCORES_NOT_JUDGED
from reports.model import VERDICTS, Failure, FailureLabel, Run, SolverOutcome
from reports.outcomes import TONES, RunOutcome, Tone, run_outcome
from reports.statistics.comparing import comparisons_of
from reports.statistics.comparison import Comparison
from reports.statistics.leaderboard import Leaderboard, leaderboards_of
from reports.statistics.summaries import SolverSummary, summaries_of
from reports.wording import counted, listed

_UNFINISHED = {"interrupted": "Interrupted. ", "running": "Still running. "}


@dataclass(frozen=True, slots=True)
class Overview:
    run: Run
    comparisons: Sequence[Comparison]
    summaries: Sequence[SolverSummary]
    failures: Sequence[Failure]
    """New ones first, and expected ones last. Within each, the solvers take turns."""
    leaderboard: Leaderboard | None
    """The leaderboard that gets a page. Only a graded run has one."""

    @property
    def comparison(self) -> Comparison | None:
        """The only one, if the run is of two solvers and not of a suite."""
        return self.comparisons[0] if self.comparisons and not self.run.base else None

    @property
    def changed(self) -> list[ChangedSolver]:
        return changed_solvers(self.run, self.comparisons) if self.run.base else []

    @property
    def noun(self) -> str:
        """What its solvers are called."""
        if not self.run.graded:
            return "solver"
        return "version" if self.run.of_versions else "submission"

    @property
    def cases(self) -> int:
        return sum(summary.tried for summary in self.summaries)

    @property
    def accepted(self) -> int:
        return sum(summary.accepted for summary in self.summaries)

    @property
    def verdicts(self) -> dict[str, int]:
        """How many rows have each."""
        return {v: sum(summary.counts[v] for summary in self.summaries) for v in VERDICTS}

    @property
    def new_failures(self) -> list[Failure]:
        return [failure for failure in self.failures if failure.label == FailureLabel.NEW]

    @property
    def unexpected(self) -> list[Failure]:
        """The new failures, and then the known ones, unless a comparison lists those."""
        if self.run.paired:
            return self.new_failures
        return [each for each in self.failures if not each.excused and not each.disputed]

    @property
    def disputed_failures(self) -> list[Failure]:
        return [failure for failure in self.failures if failure.disputed]

    @property
    def disputed(self) -> int:
        """How many cases are disputed, over all solvers."""
        return sum(summary.disputed for summary in self.summaries)

    @property
    def unexplained(self) -> list[SolverSummary]:
        """Solvers with no new failure to show what is wrong, such as one that did not build."""
        return [
            summary
            for summary in self.summaries
            if summary.outcome
            in (SolverOutcome.FAILED, SolverOutcome.JUDGE_ERROR, SolverOutcome.NOT_RUN)
            and not any(failure.label == FailureLabel.NEW for failure in summary.failures)
        ]

    @property
    def outcome(self) -> RunOutcome:
        run = self.run
        outcomes, labels = {s.outcome for s in run.solvers}, {f.label for f in run.failures}
        return run_outcome(run.status, run.exit_code, run.paired, outcomes, labels)

    @property
    def tone(self) -> Tone:
        doubted = self.comparison and self.comparison.tone == "warn"
        return "warn" if doubted and self.outcome is RunOutcome.PASSED else TONES[self.outcome]

    @property
    def headline(self) -> str:
        finding = _UNFINISHED.get(self.run.status, "") + self._finding()
        if self.disputed and not (self.comparison and self.comparison.disputed):
            finding += f"; {counted(self.disputed, 'case')} disputed"
        # A problem that gives points has judged its scores by them.
        aimless = {p.name for p in self.run.problems if not p.score and not p.groups}
        unjudged = any(each.scored and each.problem in aimless for each in self.run.solvers)
        if unjudged and SCORES_NOT_JUDGED not in finding:
            return f"{finding}; {SCORES_NOT_JUDGED}"
        return f"{finding}; no answer got a score" if self._lacks_scores else finding

    @property
    def _lacks_scores(self) -> bool:
        """A direction was given, and the problem's checker turns out to give no scores."""
        aimed = {p.name for p in self.run.problems if p.score and not p.groups}
        passing = [s for s in self.run.solvers if s.problem in aimed and s.counts.get("AC")]
        return bool(passing) and not self.comparison and not any(s.scored for s in passing)

    def _finding(self) -> str:
        counting = [s for s in self.summaries if s.outcome is not SolverOutcome.PASSED_OVER]
        tally = Counter(summary.outcome for summary in counting)
        total, noun = len(counting), self.noun
        unbuilt = [s.solver.name for s in counting if s.solver.state == "CE"]
        if self.run.base and not tally[SolverOutcome.JUDGE_ERROR]:
            return conclusion_of(self.changed, self.run)
        if self.comparison and self.comparison.common and not tally[SolverOutcome.JUDGE_ERROR]:
            return self.comparison.conclusion
        if tally[SolverOutcome.JUDGE_ERROR]:
            return "The judge failed, so some cases have no verdict"
        if unbuilt and (total == 1 or self.comparison):
            return f"{' and '.join(unbuilt)} did not compile"
        if new := tally[SolverOutcome.FAILED]:
            failed = new + tally[SolverOutcome.KNOWN]
            if total == 1:
                return f"{counting[0].solver.name} failed"
            verb = "failed"
            if any(summary.solver.should_fail for summary in self.summaries):
                verb = "did not do as expected"
            anew = f", {new:,} anew" if new < failed else ""
            return f"{failed:,} of {counted(total, noun)} {verb}{anew}"
        if names := [s.solver.name for s in counting if s.outcome is SolverOutcome.DISAGREES]:
            if len(names) == 1:  # The other's failure is known.
                return f"{names[0]} disagrees with another {noun}"
            return f"{listed(names[:-1])} and {names[-1]} disagree"
        if not self.cases:
            return "No case was run"
        if self.cases == self.disputed:
            return "No case could be judged"
        if self.run.exit_code in (2, 3):
            return "Not everything could be judged"
        if known := tally[SolverOutcome.KNOWN]:
            who = f"{known:,} of {total:,} {noun}s" if total > 1 else counting[0].solver.name
            return f"Nothing new: {who} still failing"
        if self.run.exit_code == 1:
            return "The run failed"
        if self.run.status in _UNFINISHED:
            return "Nothing unexpected until then"
        ran = total - tally[SolverOutcome.NOT_RUN]
        verb = "did as expected" if tally[SolverOutcome.EXPECTED] else "passed"
        if total == 1:
            return f"{counting[0].solver.name} {verb}"
        if ran < total:
            return f"{counted(ran, noun)} {verb}, {total - ran:,} not run"
        return f"Both {noun}s {verb}" if total == 2 else f"All {total:,} {noun}s {verb}"


def overview_of(run: Run) -> Overview:
    turns: Counter[tuple[str, str]] = Counter()

    def urgency(failure: Failure) -> tuple[bool, bool, bool, int]:
        turns[failure.problem, failure.solver] += 1
        turn = turns[failure.problem, failure.solver]
        return failure.label != FailureLabel.NEW, failure.excused, failure.disputed, turn

    failures = sorted(run.failures, key=urgency)
    boards = leaderboards_of(run)
    shown = boards[0] if boards and run.graded else None
    return Overview(run, comparisons_of(run), summaries_of(run, boards), failures, shown)
