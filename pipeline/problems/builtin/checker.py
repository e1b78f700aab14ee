"""Judges an answer to any of the built-in problems."""

import numpy as np

from generators.space import Table
from pipeline.model.verdict import Finding
from pipeline.problems.builtin.engine import Engine
from pipeline.problems.builtin.rules import Fault, Rules, counted
from pipeline.problems.builtin.scanner import Answer

MOVES_PAST_BOUND = 20
"""How many moves beyond the bound are kept, to be shown. The rest are only counted."""

_LARGEST_COUNT = 10**18
"""A larger k is not recorded as a number of moves: it would not fit a 64-bit column."""


class MoveChecker:
    def __init__(self, rules: Rules, engine: Engine) -> None:
        self.rules = rules
        self.width = len(rules.move_syntax.split())
        self._engine = engine

    def read(self, table: Table, output: bytes, bound: int) -> Answer:
        engine = self._engine if self._engine.compiles(len(output) + table.size) else None
        keep = (bound + MOVES_PAST_BOUND) * self.width
        return Answer(output, self.rules.ends_in_direction, keep, engine)

    def play(self, table: Table, answer: Answer, count: int) -> tuple[Table, int, int]:
        """Plays up to `count` moves. Returns the state, the moves played, and the next's fault."""
        rules = self.rules
        args = rules.size(table), answer.values, count, *rules.switches
        if answer.engine:
            state = table.astype(np.int32, order="C").ravel()
            played, fault = answer.engine.run_compiled(rules.replay, state, *args)
            return state.astype(np.int64).reshape(table.shape), played, fault
        cells = table.ravel().tolist()
        played, fault = rules.replay(cells, *args)
        return np.fromiter(cells, np.int64).reshape(table.shape), played, fault

    def check(self, table: Table, output: bytes) -> Finding:
        rules = self.rules
        fewest, bound = rules.bounds(table)
        answer = self.read(table, output, bound)
        k = answer.announced
        figures = None if k is None or k > _LARGEST_COUNT else k, bound, fewest

        if k is None or answer.tokens != k * self.width or answer.stop < len(output):
            error, offset = self._format_error(answer)
            line = answer.line(offset)
            message = f"line {line}: {error.message}"
            return Finding("format", message, error.symptom, None, line, *figures)

        if k > bound:
            limit = "the minimum" if rules.bound_is_minimum else "the bound"
            message = f"{counted(k, 'move')}, which is {k - bound} more than {limit} of {bound}"
            line = answer.line(answer.offset(bound * self.width))
            return Finding("over_bound", message, "", bound + 1, line, *figures)

        state, played, fault = self.play(table, answer, k)
        if fault:
            move, words, line = next(answer.moves(played, self.width))
            error = rules.illegal_move(state, fault, move, words)
            message = f"move {played + 1} (line {line}): {error.message}"
            return Finding("illegal_move", message, error.symptom, played + 1, line, *figures)

        if rest := rules.unfinished(state):
            message = f"after {counted(k, 'move')}, {rest}"
            return Finding("unsolved", message, "", None, None, *figures)
        return Finding("", "", "", None, None, *figures)

    def _format_error(self, answer: Answer) -> tuple[Fault, int]:
        """The first thing that is wrong with the form of an answer, and its offset."""
        output, k = answer.output, answer.announced
        opening, _ = next(answer.words(0), ("", 0))
        start = len(output) - len(output.lstrip())
        if not opening:
            return Fault("empty", "the output is empty; it must start with k, even if 0"), 0
        if k is None:
            message = f"expected k, the number of moves, but found '{opening}'"
            return Fault("bad_count", message), start

        whole, extra = divmod(answer.tokens, self.width)
        found = counted(whole, "move") + (f" and {counted(extra, 'token')}" if extra else "")
        if answer.tokens > k * self.width:
            message = f"k is {opening}, but the output goes on: it has {found}"
            return Fault("too_many_moves", message), answer.offset(k * self.width)
        if answer.stop == len(output):
            message = f"k is {opening}, but the output ends after {found}"
            last = answer.offset(answer.tokens - 1) if answer.tokens else start
            return Fault("too_few_moves", message), last

        word, _ = next(answer.words(answer.stop))
        if whole == k:
            message = f"expected the end after {found}, but found '{word}'"
            return Fault("trailing_text", message), answer.stop
        if self.rules.ends_in_direction and extra == self.width - 1:
            symptom, wanted = "bad_direction", "L, R, U or D"
        else:
            symptom, wanted = "bad_number", "an integer"
        message = f"expected {wanted} in move {whole + 1} ({self.rules.move_syntax})"
        return Fault(symptom, f"{message}, but found '{word}'"), answer.stop
