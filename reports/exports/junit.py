"""junit.xml: a test for each problem and solver, red exactly when the run is."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal
from xml.etree import ElementTree

from reports.model import FailureLabel, SolverOutcome
from reports.overview import Overview
from reports.statistics.summaries import SolverSummary, floats
from reports.terminal import comparison_text
from reports.wording import clip, counted, one_line, printable

MAX_TEXT = 1_000_000
"""Characters of detail in the whole file."""

_Result = Literal["failure", "error", "skipped", "system-out"]


@dataclass(frozen=True, slots=True)
class _Test:
    suite: str
    name: str
    result: _Result
    """The element that holds its detail. A pass has only "system-out"."""
    kind: str
    message: str
    detail: str = ""
    time_s: float = 0


def junit_xml(overview: Overview) -> bytes:
    run = overview.run
    tests = list(_tests(overview))
    if run.exit_code and not any(test.result in ("failure", "error") for test in tests):
        tests.append(_Test("hardcase", "run", "error", f"exit {run.exit_code}", overview.headline))
    suites = defaultdict(list)
    for test in tests:
        suites[one_line(test.suite)].append(test)
    most = min(8000, max(100, MAX_TEXT // max(1, len(tests))))

    root = ElementTree.Element("testsuites", _totals(tests), name=one_line(run.title))
    del root.attrib["skipped"]  # The Jenkins schema allows it only on a suite.
    for name, members in suites.items():
        suite = ElementTree.SubElement(
            root, "testsuite", _totals(members), name=name, timestamp=run.started[:19]
        )
        for test in members:
            names = {"classname": name, "name": one_line(test.name), "time": f"{test.time_s:.3f}"}
            case = ElementTree.SubElement(suite, "testcase", names)
            result = ElementTree.SubElement(case, test.result)
            result.text = clip(printable(f"{test.message}\n{test.detail}".strip()), most)
            if test.result != "system-out":
                result.set("message", one_line(test.message))
            if test.result in ("failure", "error"):
                result.set("type", test.kind)
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def _totals(tests: list[_Test]) -> dict[str, str]:
    results = Counter(test.result for test in tests)
    return {
        "tests": str(len(tests)),
        "failures": str(results["failure"]),
        "errors": str(results["error"]),
        "skipped": str(results["skipped"]),
        "time": f"{sum(test.time_s for test in tests):.3f}",
    }


def _tests(overview: Overview) -> Iterator[_Test]:
    run = overview.run
    for comparison in overview.comparisons:
        yield _Test(
            comparison.problem,
            "comparison",
            "failure" if comparison.regressed and run.exit_code else "system-out",
            "regression",
            comparison.conclusion,
            comparison_text(comparison),
        )
    wall_s = floats(run.results, "wall_s")
    for summary in overview.summaries:
        times_s = wall_s[summary.rows]
        yield _Test(
            summary.solver.problem,
            summary.solver.name,
            _result(summary.outcome, overview),
            summary.verdict,
            _message(summary),
            _detail(summary),
            float(times_s[times_s > 0].sum()),
        )
    if run.errors:
        result: _Result = "error" if run.exit_code else "skipped"
        yield _Test("hardcase", "run", result, "error", run.errors[0], "\n".join(run.errors[1:]))


def _result(outcome: SolverOutcome, overview: Overview) -> _Result:
    run = overview.run
    if outcome in (SolverOutcome.PASSED, SolverOutcome.EXPECTED):
        return "system-out"
    forgiven = outcome is SolverOutcome.KNOWN and (run.fail_on == "new" or run.paired)
    if (
        outcome in (SolverOutcome.NOT_RUN, SolverOutcome.PASSED_OVER)
        or forgiven
        or not run.exit_code
    ):
        return "skipped"
    return "error" if outcome in (SolverOutcome.JUDGE_ERROR, SolverOutcome.UNCHECKED) else "failure"


def _message(summary: SolverSummary) -> str:
    if summary.outcome is SolverOutcome.PASSED and summary.disputed:
        return f"passed: {counted(summary.tried - summary.disputed, 'case')}; {summary.dispute}"
    return summary.explanation or f"{summary.outcome}: {counted(summary.tried, 'case')}"


def _quoted(title: str, data: bytes) -> str:
    return f"{title}:\n" + clip(printable(data[:400]), 300)


def _detail(summary: SolverSummary) -> str:
    lines = [summary.solver.detail] if summary.solver.detail != summary.explanation else []
    failures = [*summary.failures, *summary.disputed_failures]
    for failure in sorted(failures, key=lambda each: each.label != FailureLabel.NEW)[:10]:
        lines += [
            f"{failure.verdict} {failure.reason} ({failure.label}, "
            f"{counted(failure.count, 'case')}): {clip(failure.message)}",
            *(f"warning: {doubt}" for doubt in failure.doubts),
            f"replay: {failure.replay_command}",
            _quoted("input", failure.input),
        ]
        if failure.other:
            solver, output, input = failure.other
            lines.append(_quoted(f"output of {failure.solver}", failure.output))
            lines += [_quoted("second input", input)] if input else []
            lines.append(_quoted("second output" if input else f"output of {solver}", output))
    return "\n".join(lines)
