import os
import stat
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


def test_a_users_file_with_the_right_content_is_neither_copied_nor_taken_over(store):
    path = store.out / "marks.csv"
    path.write_bytes(b"first")
    WrittenFiles(store).write({path: b"first"})
    assert not (store.out / "hardcase-marks.csv").exists()
    WrittenFiles(store).write({path: b"second"})
    assert path.read_bytes() == b"first"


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


def test_a_large_test_that_several_solvers_fail_is_on_disk_once(hc):
    problem("12345 " * 20_000 + "\n")
    hc("grade ./p s", code=1)
    copies = [f["folder"] / n for f in failures() for n in ("input.txt", "original.txt")]
    assert len(copies) == 4
    (status,) = {path.stat() for path in copies}
    assert not status.st_mode & stat.S_IWUSR
    assert copies[-1].read_bytes() == Path("p/tests/1.in").read_bytes()


def test_the_large_files_of_a_lone_failure_are_ordinary_files(hc):
    problem("12345 " * 20_000 + "\n")
    for _ in range(2):
        hc("grade ./p s/a.sh", code=1)
    (failure,) = failures()
    for name in ("input.txt", "original.txt"):
        status = (failure["folder"] / name).stat()
        assert (status.st_nlink, status.st_mode & stat.S_IWUSR) == (1, stat.S_IWUSR)
