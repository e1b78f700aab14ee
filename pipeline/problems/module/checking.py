"""Calls a module's check, and turns what it says into a finding."""

import inspect
from typing import Any

from hardcase.authoring.outcomes import Accept, Reject
from hardcase.authoring.problem import Function
from hardcase.authoring.tokens import Tokens
from pipeline.model.verdict import Finding

_MAX_MESSAGE_CHARS = 500


class AnswerTokens(Tokens):
    """The expected answer, whose faults are not the solver's."""

    def _rejection(self, message: str) -> Exception:
        return ValueError(f"line {self.line} of the expected answer: {message}")


def takes_answer(check: Function) -> bool:
    parameters = inspect.signature(check).parameters.values()
    positional = [p for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    return sum(p.default is p.empty for p in positional) >= 3


def run_check(check: Function, value: Any, output: Tokens, *answer: Tokens) -> Finding:
    """Runs only under the guard."""
    try:
        outcome = check(value, output, *answer)
        if outcome is not None and not isinstance(outcome, Accept):
            raise TypeError(
                f"it returned a {type(outcome).__name__}; it must `raise Reject(...)`,"
                " or return nothing or an Accept"
            )
        output.end()
    except Reject as rejection:
        return _rejected(rejection)
    return _accepted(outcome or Accept())


def _accepted(outcome: Accept) -> Finding:
    moves, bound = outcome.moves, outcome.bound
    over = moves is not None and bound is not None and moves > bound
    return Finding(
        reason="over_bound" if over else "",
        message=f"{moves} moves, and the bound is {bound}" if over else "",
        moves=moves,
        bound=bound,
        lower_bound=outcome.lower_bound,
        score=outcome.score,
    )


def _rejected(rejection: Reject) -> Finding:
    move, line = rejection.move, rejection.line
    if move is None:
        place = "" if line is None else f"line {line}: "
    else:
        place = f"move {move}: " if line is None else f"move {move} (line {line}): "
    return Finding(rejection.reason, place + message_of(rejection), move=move, line=line)


def message_of(rejection: Reject) -> str:
    """Bounded, since it may quote a solver's output."""
    text = rejection.message
    return text if len(text) <= _MAX_MESSAGE_CHARS else text[:_MAX_MESSAGE_CHARS] + "…"
