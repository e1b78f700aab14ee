"""Prints one failure: its case, its picture, and how to run it again."""

import json as json_module
import os
import sys
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pipeline.cli.text import excerpt, print_json, say
from pipeline.model.records import Doubt, Evidence, Replayed
from pipeline.model.verdict import Verdict
from pipeline.triage.steps import GUESSED, Certain
from reports.dialogue import dialogue_lines
from reports.model import Failure, StepFinding
from reports.places import parting, where_one_ends
from reports.terminal import picture
from reports.wording import counted, one_line

_REPLAY_FIELDS = ("verdict", "reason", "message", "size", "moves", "bound", "cpu_s", "memory_mib")


def failure_title(failure: Failure) -> str:
    size = "" if failure.size is None else f", size {failure.size:,}"
    both = f" and {failure.other_solver}" if failure.is_disagreement else ""
    who = one_line(f"{failure.solver}{both} on {failure.problem}")
    title = f"{failure.verdict} ({failure.reason})  {who}{size}"
    marks = [
        counted(failure.count, "case") if failure.count > 1 else "",
        failure.doubt,
        "known" if failure.known else "",
    ]
    if any(marks):
        title += f"  [{', '.join(filter(None, marks))}]"
    return f"{failure.id}  {title}"


def doubt_lines(failure: Failure) -> list[str]:
    heading = "disputed, so it does not count" if failure.disputed else "warning"
    return [f"{heading}: {doubt}" for doubt in failure.doubts]


def print_failure(failure: Failure, with_triage: bool = False) -> None:
    say(failure_title(failure), failure.message)
    say(f"found on {failure.case}" + (f"; {failure.shrinking}" if failure.shrinking else ""))
    if failure.doubt == Doubt.FLAKY:
        say("flaky: it does not fail every time")
    say(*doubt_lines(failure))
    trace = failure.trace if failure.verdict == Verdict.WA else None
    _print_case(failure.solver, failure, trace, failure.sanitizer)
    if with_triage and failure.triage:
        say("", "triage:", *(f"  {each.step}: {each.text}" for each in failure.triage))
    say("", f"replay: {failure.replay_command}")
    if with_triage and failure.verdict != Verdict.JE:
        say(f"debug: {failure.replay_command.replace('replay', 'debug', 1)}")


def print_replay(replayed: Replayed, failure: Failure, stored_source: bool, json: bool) -> None:
    evidence, record = replayed.evidence, replayed.evidence.record
    if evidence.guessed and not failure.doubts:  # Its triage is that of the shrunk input.
        failure = replace(failure, triage=[StepFinding(Certain.name, GUESSED, warns=True)])
    if json:
        fields = {name: getattr(record, name) for name in _REPLAY_FIELDS}
        extra = {"hint": evidence.hint, "sanitizer": replayed.sanitizer}
        extra |= {"dialogue": evidence.dialogue} if evidence.dialogue else {}
        saved = {"id": failure.id, "disputed": failure.disputed, "doubts": failure.doubts}
        print_json({**saved, "solver": replayed.solver, **fields, **extra})
        return
    verdict = f"{record.verdict} ({record.reason})" if record.reason else record.verdict
    solver = f"{replayed.solver}, as it was then" if stored_source else replayed.solver
    say(f"{failure.id}  {verdict}  {solver}")
    if record.doubt == Doubt.UNCHECKED:
        say(record.message)
    if record.verdict == Verdict.AC and replayed.sanitizer:
        say(f"warning: {replayed.sanitizer}")
    if record.verdict != Verdict.AC:
        say(record.message)
        say(*(doubt_lines(failure) if record.verdict != Verdict.CE else ()))
        drawn = evidence.trace if record.verdict == Verdict.WA else None
        _print_case(
            replayed.solver, evidence, json_module.loads(drawn or "null"), replayed.sanitizer
        )
        if stored_source:
            say("", "To try a corrected solver, add its name to this command.")


def _print_case(
    solver: str, case: Failure | Evidence, trace: Mapping[str, Any] | None, sanitizer: str
) -> None:
    other, answer, second_input = case.other or ("", case.answer, None)
    line = answer_line = case.line
    token = case.token or (None if trace else where_one_ends(case.output, answer))
    if places := parting(case.output, answer, token):
        line, answer_line = (spot.line if spot else None for spot in places)
    say(*excerpt("input", case.input))
    if other:
        title = "second output" if second_input else f"output of {other}"
        say(*excerpt(f"output of {solver}", case.output, line) or ["", f"{solver} prints nothing"])
        say(*excerpt("second input", second_input or b""))
        say(*excerpt(title, answer or b"", answer_line) or ["", f"the {title} is empty"])
    else:
        say(*excerpt("expected", answer or b"", answer_line))
        say(*(dialogue_lines(case.dialogue) or excerpt("output", case.output, line)))
    say(*excerpt("stderr", case.stderr, last=True))
    if trace:
        print(f"\n{picture(trace, colour=sys.stdout.isatty() and not os.environ.get('NO_COLOR'))}")
    for name, words in (("hint", case.hint), ("sanitizer", sanitizer)):
        if words:
            say("", f"{name}: {words}")
