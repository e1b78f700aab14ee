"""Comparing in pieces finds what comparing the whole lists of tokens would."""

import re
import tracemalloc
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.problems.comparison import differences
from pipeline.problems.comparison.tokens import TokenComparison
from reports import scanning

SPACES = st.sampled_from([b" ", b" ", b"\n", b"  ", b" \r\n", b"\t\v\f   "])
WORDS = st.sampled_from([b"a", b"A", b"aa", b"1", b"1234567", b"\0", b""])
SAME = st.tuples(WORDS, SPACES).map(b"".join).map(lambda text: (text, text))
RESPACED = st.tuples(WORDS, SPACES, SPACES).map(lambda t: (t[0] + t[1], t[0] + t[2]))
PARTS = st.lists(st.one_of(SAME, RESPACED, st.tuples(WORDS, WORDS)), max_size=20)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(SAME, max_size=10), PARTS, st.integers(1, 9))
def test_every_difference_is_found_wherever_the_pieces_end(same, rest, piece_bytes):
    output, answer = (b"".join(part[side] for part in same + rest) for side in (0, 1))
    with pytest.MonkeyPatch.context() as patch:
        for module in (scanning, differences):
            patch.setattr(module, "PIECE_BYTES", piece_bytes)
        start = differences.shared_start(output, answer)
        tokens = list(differences.differing_tokens(output, answer, start))
        runs = list(differences.differing_runs(output, answer, start))
    pairs = list(zip_longest(output.split(), answer.split(), fillvalue=b""))
    pairs = pairs[: min(len(output.split()), len(answer.split())) + 1]
    before = len(output[:start].split())
    assert tokens == [(index - before, a, b) for index, (a, b) in enumerate(pairs) if a != b]
    found, wanted = (re.findall(rb"\S+|\s+", text) for text in (output, answer))
    pairs = enumerate(zip_longest(found, wanted, fillvalue=b""))
    assert runs == [(len(b"".join(found[:at])), a, b) for at, (a, b) in pairs if a != b]


def test_a_large_output_is_compared_without_a_list_of_its_tokens():
    answer = b"12 34\n" * 1_500_000
    output = answer.replace(b"\n", b" \n")[:-3] + b"5\n"
    TokenComparison().judge(answer + b"1", answer)  # Imports what it needs.
    tracemalloc.start()
    finding = TokenComparison().judge(output, answer)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert finding.message == "token 3000000: expected '34', found '35'"
    assert finding.line == 1_500_000
    assert peak < 20 << 20  # Such a list takes 120 MiB.
