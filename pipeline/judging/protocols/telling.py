"""Writes the dialogue of a failure as the judge saw it, with where and why it ended."""

from copy import copy

from pipeline.execution.alarm import unhurried
from pipeline.execution.launching.dictation import Reading
from pipeline.model.dialogue import JUDGE, SOLVER, Dialogue
from pipeline.model.verdict import Finding, Verdict
from pipeline.problems.protocols.referee import Pass
from reports.wording import one_line


@unhurried()
def told(dialogue: Dialogue, last: Pass | None, verdict: Verdict, finding: Finding) -> str:
    """`last` is None if the last pass did not come to its end. This may run the judge again."""
    talk = last.conversation if last else None
    reading = last.reading() if last and (talk or verdict is Verdict.WA) else None
    remarks = []
    if last and reading:
        dialogue = _as_read(dialogue, last, reading)
        if last.solver.stdout[len(reading.read) :].strip():
            remarks.append("[the solver wrote more, which the judge never read]")
    elif dialogue.last_turn() and not (talk and talk.deadlock and not talk.unread):
        remarks.append("[the judge may not have read the solver's last turns]")
    turn = dialogue.last_turn()
    if verdict is not Verdict.WA:
        ending = f"{verdict} after {turn}" if turn else str(verdict)
    elif talk and talk.accepted:
        ending = "the judge rejected the outcome of the whole dialogue"
    elif not turn:
        ending = "the judge rejected, having read nothing from the solver"
    elif not reading:
        ending = f"the judge rejected at or before {turn}"
    elif reading.wanted_more:
        ending = f"the judge rejected at the end of the solver's output, after {turn}"
    else:
        ending = f"the judge rejected after reading {turn}"
    if dialogue.pass_number > 1:
        ending = f"in pass {dialogue.pass_number}, {ending}"
    remarks.append(f"[end: {ending}: {one_line(finding.message or finding.reason)}]")
    return dialogue.text(finding.message) + "".join(f"{each}\n" for each in remarks)


def _as_read(carried: Dialogue, last: Pass, reading: Reading) -> Dialogue:
    """Outside a conversation, the solver had its input at once and heard no reply."""
    dialogue = copy(carried)
    dialogue.restart_pass()
    plain = [(JUDGE, last.heard), (SOLVER, reading.read)]
    for speaker, data in reading.exchange if last.conversation else plain:
        dialogue.add(speaker, data)
    return dialogue
