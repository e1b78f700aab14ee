"""Holds a solver's verdicts against what was declared of it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from pipeline.model.expectations import Expectation, Group
from pipeline.model.records import VerdictCount
from pipeline.model.verdict import Verdict
from pipeline.programs.submission import Submission
from reports.wording import counted

_ALL_ACCEPTED = Expectation(frozenset({Verdict.AC}))


def rules_of(submission: Submission) -> Sequence[Expectation]:
    return submission.expectations or (_ALL_ACCEPTED,)


def should_fail(submission: Submission) -> bool:
    return any(rule.required and Verdict.AC not in rule.required for rule in rules_of(submission))


def in_words(submission: Submission) -> str:
    rules = rules_of(submission)
    required = {v for rule in rules if Verdict.AC not in rule.required for v in rule.required}
    everywhere = [rule.permitted for rule in rules if rule.cases is None]
    return _either(required or set(Verdict).intersection(*everywhere) - {Verdict.JE, Verdict.CE})


def permits(submission: Submission, case: str, verdict: Verdict) -> bool:
    return all(rule.permits(verdict) for rule in rules_of(submission) if _covers(rule, case))


def forbidden(submission: Submission, results: Sequence[VerdictCount]) -> str:
    """The verdicts that it must not get, and got. A `JE` is not its doing."""
    counts = Counter[Verdict]()
    for case, _, verdict, _, cases in results:
        if verdict is not Verdict.JE and not permits(submission, case, verdict):
            counts[verdict] += cases
    return ", ".join(f"{v} on {counted(counts[v], 'case')}" for v in Verdict if v in counts)


def missing(submission: Submission, results: Sequence[VerdictCount], points: float | None) -> str:
    """What it had to do somewhere, and never did."""
    for rule in rules_of(submission):
        covered = [result for result in results if _covers(rule, result.case)]
        if not covered:
            continue
        if not any(rule.is_met_by(result.verdict) for result in covered):
            return f"expected {_either(rule.required)}, and no case gave that"
        if rule.message and not any(rule.is_said_in(result.message) for result in covered):
            return f"the checker never said '{rule.message}'"
    if submission.points and points is not None:
        low, high = submission.points
        if not low - 1e-9 <= points <= high + 1e-9:
            return f"earned {points:g} points, outside {low:g} to {high:g}"
    return ""


def earned(
    groups: Mapping[str, Group], results: Sequence[VerdictCount], totals: Mapping[str, int]
) -> dict[str, float]:
    """`totals` counts each group's valid tests. One that was not run earns nothing."""
    points = {}
    for name, group in groups.items():
        passed = sum(r.cases for r in results if r.group == name and r.verdict is Verdict.AC)
        share = passed / totals[name] if totals.get(name) else 0.0
        points[name] = group.points * (share if group.per_test else float(share == 1))
    return points


def _covers(rule: Expectation, case: str) -> bool:
    return rule.cases is None or case in rule.cases


def _either(verdicts: Iterable[Verdict]) -> str:
    chosen = set(verdicts)
    return " or ".join(verdict for verdict in Verdict if verdict in chosen)
