"""Reads what `vis` and `tester` print. They exit with 0 whatever they think of an output."""

from pipeline.model.errors import JudgeError
from pipeline.model.verdict import Finding
from pipeline.problems.checkers.scores import SCORE_LINE, printed_score
from pipeline.problems.comparison.tokens import WRONG_ANSWER
from pipeline.problems.program import first_message


def read_score(title: str, *streams: bytes) -> Finding:
    """`Score = 0` with a reason, before or after it, rejects the output."""
    if (score := printed_score(title, *streams)) is None:
        raise JudgeError(f"{title} printed no line `Score = N`", b"".join(streams))
    message = first_message(*(SCORE_LINE.sub(b"", stream) for stream in streams))
    if score == 0 and message:
        return Finding(WRONG_ANSWER, message)
    return Finding(message=message, score=score)
