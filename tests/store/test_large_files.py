"""A large test is stored once, whole, and outlives its file."""

import json
import pickle
import shutil
import zlib
from pathlib import Path

import pytest

from pipeline.model.cases import content_hash
from pipeline.model.errors import JudgeError, UserError
from pipeline.planning.fixed_plan import Files
from pipeline.problems.testsets.case_files import CaseFile
from pipeline.runs.driver import Interrupted
from pipeline.runs.phases.storing import store_files
from pipeline.store.database import open_store

LARGE = b"".join(b"%d\n" % number for number in range(300_000))


@pytest.fixture
def store(tmp_path):
    with open_store(tmp_path, create=True) as opened:
        yield opened


def planned(folder, *contents):
    files = Files()
    for number, data in enumerate(contents):
        (folder / f"{number}.in").write_bytes(data)
        files.cases([CaseFile(str(number), "tests", folder / f"{number}.in")])
    return files


def test_a_file_that_the_store_has_is_not_read_again(store, tmp_path):
    contents = b"", LARGE, b"1 2\n", LARGE + b"1", LARGE + b"2"
    files = planned(tmp_path, *contents)
    store_files(store, files, lambda: None)
    for path in files.paths.values():
        path.unlink()
    store_files(store, files, lambda: None)
    sent = pickle.loads(pickle.dumps(store.files([*files.paths, ""])))
    assert sent == {content_hash(data): data for data in contents}


@pytest.mark.parametrize("then", [b"1 2\n", LARGE], ids=len)
@pytest.mark.parametrize("now", [LARGE[:-1], LARGE + b"1", b"x" + LARGE[1:], b""], ids=len)
def test_a_file_that_has_changed_is_not_stored_under_its_old_hash(store, tmp_path, then, now):
    files = planned(tmp_path, then)
    (tmp_path / "0.in").write_bytes(now)
    with pytest.raises(UserError, match=r"0\.in changed while it was being read"):
        store_files(store, files, lambda: None)
    assert not store.has(content_hash(then))


def test_storing_a_large_file_can_be_stopped_halfway(store, tmp_path):
    pauses = iter(range(2))

    def pause():
        if next(pauses, None) is None:
            raise Interrupted

    with pytest.raises(Interrupted):
        store_files(store, planned(tmp_path, bytes(5 << 20)), pause)
    assert store.column("SELECT count(*) FROM blobs") == [0]


def test_a_large_file_of_an_older_store_is_read(store):
    store.insert("blobs", {"hash": "old", "packed": zlib.compress(LARGE, 1)})
    assert store.get("old") == LARGE


@pytest.mark.parametrize("at", [6, 8, 5000, -1])
def test_damage_to_a_large_file_is_noticed(store, at):
    digest = store.put(LARGE)
    packed = bytearray(store.column("SELECT packed FROM blobs")[0])
    packed[at] ^= 0x10
    store.update("blobs", {"hash": digest}, packed=packed)
    with pytest.raises(UserError, match="is missing or broken"):
        store.get(digest)
    with pytest.raises(JudgeError, match="the store is damaged"):
        pickle.loads(pickle.dumps(store.files([digest])))[digest]


@pytest.mark.slow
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
