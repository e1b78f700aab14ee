"""The message of an ICPC output validator, which a package's expectations may search."""

from collections.abc import Sequence

from pipeline.model.expectations import NOT_THE_JUDGE_MESSAGE
from pipeline.model.facts import Execution
from pipeline.problems.program import first_message

MESSAGES = ("feedback/judgemessage.txt", "feedback/teammessage.txt")

_SURELY_KEPT = 1000


def validator_message(execution: Execution, sought: Sequence[str]) -> str:
    """Only judgemessage.txt is searched, and all of it, though a record keeps just the start."""
    judge, team = (execution.files.get(name, b"") for name in MESSAGES)
    message = first_message(judge, team, execution.stderr)
    if not judge.strip():
        misleads = any(text in message for text in sought)
        return NOT_THE_JUDGE_MESSAGE + message if misleads else message
    later = [text for text in sought if text.encode() in judge]
    return "".join(f"…{text}… " for text in later if text not in message[:_SURELY_KEPT]) + message
