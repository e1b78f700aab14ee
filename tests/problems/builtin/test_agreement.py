"""The checkers against the plain replays, interpreted and compiled."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.problems.builtin import plain
from tests.problems.builtin.opened import (
    finding_on,
    generated,
    hint_on,
    opened,
    table_of,
    trace_of,
)

ODD_TOKENS = [
    *b"0 -0 +0 -1 +1 +2 002 1001 1002 29999 30000 30001 32768 65537 4294967297 L R U D".split(),
    *b"18446744073709551617 -65535 l d LL 1L L1 X + - +-1 1- 1.0 1e0 0x1 1_0 \0 1\0 \xff".split(),
    "\u0661".encode(),
    b"1\xa0",
    b"\x1c",
]
SPACES = [b" ", b"\n", b"\r\n", b"\t", b"  \n\n", b"\x0b", b"\x0c"]


def corrupted(name, moves, n, rng):
    """A right answer after a few mistakes in its moves, and perhaps in its tokens and spacing."""
    moves = [list(move) for move in moves]
    for _ in range(rng.choice((0, 1, 1, 2))):
        at = rng.randrange(len(moves) + 1)
        fresh = [rng.randint(1, n + rng.choice((0, 0, 1))) for _ in range(plain.WIDTH[name])]
        if name == "tanks":
            fresh[1] = rng.choice("LRUD")
        moves[at : at + rng.randrange(3)] = rng.choice(
            ([], [fresh], moves[at : at + 2][::-1], [fresh] * rng.choice((2, 25 * n)))
        )
    tokens = plain.text(moves).split()
    if rng.random() < 0.4:
        at = rng.randrange(len(tokens) + 1)
        tokens[at : at + rng.choice((0, 1, 1, 1))] = rng.choices(
            ODD_TOKENS, k=rng.choice((0, 1, 1))
        )
    spaces = rng.choices(SPACES[: rng.choice((2, 7))], k=len(tokens))
    output = b"".join(space + token for space, token in zip(spaces, tokens, strict=True))
    return output + rng.choice((b"", b"\n"))


def agreed_reason(name, table, output, **rules):
    expected = plain.judge(name, table.tolist(), output, **rules)
    finding = finding_on(name, table, output, **rules)
    assert (finding.reason, finding.move, finding.line)[: len(expected)] == expected
    assert finding_on(name, table, output, compiled=True, **rules) == finding
    assert finding.bound == plain.GAMES[name](table.tolist()).bound
    assert bool(finding.message) == bool(finding.reason)
    if not finding.reason:
        assert finding.lower_bound <= finding.moves <= finding.bound
    return finding.reason


@pytest.mark.parametrize(
    ("name", "rules"),
    [("color_tubes", {}), ("corrupted_order", {}), ("tanks", {}), ("tanks", {"collisions": True})],
)
def test_checker_agrees_with_the_plain_replay_on_corrupted_answers(name, rules):
    reasons = Counter()

    @settings(max_examples=200)
    @given(opened(name).examples(range(1, 7)), st.integers())
    def agrees(input, seed):
        table = table_of(name, input)
        moves, rng = plain.solve(name, table.tolist()), random.Random(seed)
        for _ in range(15):
            output = corrupted(name, moves, len(table), rng)
            reasons[agreed_reason(name, table, output, **rules)] += 1

    agrees()
    assert reasons.total() >= 2000
    assert min(reasons[r] for r in ("", "format", "over_bound", "illegal_move", "unsolved")) >= 30


@settings(max_examples=300)
@given(
    output=st.binary(max_size=30)
    | st.lists(st.sampled_from([b"1", b"2", b"3", *SPACES, *ODD_TOKENS]), max_size=12).map(
        b" ".join
    )
    | st.text("0123 \n+-LD", max_size=14).map(str.encode)
)
def test_any_bytes_get_the_plain_verdict_a_trace_and_no_false_hint(name, output):
    table = generated(name, "uniform", 5, 0)
    assert agreed_reason(name, table, output)
    assert trace_of(name, table, output).size == 5
    assert hint_on(name, table, output) == ""
