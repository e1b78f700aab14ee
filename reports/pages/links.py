"""Where a mark on a page leads."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import quote

from reports.model import FailureLabel, Run
from reports.statistics.summaries import SolverSummary


def anchor(kind: str, *names: str) -> str:
    """An element's id that is safe whatever the names hold, and the same in every page."""
    key = "\0".join(names).encode(errors="replace")
    return f"{kind}-{hashlib.sha256(key).hexdigest()[:10]}"


def history_of(run: Run) -> str:
    """The link from a run's page to the history. `links.js` corrects it in the folder `latest`."""
    return f"../../{run.history_page}"


def report_of(run: str) -> str:
    """The link from any run's page to this run's report."""
    return f"../../runs/{quote(run)}/report.html"


@dataclass(frozen=True, slots=True)
class Links:
    """The links into one run's report."""

    page: str = ""
    """Empty on the report itself."""
    left_out: Collection[str] = ()
    """The failures that the report has no room for."""

    def failure(self, failure_id: str) -> str:
        if failure_id in self.left_out:
            return f"failures/{quote(failure_id)}/"
        return f"{self.page}#failure-{quote(failure_id)}"

    def case(self, problem: str, solver: str, failure_id: str) -> str:
        """A case that no failure stands for, such as a failed build, leads to its solver."""
        if failure_id:
            return self.failure(failure_id)
        return f"{self.page}#{anchor('solver', problem, solver)}"

    def solver(self, summary: SolverSummary) -> str:
        """The evidence for its verdict. Empty if it passed every case."""
        solver = summary.solver
        if summary.survived:
            return f"{self.page}#{anchor('survivors', solver.problem)}"
        if summary.verdict == "AC" and not solver.complaint and not summary.disputed:
            return ""
        first = min(
            summary.failures or summary.disputed_failures,
            key=lambda f: (f.verdict != summary.verdict, f.label != FailureLabel.NEW, f.expected),
            default=None,
        )
        return self.case(solver.problem, solver.name, first.id if first else "")
