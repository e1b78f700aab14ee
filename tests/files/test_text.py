"""Text as people save it."""

import os
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.files.text import MAX_FILE_MIB, clean, decode, read_file
from pipeline.model.errors import UserError

TEXT = "2 words\n\n  café\t \n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", name) for name in ("utf-8", "utf-16-le", "utf-16-be")]
    + [("\ufeff", name) for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")],
)
def test_every_encoding_and_line_end_gives_the_same_text(mark, encoding, ending):
    assert clean((mark + TEXT.replace("\n", ending)).encode(encoding)) == TEXT.encode()


@pytest.mark.parametrize(
    ("data", "cleaned"),
    [(b"", b""), (b"\xef\xbb\xbf", b""), (b"1", b"1\n"), (b"caf\xe9\n", b"caf\xe9\n")],
)
def test_a_last_line_is_ended_and_other_bytes_are_kept(data, cleaned):
    assert clean(data) == cleaned


@given(st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xff\xfe\0\0"]), st.binary())
def test_any_bytes_give_whole_lines(mark, data):
    cleaned = clean(mark + data)
    assert b"\r" not in cleaned
    assert cleaned[-1:] in (b"", b"\n")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["é = 3", "# größe", "José/ñ.py “x” €", "# ééééààààùùù ÅÄÖ"])
def test_short_settings_are_read_as_they_were_written(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(st.text(), st.binary())
def test_utf8_is_never_misread_and_any_bytes_give_text(text, data):
    assert decode(text.encode()) == text
    assert bool(decode(data)) == bool(data)


def test_a_file_and_a_pipe_are_read_as_they_are(tmp_path):
    (tmp_path / "a.in").write_bytes(b"1\r\n")
    assert read_file(tmp_path / "a.in") == b"1\r\n"
    source, sink = os.pipe()
    os.write(sink, b"2\r\n")
    os.close(sink)
    with open(source):
        assert read_file(tmp_path / f"/dev/fd/{source}") == b"2\r\n"


@pytest.mark.parametrize("name", ["missing.in", "."])
def test_what_cannot_be_read_is_named(tmp_path, name):
    with pytest.raises(UserError, match=re.escape(f"{tmp_path / name}: cannot read it")):
        read_file(tmp_path / name)


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge.in").open("wb") as file:
        file.truncate((MAX_FILE_MIB << 20) + 1)
    with pytest.raises(UserError, match=f"limit of {MAX_FILE_MIB} MiB"):
        read_file(tmp_path / "huge.in")
