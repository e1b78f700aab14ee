import os
from pathlib import Path

import pytest

from pipeline.model.errors import UserError
from pipeline.store.database import open_store
from pipeline.store.written import WrittenFiles
from tests.harness import OUT, failures


@pytest.fixture
def store(tmp_path):
    with open_store(tmp_path, create=True) as opened:
        yield opened


def problem(input="1 2\n"):
    Path("p/tests").mkdir(parents=True)
    Path("p/tests/1.in").write_text(input)
    Path("p/tests/1.ans").write_text("3\n")
    Path("s").mkdir()
    for name in "ab":
        Path(f"s/{name}.sh").write_text(f"#!/bin/sh\necho {name}\n")


def test_our_own_file_is_replaced_until_it_is_edited(store):
    path = store.out / "marks.csv"
    for text in (b"first", b"second"):
        WrittenFiles(store).write({path: text})
    assert path.read_bytes() == b"second"
    path.write_bytes(b"edited")
    for text in (b"third", b"fourth"):
        WrittenFiles(store).write({path: text})
    assert path.read_bytes() == b"edited"
    assert (store.out / "hardcase-marks.csv").read_bytes() == b"fourth"


@pytest.mark.parametrize("make", [Path.mkdir, os.mkfifo, lambda path: path.symlink_to("gone")])
def test_what_is_no_plain_file_is_never_ours(store, make):
    make(store.out / "index.html")
    assert not WrittenFiles(store).may_replace(store.out / "index.html")


def test_the_history_page_of_the_first_release_is_ours(store):
    page = store.out / "index.html"
    page.write_text("<!doctype html>\n<head>\n<title>History · hardcase</title>\n")
    assert WrittenFiles(store).may_replace(page)
    page.write_text("<title>My notes on hardcase</title>")
    assert not WrittenFiles(store).may_replace(page)


@pytest.mark.parametrize("suffix", ["-wal", "-shm", "-journal"])
def test_sqlite_does_not_get_a_file_of_the_users(tmp_path, suffix):
    (tmp_path / f"results.db{suffix}").write_text("mine")
    with pytest.raises(UserError, match="untouched"), open_store(tmp_path, create=True):
        pass
    assert os.listdir(tmp_path) == [f"results.db{suffix}"]


def test_no_command_touches_the_users_files(hc):
    problem()
    OUT.mkdir()
    mine = [OUT / "index.html", OUT / "latest"]
    for path in mine:
        path.write_text("mine")
    assert "hardcase-index.html" in hc("grade ./p s", code=1).err
    (run,) = (OUT / "runs").iterdir()
    exported = [Path(line) for line in hc("export ./p saved").out.split()]
    failure = next(run.glob("failures/*"))
    mine += [run / "gradebook.csv", run / "notes.txt", failure / "input.txt", exported[1]]
    for path in mine:
        path.write_text("mine")
    assert "hardcase-gradebook.csv" in hc("report").out
    assert "stays" in hc("export ./p saved").err
    hc("grade ./p s", code=1)
    hc("prune --keep 0")
    assert {path.read_text() for path in mine} == {"mine"}
    assert {path for path in run.rglob("*") if path.is_file()} == set(mine[2:5])


def test_a_large_failing_test_is_on_disk_once(hc):
    problem("12345 " * 20_000 + "\n")
    copies = []
    for _ in range(2):
        hc("grade ./p s", code=1)
        copies += [f["folder"] / n for f in failures() for n in ("input.txt", "original.txt")]
    assert len(set(copies)) == 8
    assert len({path.stat().st_ino for path in copies}) == 1
    hc("prune --keep 1")
    assert copies[-1].read_bytes() == Path("p/tests/1.in").read_bytes()
