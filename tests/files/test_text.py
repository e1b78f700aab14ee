"""Text as people save it."""

import os
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.files.text import MAX_FILE_MIB, clean, decode, read_file, read_text
from pipeline.model.errors import UserError

TEXT = "2 words\n\n  café\t \n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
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


@pytest.mark.parametrize("data", [b"5\0\n", b"1\0002\0\n", b"\xe9t\xe9\n", b"\xff\xfe\0\xdc\1\n"])
def test_binary_data_is_not_taken_for_text(data):
    assert clean(data) == data


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\ufeff")))
def test_utf8_is_never_changed_or_misread(text):
    assert clean(f"{text}\n".encode()) == f"{text}\n".encode()
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_settings_in_an_encoding_without_a_known_mark_are_refused(tmp_path, encoding):
    (tmp_path / "a.toml").write_bytes("jobs = 1".encode(encoding))
    with pytest.raises(UserError, match=r"a\.toml: holds zero bytes.*save it as UTF-8"):
        read_text(tmp_path / "a.toml")


def test_a_legacy_code_page_does_no_harm_in_a_comment_and_is_named(hc):
    Path("config.toml").write_bytes("jobs = 1\r\n# größe\r\n".encode("cp1252"))
    Path("sol.py").write_bytes("print(1)\n\n# сумма".encode("cp1251"))
    Path("p").mkdir()
    for name in ("1.in", "1.ans"):
        Path("p", name).write_text("1\n")
    said = hc("grade ./p sol.py").err
    assert "config.toml: line 2: some characters are not UTF-8" in said
    assert "sol.py: line 3: some characters are not UTF-8" in said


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
