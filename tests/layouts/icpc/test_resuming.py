import sqlite3
from contextlib import closing

from tests.harness import summary
from tests.layouts.icpc.files import SMALLEST
from tests.problems.files import write


def test_a_run_resumes_though_a_submissions_language_has_since_been_added(hc, tmp_path):
    write(tmp_path / "p", SMALLEST | {".timelimit": "5", "submissions/accepted/a.zz": "echo 2"})
    hc("grade", "p", "-j", "1")
    with closing(sqlite3.connect("hardcase-out/results.db")) as connection, connection:
        connection.execute("UPDATE runs SET status = 'interrupted'")
    write(tmp_path, {"config.toml": '[languages.zz]\nsuffixes = [".zz"]\nrun = ["sh", "{entry}"]'})
    hc("resume")
    assert [row["cases"] for row in summary()["solvers"]] == [0, 1]
