"""Says how a rejected output is nearly the answer: in other characters, or in another order."""

from dataclasses import replace

from pipeline.files.lookalikes import first_lookalike, in_ascii
from pipeline.problems.comparison.tokens import Spacing, TokenComparison

_MOST_BYTES = 4 << 20
_REORDERED = "the output has the answer's {} in another order; if any order is right, {}"


def near_miss(comparison: TokenComparison, output: bytes, answer: bytes) -> str:
    if max(len(output), len(answer)) > _MOST_BYTES or comparison.accepts(output, answer):
        return ""
    if comparison.accepts(in_ascii(output), in_ascii(answer)):
        role, text = ("answer", answer) if first_lookalike(answer) else ("output", output)
        return f"only lookalike characters differ: in the {role}, {first_lookalike(text)}"
    by_token = replace(comparison, spacing=Spacing.TOKENS)
    if by_token.accepts(output, answer):
        return ""
    any_order = replace(comparison, spacing=Spacing.ANY_ORDER)
    if any_order.accepts(output, answer):
        parts = "lines" if b"\n" in answer.strip() else "tokens"
        return _REORDERED.format(parts, "use --compare any-order")
    if any_order.accepts(output, b" ".join(answer.split())):
        return _REORDERED.format("tokens", "write a checker, from `hardcase init checker`")
    return ""
