"""A check that shows its states."""

from hardcase import Reject
from pipeline.model.verdict import Finding
from pipeline.problems.module.tracer import trace_check


def flipped(stack, flips, bound=10**6):
    """The trace of some flips of pancakes."""

    def check(output):
        state = list(stack)
        output.show(state)
        for move in range(1, len(flips) + 1):
            try:
                k = output.integer(1, len(state))
            except Reject as refusal:
                return Finding("illegal", f"move {move}: {refusal.message}", move=move)
            state[:k] = reversed(state[:k])
            output.show(state, f"flip {k}")
        return Finding("over_bound" if len(flips) > bound else "unsolved", bound=bound)

    return trace_check(check, "\n".join(map(str, flips)))
