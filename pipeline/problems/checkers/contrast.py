"""Says whether two outputs for one input can both be right, where there is no answer."""

from dataclasses import replace
from typing import NamedTuple

from pipeline.files.text import clean
from pipeline.model.errors import JudgeError
from pipeline.model.verdict import Finding
from pipeline.problems.checkers.comparing import ComparingChecker
from pipeline.problems.comparison.tokens import TokenComparison
from pipeline.problems.input import Input
from pipeline.problems.parts import PARTIAL, Checker


class Contrast(NamedTuple):
    """What the problem makes of one output when the other is taken as the answer."""

    finding: Finding
    first_is_answer: bool = False

    @property
    def differs(self) -> bool:
        return bool(self.finding.reason)


def contrast(checker: Checker, input: Input, first: bytes, second: bytes) -> Contrast | None:
    """None if the checker cannot tell.

    Only an output that passes as its own answer can stand in for one, since an answer file may have
    another form. Each is tried, as a checker gives up on an output that beats its answer.
    """
    if first == second:
        return Contrast(Finding())
    if isinstance(checker, ComparingChecker):
        return Contrast(contrast_tokens(input.flags.comparison, first, second))
    accepted = 0
    for first_is_answer, (answer, output) in enumerate([(second, first), (first, second)]):
        finding = _finding(checker, input, answer, output)
        if finding and not finding.reason:
            accepted += 1
        elif finding and serves_as_answer(checker, input, answer):
            return Contrast(finding, bool(first_is_answer))
    return Contrast(Finding()) if accepted == 2 else None


def contrast_tokens(comparison: TokenComparison, first: bytes, second: bytes) -> Finding:
    """Two right outputs may lie on either side of the answer, so the tolerance counts twice."""
    absolute, relative = (each and 2 * each for each in (comparison.absolute, comparison.relative))
    wide = replace(comparison, absolute=absolute, relative=relative)
    first, second = wide.text(first), wide.text(second)
    finding = wide.judge(first, second)
    return Finding() if finding.reason and wide.accepts(second, first) else finding


def serves_as_answer(checker: Checker, input: Input, output: bytes) -> bool:
    finding = _finding(checker, input, output, output)
    return finding is not None and not finding.reason


def _finding(checker: Checker, input: Input, answer: bytes, output: bytes) -> Finding | None:
    """None if it gives no verdict. Points that are withheld against a mere output are none."""
    try:
        finding = checker.check(input, clean(answer), output)
    except JudgeError:
        return None
    return None if finding.reason == PARTIAL else finding
