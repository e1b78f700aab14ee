import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from pipeline.model.records import Record
from pipeline.store.database import VERSION, open_store
from tests.harness import COMMAND, OUT, failures, rows, stored_rows
from tests.needs import needs_sandbox

STORE = OUT / "results.db"
RUN = "grade tanks reference --cases 2"


def test_the_store_is_in_wal_mode_has_a_version_and_a_column_for_each_field(tmp_path):
    with open_store(tmp_path, create=True) as store:
        assert store.column("PRAGMA journal_mode") == ["wal"]
        assert store.column("PRAGMA user_version") == [VERSION]
        assert (
            tuple(store.column("SELECT name FROM pragma_table_info('results')")) == Record._fields
        )


def make_newer():
    with closing(sqlite3.connect(STORE)) as store:
        store.execute(f"PRAGMA user_version = {VERSION + 1}")


def make_foreign():
    STORE.unlink()
    with closing(sqlite3.connect(STORE)) as store:
        store.execute("CREATE TABLE mine (x)")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (make_newer, "written by a newer hardcase"),
        (make_foreign, "is not a hardcase store"),
        (lambda: STORE.write_bytes(b"my notes\n" * 999), "is damaged"),
        (lambda: os.truncate(STORE, 20_000), "is damaged"),
        (
            lambda: STORE.write_bytes(
                STORE.read_bytes()[:12288].ljust(STORE.stat().st_size, b"\xff")
            ),
            "is damaged",
        ),
    ],
)
def test_a_store_that_we_cannot_use_gets_a_message_and_is_left_as_it_is(hc, spoil, words):
    hc(RUN)
    results = (OUT / "latest/results.csv").resolve()
    saved = results.read_bytes()
    spoil()
    before = STORE.read_bytes()
    for command in (RUN, "report", "prune --keep 0", "resume"):
        assert words in hc(command, code=2).err
    assert STORE.read_bytes() == before
    assert results.read_bytes() == saved
    assert not (OUT / "latest").exists()  # Or it would pass for the run that could not start.


def test_a_folder_that_cannot_be_made_gets_a_message(hc):
    Path("file").write_text("mine")
    assert "cannot make file/out" in hc(RUN, "--out", "file/out", code=2).err


@needs_sandbox()
def test_a_read_only_folder_gets_a_message(hc):
    hc(RUN)
    folder = OUT.absolute()
    confined = ["bwrap", "--dev-bind", "/", "/", "--ro-bind", folder, folder, *COMMAND]
    done = subprocess.run(
        [*confined, *RUN.split(), "--sandbox", "off"], capture_output=True, text=True
    )
    assert done.returncode == 2
    assert done.stderr.startswith("hardcase: cannot write to hardcase-out/results.db")


@needs_sandbox()
@pytest.mark.slow
def test_a_full_disk_gets_a_message_and_the_run_resumes_once_there_is_room(hc):
    plan = "stress corrupted_order reference --cases 2000 --size 1..3 --sandbox off"
    OUT.mkdir()
    small = ["bwrap", "--dev-bind", "/", "/", "--size", str(1200 << 10), "--tmpfs", OUT.absolute()]
    then_copy = ["sh", "-c", f'"$@"; code=$?; cp -a {OUT} rescued; exit $code', "-"]
    done = subprocess.run(
        [*small, *then_copy, *COMMAND, *plan.split()], capture_output=True, text=True
    )
    assert done.returncode == 3
    assert "disk is full" in done.stderr
    assert "Traceback" not in done.stderr
    assert 0 < stored_rows("rescued") < 2000
    hc("resume --out rescued")
    assert len({row["case"] for row in rows("rescued")}) == len(rows("rescued")) == 2000


def test_a_version_1_store_opens_whole(hc):
    OUT.mkdir()
    with closing(sqlite3.connect(STORE)) as store:
        store.executescript(Path(__file__).with_name("version_1.sql").read_text())
    runs = hc("history --json").json
    assert [(run["title"], run["labels"]) for run in runs] == [
        ("grade tanks", "baseline"),
        ("compare tanks", ""),
        ("stress tanks", ""),
    ]
    assert hc("report baseline --json").json["verdicts"]["AC"] == 8
    assert hc("report previous --json").json["comparison"]["newly_broken"]
    hc("report")
    (failure,) = failures()
    assert (failure["reason"], failure["size"], failure["original_size"]) == ("illegal_move", 5, 9)
    assert "Before move 1" in hc("show").out
    fault, _ = failure["message"].split(" (allow_collisions")
    replayed = hc("replay", failure["id"], "--json", code=1).json["message"]
    assert replayed == f"{fault} (that is illegal, because allow_collisions is off)"
