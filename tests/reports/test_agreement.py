"""The terminal, summary.json, the report, the history and `diff` say the same of a run."""

import os
import re
import signal
from pathlib import Path

import pytest

from pipeline.runs.driver import Interrupted
from pipeline.runs.session import Session
from reports.model import FailureLabel, SolverOutcome
from reports.outcomes import TONES, RunOutcome
from tests.files import write_files
from tests.harness import OUT, rows, spawn, stored_rows, summary, tanks_solver, wait_until
from tests.needs import needs
from tests.released.record import change_store
from tests.reports.nights import RIGHT, banner, crashing, night

COUNTS = ("outcome", "exit_code", "cases", "tried", "accepted", "disputed")
TWICE_IN_C = """\
#include <stdio.h>
int main(void) { int n; return scanf("%d", &n) != 1 || printf("%d\\n", 2 * n) < 0; }
"""


def assert_all_agree(hc, said, outcome, tone, earlier="latest"):
    """`said` is what the latest run printed. It has one solver. Gives its summary."""
    own = summary()
    assert own["outcome"] == outcome
    failed = {v: n for v, n in own["verdicts"].items() if n and v != "AC"}
    parts = {"AC": own["accepted"], **failed, "disputed": own["disputed"]}
    assert own["tried"] == sum(parts.values()) - parts.get("CE", 0)
    counts = ", ".join(f"{n:,} {name}" for name, n in parts.items() if n)
    tried = f"{own['tried']:,}"

    assert re.search(f" {tried} +{counts} ", said)
    assert own["headline"] in said

    folder = OUT / "runs" / own["run"]
    assert banner(folder / "report.html")[0] == tone
    assert f" · {tried} case" in banner(folder / "report.html")[1]
    if own["tried"]:
        for name in ("report.html", "summary.md"):
            assert f"{own['accepted']:,} / {tried}" in (folder / name).read_text()

    past = hc("history --json").json[-1]
    assert [past[key] for key in COUNTS] == [own[key] for key in COUNTS]
    assert past["verdicts"] == {v: n for v, n in own["verdicts"].items() if n}
    assert re.search(f"{own['run']} .* {outcome} +{tried} +{counts}( |$)", hc("history").out, re.M)
    shown, text = banner(OUT / "index.html")
    assert (shown, RunOutcome(outcome).in_words in text) == (tone, True)
    assert f" · {tried} case" in text

    diff = hc(f"diff {earlier} latest --json", code=None).json
    assert [diff["new"][key] for key in COUNTS] == [own[key] for key in COUNTS]
    line = f"new +{own['run']} +{outcome} +{tried} +{counts}$"
    assert re.search(line, hc(f"diff {earlier} latest", code=None).out, re.M)
    shown, text = banner(Path(diff["page"]))
    assert (shown == "good") == (tone == "good")
    assert f"New {own['run']} · {outcome} · {tried} case" in text
    return own


def test_every_outcome_and_label_has_one_tone():
    assert {*RunOutcome, *SolverOutcome, *FailureLabel} <= set(TONES)


def test_on_a_failure_that_is_new_and_then_known(hc):
    assert_all_agree(hc, night(hc, crashing("-gt 4"), code=1).out, "failed", "bad")
    assert_all_agree(hc, night(hc, crashing("-gt 4")).out, "known failure", "warn")


@pytest.mark.slow
def test_on_a_known_failure_that_fails_the_job(hc):
    night(hc, crashing("-gt 4"), code=1)
    said = night(hc, crashing("-gt 4"), "--fail-on", "any", code=1).out
    assert_all_agree(hc, said, "known failure", "warn")


def test_on_a_solver_that_does_not_build(hc):
    night(hc, "print(2 * int(input()))", name="sol.py")
    said = night(hc, "def (", name="sol.py", code=1).out
    assert assert_all_agree(hc, said, "failed", "bad", "previous")["tried"] == 0


