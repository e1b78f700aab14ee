"""The history of real runs says only what is so."""

import json
import re
from pathlib import Path

from tests.files import write_files
from tests.harness import OUT, tanks_solver

PLAN = "--cases 8 --size 5..30 --seed 1"
BROKEN = tanks_solver("moves = moves[:1] if len(moves) > 9 else moves")


def test_the_failures_of_an_old_version_are_not_current(hc):
    Path("buggy.py").write_text(BROKEN)
    Path("good.py").write_text(tanks_solver())
    hc(f"compare tanks buggy.py good.py {PLAN} --gate moves")
    (run,) = hc("history --json").json
    assert (run["new_failures"], run["known_failures"]) == (0, 0)
    assert "The latest run passed" in (OUT / "index.html").read_text()


def test_the_trend_breaks_where_the_accepted_cases_differ(hc):
    for source, code in (tanks_solver(), 0), (tanks_solver("pass"), 0), (BROKEN, 1):
        Path("sol.py").write_text(source)
        hc(f"grade tanks sol.py {PLAN}", code=code)
    page = (OUT / "index.html").read_text()
    moves = json.loads(re.search('data-spec="trend".*?json">(.*?)</script>', page, re.S)[1])
    assert moves[0][3] == moves[1][3] > moves[2][3]
    assert moves[0][-1] == moves[1][-1] != moves[2][-1]


def test_totals_over_other_cases_are_marked_and_reports_link_past_a_users_index(hc):
    write_files(Path("p"), {"1.in": "1", "1.ans": "1", "2.in": "2", "2.ans": "2"})
    write_files(OUT, {"index.html": "mine"})
    for body, code in (("cat", 0), ("echo 1", 1)):
        Path("a.sh").write_text(f"#!/bin/sh\n{body}\n")
        hc("grade p a.sh", code=code)
    _, whole, broken, *_ = hc("history").out.splitlines()
    assert ("*" in whole, "*" in broken) == (False, True)
    assert 'href="../../hardcase-index.html"' in (OUT / "latest/report.html").read_text()
