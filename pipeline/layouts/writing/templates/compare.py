#!/usr/bin/env python3
"""Compares the output with the answer. Called as `compare.py INPUT ANSWER FEEDBACK/ < OUTPUT`."""

# ruff: noqa: B905

from __future__ import annotations

import re
import sys
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from decimal import Context, Decimal
from pathlib import Path
from typing import NamedTuple

REAL = re.compile(rb"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
EXACT = Context(prec=200, traps=[])

Item = tuple[bytes, ...]


class Comparison(NamedTuple):
    spacing: str
    """One of "lines", "exact" and "any-order"."""
    ignore_case: bool
    absolute: float | None
    relative: float | None

    def main(self) -> int:
        fault = self.fault(sys.stdin.buffer.read(), Path(sys.argv[2]).read_bytes())
        Path(sys.argv[3], "judgemessage.txt").write_text(fault)
        return 43 if fault else 42

    def fault(self, output: bytes, answer: bytes) -> str:
        """Empty if the output is right."""
        given, right = self.lines(output), self.lines(answer)
        if self.spacing == "any-order":
            return "" if self.in_any_order(given, right) else "no order makes it the answer"
        for number, (ours, theirs) in enumerate(zip(given, right), 1):
            if ours != theirs and not (
                re.sub(rb"\S+", b"x", ours) == re.sub(rb"\S+", b"x", theirs)
                and all(map(self.alike, ours.split(), theirs.split()))
            ):
                return f"line {number}: expected {theirs[:60]!r}, found {ours[:60]!r}"
        return (
            "" if len(given) == len(right) else f"expected {len(right)} lines, found {len(given)}"
        )

    def lines(self, text: bytes) -> list[bytes]:
        text = (text.lower() if self.ignore_case else text).removeprefix(b"\xef\xbb\xbf")
        if self.spacing == "exact":
            return text.splitlines()
        return [line.rstrip() for line in text.rstrip().splitlines()]

    def is_number(self, token: bytes) -> bool:
        """Whether a tolerance applies to it."""
        return (self.absolute, self.relative) != (None, None) and bool(REAL.fullmatch(token))

    def span(self, token: bytes) -> tuple[Decimal, Decimal]:
        """The least and the greatest number that may stand for this one of the answer."""
        value = EXACT.create_decimal(token.decode())
        share = EXACT.multiply(Decimal(repr(self.relative or 0)), EXACT.abs(value))
        room = EXACT.max(Decimal(repr(self.absolute or 0)), share) if value.is_finite() else 0
        return EXACT.subtract(value, room), EXACT.add(value, room)

    def alike(self, given: bytes, right: bytes) -> bool:
        if given == right or not (self.is_number(given) and self.is_number(right)):
            return given == right
        (low, high), value = self.span(right), EXACT.create_decimal(given.decode())
        return value.is_finite() and low <= value <= high

    def in_any_order(self, output: list[bytes], answer: list[bytes]) -> bool:
        """The answer's lines, or the tokens of its one line, each as often as there."""
        given, right = ([tuple(x.split()) for x in text if x.strip()] for text in (output, answer))
        if len(right) == 1:
            given, right = [(t,) for line in given for t in line], [(t,) for t in right[0]]
        if Counter(given) == Counter(right):
            return True
        # Only items that differ in nothing but their numbers can be partners.
        groups: dict[Item, tuple[list[Item], list[Item]]] = defaultdict(lambda: ([], []))
        for side, items in enumerate((given, right)):
            for item in items:
                groups[tuple(b"" if self.is_number(t) else t for t in item)][side].append(item)
        return all(self.can_be_paired(*each) for each in groups.values())

    def can_be_paired(self, given: list[Item], right: list[Item]) -> bool:
        """Sorting pairs most of them off, and augmenting paths the rest."""
        if len(given) != len(right):
            return False
        columns = [at for at, token in enumerate(right[0]) if self.is_number(token)]
        if not columns:
            return True
        columns.sort(key=lambda at: -len({item[at] for item in right}))

        def numbers(item: Item) -> list[Decimal]:
            return [EXACT.create_decimal(item[at].decode()) for at in columns]

        given, right = sorted(given, key=numbers), sorted(right, key=numbers)
        keys = [numbers(item)[0] for item in given]
        pairs = enumerate(zip(given, right))
        partner = {at: at for at, (a, b) in pairs if all(map(self.alike, a, b))}
        for start in [at for at in range(len(right)) if at not in partner]:
            # For each item of the answer on the way: the one before it, and its present partner.
            came_from: dict[int, tuple[int, int] | None] = {start: None}
            queue, step = [start], None
            for wanted in queue:
                low, high = self.span(right[wanted][columns[0]])
                for at in range(bisect_left(keys, low), bisect_right(keys, high)):
                    if partner.get(at) in came_from:
                        continue
                    if all(map(self.alike, given[at], right[wanted])):
                        if at not in partner:
                            step = wanted, at
                            break
                        came_from[partner[at]] = wanted, at
                        queue.append(partner[at])
                if step:
                    break
            if not step:
                return False
            while step:
                partner[step[1]] = step[0]
                step = came_from[step[0]]
        return True
