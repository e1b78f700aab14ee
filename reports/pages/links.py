"""Where a mark on a page leads."""

import hashlib
import re
import shlex
from collections.abc import Callable, Collection
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote

from reports.model import Failure, FailureLabel, Run
from reports.statistics.summaries import SolverSummary

_LINK_TO_A_REPORT = re.compile(rb' href="\.\./\.\./runs/([\w-]+)/report\.html[^"]*"')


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


def without_dead_links(page: bytes, has_report: Callable[[str], bool]) -> bytes:
    """Each link that `report_of` made becomes plain text, unless its run has a report."""
    return _LINK_TO_A_REPORT.sub(lambda m: m[0] if has_report(m[1].decode()) else b"", page)


class UnsavedCase(NamedTuple):
    """A failed case whose failure is shown by another case."""

    name: str
    message: str
    failure: Failure
    command: str
    """Runs it again."""


class Links:
    """The links of one page into one run's report. The page ends with `parts.unsaved(links)`."""

    def __init__(self, run: Run, page: str = "", left_out: Collection[str] = ()) -> None:
        """`page` is empty on the report itself, which has no room for the failures `left_out`."""
        self.run, self.page, self.left_out = run, page, left_out
        self.unsaved: dict[str, UnsavedCase] = {}
        """Those that `case` has linked to so far, by anchor."""

    def failure(self, failure_id: str) -> str:
        if failure_id in self.left_out:
            return f"failures/{quote(failure_id)}/"
        return f"{self.page}#failure-{quote(failure_id)}"

    def case(self, problem: str, solver: str, name: str) -> str:
        """A case that no failure stands for, such as a failed build, leads to its solver."""
        if (found := self._failed_cases.get((problem, solver, name))) is None:
            return self._row(problem, solver)
        failure, message = found
        if failure.case == name:
            return self.failure(failure.id)
        place = anchor("case", self.run.id, problem, solver, name)
        command = f"{failure.replay_command} --case={shlex.quote(name)}"
        self.unsaved[place] = UnsavedCase(name, message, failure, command)
        return f"#{place}"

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
        return self.failure(first.id) if first else self._row(solver.problem, solver.name)

    def _row(self, problem: str, solver: str) -> str:
        return f"{self.page}#{anchor('solver', problem, solver)}"

    @cached_property
    def _failed_cases(self) -> dict[tuple[str, str, str], tuple[Failure, str]]:
        """The failure and the message of each, by problem, solver and case."""
        failures = {(each.problem, each.solver, each.id): each for each in self.run.failures}
        results = self.run.results
        failed = results[results["failure"] != ""]
        columns = (failed[name] for name in ("problem", "solver", "case", "failure", "message"))
        found = {}
        for problem, solver, case, failure_id, message in zip(*columns, strict=True):
            failure = failures.get((problem, solver, failure_id))
            # Repeats of a case may fail in several ways, and one of those may show it.
            if failure and (failure.case == case or (problem, solver, case) not in found):
                found[problem, solver, case] = failure, message
        return found
