"""Where a mark on a page leads."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import quote

from reports.model import FailureLabel, Run
from reports.statistics.standings import Standing


def anchor(kind: str, *names: str) -> str:
    """The same in every page, whatever the names hold."""
    key = "\0".join(names).encode(errors="replace")
    return f"{kind}-{hashlib.sha256(key).hexdigest()[:10]}"


def history_of(run: Run) -> str:
    """From a page in a run's folder. `links.js` mends such links for the folder `latest`."""
    return f"../../{run.history_page}"


def report_of(run: str) -> str:
    """From a page in a run's folder."""
    return f"../../runs/{quote(run)}/report.html"


@dataclass(frozen=True, slots=True)
class Links:
    """The ways into one run's report."""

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

    def standing(self, standing: Standing) -> str:
        """The evidence for its verdict. Empty if it passed."""
        solver = standing.solver
        if standing.survived:
            return f"{self.page}#{anchor('survivors', solver.problem)}"
        if standing.verdict == "AC" and not solver.complaint:
            return ""
        first = min(
            standing.failures,
            key=lambda f: (f.verdict != standing.verdict, f.label != FailureLabel.NEW, f.expected),
            default=None,
        )
        return self.case(solver.problem, solver.name, first.id if first else "")
