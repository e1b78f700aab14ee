"""A setter's proof: which tests catch the submissions that are meant to fail."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from reports.model import DISPUTED, TimeWindow, counted_verdicts
from reports.overview import Overview
from reports.wording import seconds

MAX_LISTED = 1000


@dataclass(frozen=True, slots=True)
class Proof:
    problem: str
    kills: Mapping[str, Sequence[str]]
    """For each wrong submission that ran, the tests that it fails."""
    time_window: TimeWindow | None

    @property
    def survivors(self) -> list[str]:
        return [solver for solver, tests in self.kills.items() if not tests]

    @property
    def sole_killers(self) -> dict[str, list[str]]:
        """The tests that alone kill a submission, each with those that would pass without it."""
        found = defaultdict(list)
        for solver, tests in self.kills.items():
            if len(tests) == 1:
                found[tests[0]].append(solver)
        return dict(found)

    @property
    def separated(self) -> bool:
        """Some time limit tells the accepted submissions from the too-slow ones."""
        window = self.time_window
        return bool(window and (window.highest_s is None or window.highest_s >= window.lowest_s))

    @property
    def time_advice(self) -> str:
        if not (window := self.time_window):
            return ""
        facts = f"The slowest accepted submission takes {seconds(window.slowest_accepted_s)}"
        if window.fastest_too_slow_s is not None:
            at_least = "at least " if window.stopped else ""
            fastest = seconds(window.fastest_too_slow_s)
            facts += f", and the fastest too-slow one {at_least}{fastest}"
        if window.highest_s is None:
            advice = f"Any time limit from {seconds(window.lowest_s)} will do"
        elif self.separated:
            span = f"{seconds(window.lowest_s)} to {seconds(window.highest_s)}"
            or_more = " or more" if window.stopped else ""
            advice = f"A time limit from {span}{or_more} separates them"
        else:
            advice = "No time limit separates them with the required margins"
        origin = " The limit in force was derived from this." if window.derived else ""
        return f"{facts}. {advice}.{origin}"

    def as_json(self) -> dict[str, Any]:
        return {
            "problem": self.problem,
            "kills": {solver: list(tests[:MAX_LISTED]) for solver, tests in self.kills.items()},
            "sole_killers": self.sole_killers,
            "survivors": self.survivors,
            "time_window": asdict(self.time_window) if self.time_window else None,
        }


def proofs_of(overview: Overview) -> list[Proof]:
    """One for each problem that has wrong submissions or a window of time limits."""
    run = overview.run
    cases, verdicts = run.results["case"].to_numpy(), counted_verdicts(run.results)
    judged = ~verdicts.isin(["JE", DISPUTED]).to_numpy()
    failed = judged & (verdicts != "AC").to_numpy()
    kills: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for summary in overview.summaries:
        solver, rows = summary.solver, summary.rows
        if solver.should_fail and solver.state == "ran" and judged[rows].any():
            kills[solver.problem][solver.name] = sorted(set(cases[rows[failed[rows]]]))
    return [
        Proof(problem.name, kills[problem.name], problem.time_window)
        for problem in run.problems
        if kills[problem.name] or problem.time_window
    ]
