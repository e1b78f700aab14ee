"""Prints the steps of a bisection, and the commit that it found."""

from dataclasses import asdict

from pipeline.cli.failure_text import print_failure
from pipeline.cli.text import print_json, say
from pipeline.files.commits import SHORT
from pipeline.workflows.bisect.bisection import Bisected, Tried
from reports.terminal import comparison_text
from reports.wording import clip, counted, listed, one_line


def print_step(tried: Tried) -> None:
    commit = tried.commit
    subject = clip(one_line(commit.subject), 40)
    say(f"{commit.id[:SHORT]}  {tried.state:7}  {subject:40}  {one_line(tried.why, 120)}")


def print_bisection(found: Bisected, json: bool) -> None:
    if json:
        _print_json(found)
        return
    file, commits = found.span.file, len(found.span.commits)
    if not (found.culprit and found.regression and found.evidence):
        say("", f"{file} is no worse at --bad than at --good on these cases, so no commit is named")
        if found.unsure:
            say(f"They are too few to settle {listed(found.unsure)}; --until-sure draws more")
        return
    run, commit = found.evidence.run, found.culprit.commit
    if found.evidence.comparison:
        say("", comparison_text(found.evidence.comparison))
    if failure := next((each for each in run.failures if each.label == "new"), None):
        say("")
        print_failure(failure)
    say(
        "",
        f"The first of {counted(commits, 'commit')} at which {file} {found.regression.words}:",
        f"  {commit.id}",
        f"  {one_line(commit.subject)}",
        f"  {one_line(commit.author)}, {commit.date[:10]}",
    )
    if skipped := found.culprit.skipped:
        say("These come just before it and could not be judged, so one may be the cause:")
        say(*(f"  {each.id[:SHORT]}  {one_line(each.subject)}" for each in skipped))
    say(f"report: {found.evidence.path('report.html')}")


def _print_json(found: Bisected) -> None:
    culprit, evidence = found.culprit, found.evidence
    about = asdict(culprit.commit) if culprit else {}
    print_json(
        {
            "commit": about.get("id"),
            **{name: about.get(name) for name in ("subject", "author", "date")},
            "regression": found.regression and found.regression.name,
            "skipped": [each.id for each in culprit.skipped] if culprit else [],
            "tried": [{"commit": t.commit.id, "state": t.state, "why": t.why} for t in found.tried],
            "run": evidence and evidence.run.id,
            "comparison": evidence and evidence.comparison and evidence.comparison.as_json(),
        }
    )
