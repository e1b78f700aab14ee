"""What `report` advises for a run that did not finish."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tests.harness import OUT


def test_resume_is_advised_only_for_a_run_that_it_can_finish(hc):
    def change_run(assignment):
        with closing(sqlite3.connect(OUT / "results.db")) as store, store:
            store.execute(f"UPDATE runs SET {assignment}")

    for name, text in {"1.in": "1\n", "1.ans": "1\n", "sol.sh": "cat\n"}.items():
        Path(name).write_text(text)
    hc("grade . sol.sh -j 1")
    change_run("status = 'interrupted'")
    assert "`hardcase resume` finishes it" in hc("report").out
    change_run("identity_version = 0")
    said = hc("report").out
    assert "hardcase resume" not in said
    assert "To start it again: hardcase grade . sol.sh -j 1" in said
    assert "an older hardcase began it" in hc("resume", code=2).err
