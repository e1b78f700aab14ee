"""A large test is stored once, whole, and outlives its file."""

import json
import pickle
import shutil
import zlib
from pathlib import Path

import pytest

from pipeline.model.cases import content_hash
from pipeline.model.errors import UserError
from pipeline.store.database import open_store

LARGE = b"".join(b"%d\n" % number for number in range(300_000))


@pytest.fixture
def store(tmp_path):
    with open_store(tmp_path, create=True) as opened:
        yield opened


@pytest.mark.parametrize("data", [b"", b"1 2\n", LARGE], ids=len)
def test_a_file_that_the_store_has_is_not_read_again(store, data):
    digest = content_hash(data)
    assert store.put_parts([data[:3], data[3:]], digest, len(data))
    parts = iter([data])
    assert store.put_parts(parts, digest, len(data))
    assert list(parts) == [data]
    assert pickle.loads(pickle.dumps(store.files([digest, ""]))) == {digest: data}


@pytest.mark.parametrize("now", [LARGE[:-1], LARGE + b"1", b"x" + LARGE[1:]], ids=len)
def test_a_file_that_has_changed_is_not_stored_under_its_old_hash(store, now):
    assert not store.put_parts([now], content_hash(LARGE), len(LARGE))
    assert not store.has(content_hash(LARGE))


def test_a_large_file_of_an_older_store_is_read(store):
    store.insert("blobs", {"hash": "old", "zlib": zlib.compress(LARGE, 1)})
    assert store.get("old") == LARGE


@pytest.mark.parametrize("at", [6, 8, 5000, -1])
def test_damage_to_a_large_file_is_noticed(store, at):
    digest = store.put(LARGE)
    packed = bytearray(store.column("SELECT zlib FROM blobs")[0])
    packed[at] ^= 0x10
    store.update("blobs", {"hash": digest}, zlib=packed)
    with pytest.raises(UserError, match="is missing or broken"):
        store.get(digest)


def test_a_large_failure_is_shown_and_replayed_after_its_test_has_changed(hc):
    Path("p/tests").mkdir(parents=True)
    Path("p/tests/1.in").write_bytes(LARGE)
    Path("p/tests/1.ans").write_bytes(LARGE + b"end\n")
    Path("copy.sh").write_text("#!/bin/sh\nexec cat\n")
    hc("grade ./p copy.sh", code=1)
    (saved,) = Path("hardcase-out/latest/failures").iterdir()
    assert json.loads((saved / "failure.json").read_text())["token"] == 300_001
    assert (saved / "input.txt").read_bytes() == (saved / "output.txt").read_bytes() == LARGE
    assert (saved / "answer.txt").read_bytes() == LARGE + b"end\n"
    shutil.rmtree("hardcase-out/runs")
    Path("p/tests/1.in").write_text("1\n")
    Path("p/tests/1.ans").write_text("1\n")
    for command in ("show", "replay"):
        assert "token 300001: expected 'end'" in hc(f"{command} {saved.name}", code=None).out


def test_a_checker_is_still_tried_when_the_first_large_test_is_invalid(hc):
    Path("p/tests").mkdir(parents=True)
    for name, text in (("1", b"x" * (5 << 20)), ("2", b"2\n")):
        Path(f"p/tests/{name}.in").write_bytes(text)
        Path(f"p/tests/{name}.ans").write_text("2\n")
    Path("p/validator.sh").write_text('#!/bin/sh\n[ "$(head -c 1)" = 2 ]\n')
    Path("p/checker.sh").write_text("#!/bin/sh\nexit 0\n")
    Path("copy.sh").write_text("#!/bin/sh\nexec cat\n")
    graded = hc("grade ./p copy.sh", code=None)
    assert "accepts both an empty output and garbage" in graded.out + graded.err
