"""Holds a solver's verdicts against what was declared of it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from pipeline.model.expectations import Expectation
from pipeline.model.records import VerdictCount
from pipeline.model.verdict import Verdict
from pipeline.programs.submission import Submission
from reports.wording import counted

_ALL_ACCEPTED = Expectation(frozenset({Verdict.AC}))


def rules_of(submission: Submission) -> Sequence[Expectation]:
    return submission.expectations or (_ALL_ACCEPTED,)


def should_fail(submission: Submission) -> bool:
    return any(rule.required and Verdict.AC not in rule.required for rule in rules_of(submission))


def must_pass(submission: Submission) -> bool:
    """One that need not fail may still be wrong: the tests that would show it can be missing."""
    return in_words(submission) == Verdict.AC and not submission.points


def in_words(submission: Submission) -> str:
    """The verdicts that it must get, or else those that it may: "WA or TLE"."""
    rules = rules_of(submission)
    required = {v for rule in rules if Verdict.AC not in rule.required for v in rule.required}
    everywhere = [rule.permitted for rule in rules if rule.cases is None]
    return _either(required or set(Verdict).intersection(*everywhere) - {Verdict.JE, Verdict.CE})


def permits(submission: Submission, case: str, verdict: Verdict) -> bool:
    return all(rule.permits(verdict) for rule in rules_of(submission) if rule.covers(case))


def forbidden(submission: Submission, results: Sequence[VerdictCount]) -> str:
    """The verdicts that it must not get, and got. A `JE` is not its doing."""
    counts = Counter[Verdict]()
    for each in results:
        if each.verdict is not Verdict.JE and not permits(submission, each.case, each.verdict):
            counts[each.verdict] += each.cases
    return ", ".join(f"{v} on {counted(counts[v], 'case')}" for v in Verdict if v in counts)


def missing(
    submission: Submission, results: Sequence[VerdictCount], points: Mapping[str, float] | None
) -> str:
    """What it had to do somewhere, and never did."""
    for rule in rules_of(submission):
        covered = [result for result in results if rule.covers(result.case)]
        if not covered:
            continue
        if not any(rule.is_met_by(result.verdict) for result in covered):
            return f"expected {_either(rule.required)}, and no case gave that"
        if rule.message and not any(rule.is_said_in(result.message) for result in covered):
            return f"the checker never said '{rule.message}'"
    return "" if points is None else _points_missed(submission, points)


def _points_missed(submission: Submission, points: Mapping[str, float]) -> str:
    groups = (rule.group_points for rule in submission.expectations if rule.group_points)
    ranges = [(f" in {name}", points.get(name, 0), low, high) for name, low, high in groups]
    if submission.points:
        ranges.append(("", sum(points.values()), *submission.points))
    for where, earned, low, high in ranges:
        if not low - 1e-9 <= earned <= high + 1e-9:
            return f"earned {earned:g} points{where}, outside {low:g} to {high:g}"
    return ""


def _either(verdicts: Iterable[Verdict]) -> str:
    chosen = set(verdicts)
    return " or ".join(verdict for verdict in Verdict if verdict in chosen)
