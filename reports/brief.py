"""What a log or a CI job's page shows of a failure below its message."""

from reports.model import Failure
from reports.wording import clip, printable

_BYTES, _LINES = 400, 12


def brief_lines(failure: Failure) -> list[str]:
    """The line that a sanitizer blames, and the input or its start.

    The input's lines begin with a bar, so that a CI server takes none for a command to itself.
    """
    finding, _, code = printable(failure.sanitizer).partition("\n")
    lines = [f"sanitizer: {clip(finding)}"] if finding and finding not in failure.message else []
    lines += [f"| {clip(' '.join(code.split()))}"] if code else []
    if input := failure.input:
        start = input[:_BYTES].removesuffix(b"\n").split(b"\n")
        is_whole = len(input) <= _BYTES and len(start) <= _LINES
        lines.append("input:" if is_whole else f"input (the start of {len(input):,} bytes):")
        text = clip(printable(b"\n".join(start[:_LINES])), 2 * _BYTES)
        lines += [f"| {line}" for line in text.split("\n")]
    return lines
