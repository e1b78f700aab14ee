"""Scanning in pieces finds what splitting the whole text would."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reports import scanning

TEXTS = st.lists(st.sampled_from(b"ab  \n\n\t\r\v\f\x08\x0e\0\xff"), max_size=120).map(bytes)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(TEXTS, st.integers(0, 40), st.integers(1, 5))
def test_tokens_and_lines_are_found_wherever_the_pieces_end(data, index, piece_bytes):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scanning, "PIECE_BYTES", piece_bytes)
        assert [t for piece in scanning.pieces(data) for t in piece.split()] == data.split()
        assert scanning.count_tokens(data) == len(data.split())
        assert scanning.count_tokens(data, 3 * index) == len(data[: 3 * index].split())
        assert scanning.stripped_length(data) == len(data.rstrip())
        rest = data.split(None, index)[index:]
        assert scanning.token_offset(data, index) == (len(data) - len(rest[0]) if rest else None)
        rest = data.split(b"\n", index // 3)[index // 3 :]
        assert data[scanning.line_offset(data, index // 3) :] == b"".join(rest)
