"""A comparison in which spaces and line breaks count too."""

import re
from dataclasses import asdict, dataclass
from itertools import zip_longest

from pipeline.model.verdict import Finding
from pipeline.problems.checkers.tokens import TokenComparison

WRONG_LAYOUT = "wrong_layout"

_TOKEN = re.compile(rb"\S+")
_SHOWN_BYTES = 60


@dataclass(frozen=True, slots=True)
class LayoutComparison(TokenComparison):
    """Unless `exact`, spaces at the end of a line and blank lines at the end do not count."""

    exact: bool = False

    def judge(self, output: bytes, answer: bytes) -> Finding:
        if (finding := TokenComparison.judge(self, output, answer)).reason or output == answer:
            return finding
        pairs = zip_longest(_lines(output, self.exact), _lines(answer, self.exact))
        for number, (given, right) in enumerate(pairs, 1):
            if given != right and _spacing(given) != _spacing(right):
                both = enumerate(zip_longest(given or b"", right or b""))
                start = max(0, next((at for at, (a, b) in both if a != b), 0) - _SHOWN_BYTES // 2)
                message = f"expected {_show(right, start)}, found {_show(given, start)}"
                return Finding(WRONG_LAYOUT, f"line {number}: {message}", line=number)
        return finding

    def accepts(self, output: bytes, answer: bytes) -> bool:
        return not self.judge(output, answer).reason


def compared_by(comparison: TokenComparison, mode: str) -> TokenComparison:
    """With the same tolerances, by "tokens", by "lines" or "exact"."""
    kept = asdict(comparison) | {"exact_spaces": False}
    return (
        TokenComparison(**kept)
        if mode == "tokens"
        else LayoutComparison(**kept, exact=mode == "exact")
    )


def _spacing(line: bytes | None) -> bytes | None:
    """Tokens that were accepted may still differ, in letter case or within a tolerance."""
    return line and _TOKEN.sub(b"x", line)


def _lines(text: bytes, exact: bool) -> list[bytes]:
    return text.splitlines() if exact else [line.rstrip() for line in text.rstrip().splitlines()]


def _show(line: bytes | None, start: int) -> str:
    if line is None:
        return "the end of the output"
    text = line[start : start + _SHOWN_BYTES].decode(errors="replace")
    return repr("…" * bool(start) + text + "…" * (len(line) > start + _SHOWN_BYTES))