@pytest.mark.slow
def test_on_a_suite_whose_hunt_has_mutants_without_rows(hc):
    suite = '[suites.n]\nproblems = ["tanks"]\nsolvers = ["a.py"]\ncases = 20\nsize = "5..9"'
    write_files(Path(), {"a.py": tanks_solver(), "config.toml": suite})
    own = assert_all_agree(hc, hc("run n --time 3s").out, "passed", "good")
    core = sum(row["fixed"] == "True" for row in rows())
    assert own["tried"] == core + sum(effort["cases"] for effort in own["efforts"]) > len(rows())


@pytest.mark.slow
@needs("gcc")
def test_on_a_hunt_with_sanitized_cases(hc):
    night(hc, RIGHT)
    Path("sol.c").write_text(TWICE_IN_C)
    own = assert_all_agree(
        hc, hc("stress twice.py sol.c --time 5s --verbose").out, "passed", "good"
    )
    efforts = {effort["strategy"]: effort["cases"] for effort in own["efforts"]}
    assert "under the sanitizers" in efforts
    assert own["tried"] == sum(efforts.values()) > len(rows())


@pytest.mark.slow
def test_on_disputed_cases(hc):
    files = {
        "half/problem.yaml": "name: Half\nlimits:\n  time_limit: 5\n",
        "half/data/sample/1.in": "4\n",
        "half/data/sample/1.ans": "2\n",
        "half/submissions/accepted/a.py": "print(int(input()) // 2)\n",
        "half/submissions/accepted/b.py": "print(-(-int(input()) // 2))\n",
        "gen.py": "import sys\nprint(10 + int(sys.argv[1]) % 1000)\n",
        "sol.py": "print((int(input()) + 1) // 2)\n",
    }
    write_files(Path(), files)
    said = hc("stress ./half sol.py --gen gen.py --cases 6 --seed 1 --shrink-time 0").out
    assert assert_all_agree(hc, said, "disputed", "warn")["disputed"]


@pytest.mark.slow
def test_on_an_interrupted_run(hc, monkeypatch):
    save = Session.save

    def save_and_stop(session, *arguments):
        save(session, *arguments)
        if stored_rows():
            raise Interrupted

    monkeypatch.setattr(Session, "save", save_and_stop)
    assert_all_agree(hc, night(hc, RIGHT, code=130).out, "interrupted", "warn")


@pytest.mark.slow
def test_a_running_run_is_told_from_a_killed_one_and_neither_has_a_tick_or_a_dead_link(hc):
    def last_run():
        run, page = hc("history --json").json[-1], (OUT / "index.html").read_text()
        tile = re.findall(r'<a class="tile (\w+)"[^>]*>(.)', page)[-1]
        return run["status"], run["tried"], tile, f"{run['run']}/report.html" in page

    night(hc, RIGHT)
    before = stored_rows()
    process = spawn("run nightly --time 60s -j 1")
    try:
        wait_until(lambda: stored_rows() > before)
        status, early, tile, linked = last_run()
        assert (status, tile, linked) == ("running", ("quiet", "…"), False)
        assert "is still running" in banner(OUT / "index.html")[1]
        assert hc("report --json").json["headline"].startswith("Still running. ")
        so_far = stored_rows()
        wait_until(lambda: stored_rows() > so_far)
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
    wait_until(lambda: last_run()[0] != "running")
    assert last_run() == ("interrupted", stored_rows() - before, ("warn", "i"), True)
    assert stored_rows() - before > early
    report = OUT / "runs" / hc("history --json").json[-1]["run"] / "report.html"
    assert "Interrupted. " in banner(report)[1]
    report.unlink()
    assert not last_run()[3]
    assert_all_agree(hc, hc("report").out, "interrupted", "warn")


def test_a_killed_run_has_its_failures_counted_and_the_known_ones_marked(hc):
    night(hc, crashing("-gt 0"), code=1)
    night(hc, crashing("-gt 0"))
    change_store(
        "UPDATE runs SET status = 'running', exit_code = 130 WHERE number = 2;"
        "UPDATE failures SET count = 1, known = 0, label = '' WHERE solver = 2;"
    )
    killed = hc("history --json").json[-1]
    assert [killed[key] for key in ("status", "new_failures", "known_failures")] == [
        "interrupted",
        0,
        1,
    ]
    assert [failure["count"] for failure in summary()["failures"]] == [4]
