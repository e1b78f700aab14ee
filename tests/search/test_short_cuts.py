"""Whatever a reused process does, the verdict is that of fresh ones."""

import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from pipeline.cli.monitor import TerminalMonitor
from pipeline.judging.trial import Trial
from pipeline.model.cases import Case
from pipeline.model.verdict import Finding, Verdict
from pipeline.problems.builtin import load_builtin
from pipeline.search.shrinking.shrinker import Shrinker
from pipeline.search.width import Width
from pipeline.settings.request import ProblemOptions
from tests.execution.programs import write
from tests.harness import OUT, failures, rows
from tests.needs import needs

pytestmark = needs("gcc")

GEN = "import random; print(random.randint(10, 99))"
BRUTE = "print(2 * int(input()))"
SOLVER = """#include <stdio.h>
#include <sys/stat.h>
int main(void) { int n = 0; scanf("%%d", &n); printf("%%d\\n", %s); }
"""
RIGHT = SOLVER % "n > 99 ? -1 : 2 * n"
# Each goes wrong on its second run in a process, which the checks of the last run never see.
SECOND = (
    "import os; os.environ['N'] = os.environ.get('N', '') + 'x'; bad = os.environ['N'] == 'xx'\n"
)
MISLEADING = {
    "gen.py": SECOND + "import random; print(random.randint(10, 99) + 100 * bad)",
    "brute.py": SECOND + "print(2 * int(input()) + bad)",
    "sol.c": SOLVER
    % "2 * n + ({ int m = umask(0); umask(m == 0701 || m == 0702 ? 0702 : 0701); m == 0701; })",
}


def lay_out(**changes):
    write(Path(), {"gen.py": GEN, "brute.py": BRUTE, "sol.c": RIGHT} | changes)


def log():
    return (OUT / "latest" / "run.log").read_text()


@pytest.mark.parametrize("name", MISLEADING)
def test_a_program_that_is_wrong_only_when_reused_accuses_nobody(hc, name):
    comment = "//" if name == "sol.c" else "#"
    # A program of its own each time, since the cache remembers which ones differ.
    lay_out(**{name: f"{MISLEADING[name]}\n{comment} {os.urandom(8).hex()}\n"})
    hc("stress . sol.c --cases 30 --jobs 1")
    assert [row["verdict"] for row in rows()] == ["AC"] * 30
    assert "differs when its process is reused" in log()


# In a reused process, these go wrong from the third run on, which the first check does not see.
LATE = (
    "import os; os.environ['N'] = os.environ.get('N', '') + 'x'; bad = 'xxx' in os.environ['N']\n"
)
COMPARES = "import sys; same = open(sys.argv[2]).read() == open(sys.argv[3]).read()\n"
EVEN = "int(input()) % 2 == 0"


def unique(code):
    return f"{code}\n# {os.urandom(8).hex()}\n"


def test_an_input_that_only_a_reused_validator_accepts_fails_nobody(hc):
    validator = unique(f"{LATE}exit(42 if bad or {EVEN} else 43)")
    solver = SOLVER % "n % 2 ? -1 : 2 * n"
    write(Path(), {"format.txt": "n\nwhere\n1 <= n <= 1000\n", "brute.py": BRUTE, "sol.c": solver})
    write(Path(), {"validator.py": validator})
    hc("stress . sol.c --cases 16 --jobs 1")
    assert {row["verdict"] for row in rows()} == {"AC"}
    assert "validator.py differs when its process is reused" in log()


def test_an_output_that_only_a_reused_checker_rejects_is_accepted(hc):
    lay_out(**{"checker.py": unique(f"{LATE}{COMPARES}exit(bad or not same)")})
    hc("stress . sol.c --cases 30 --jobs 1")
    assert [row["verdict"] for row in rows()] == ["AC"] * 30
    assert "checker.py differs when its process is reused" in log()


def test_a_checker_that_accepts_anything_when_reused_hides_no_fault(hc):
    checker = unique(f"{LATE}{COMPARES}exit(not (bad or same))")
    lay_out(**{"checker.py": checker, "sol.c": SOLVER % "n > 20 ? -1 : 2 * n"})
    write(Path(), {"gen.py": "import sys; print(10 + min(89, int(sys.argv[1])))"})
    hc("stress . sol.c --cases 90 --jobs 1 --seed 0 --shrink-time 0", code=1)
    assert failures()[0]["verdict"] == "WA"


@pytest.mark.slow
def test_only_stress_reuses_and_the_language_can_forbid_it(hc):
    lay_out()
    hc("stress . sol.c --cases 30 --jobs 1")
    assert sum(row["warm"] == "True" for row in rows()) > 20
    assert "differs" not in log()
    hc("grade . sol.c --cases 30 --jobs 1")
    assert {row["warm"] for row in rows()} == {"False"}
    Path("config.toml").write_text('[languages.c]\nstart = "fresh"\n')
    hc("stress . sol.c --cases 30 --jobs 1")
    assert {row["warm"] for row in rows()} == {"False"}
    Path("config.toml").write_text('[languages.c]\nstart = "reuse"\n')
    assert "unknown start mode 'reuse'" in hc("stress . sol.c", code=2).err


def test_a_failure_is_fresh_and_is_printed_before_the_sanitizers_and_the_report(hc, monkeypatch):
    lay_out(**{"sol.c": SOLVER % "n % 8 ? 2 * n : n * 999999999"})
    seen, found = [], TerminalMonitor.found

    def watch(self, failure):
        found(self, failure)
        seen.append((failure.sanitizer, list(OUT.glob("runs/*/report.html"))))

    monkeypatch.setattr(TerminalMonitor, "found", watch)
    said = hc("stress . sol.c --cases 99 --jobs 1", code=1).out
    assert seen == [("", [])]
    assert said.count("replay: ") == 1
    assert said.index("replay: ") < said.index("sanitizer: sol.c:3: signed") < said.index("report:")
    assert failures()[0]["sanitizer"].startswith("sol.c:3: signed integer overflow")
    assert [row["warm"] for row in rows() if row["verdict"] == "WA"] == ["False"]


def widths(monkeypatch, seconds_for, wastes):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr("pipeline.search.width.time", SimpleNamespace(monotonic=lambda: clock.now))
    width, seen = Width(16), []
    for wasted in wastes:
        seen.append(width.begin())
        clock.now += seconds_for(seen[-1])
        width.end(wasted)
    return seen


def test_a_batch_grows_while_none_of_it_is_wasted(monkeypatch):
    wastes = [False] * 5 + [True] * 3
    assert widths(monkeypatch, lambda n: n / 1000, wastes) == [1, 2, 4, 8, 16, 16, 8, 4]


def test_a_batch_of_a_program_that_is_slow_to_start_grows_even_if_wasted(monkeypatch):
    def seconds_for(n):
        """Fewer than three inputs get a process each."""
        return 0.02 * n if n < 3 else 0.025 + 0.002 * n

    assert widths(monkeypatch, seconds_for, [True] * 6) == [1, 2, 4, 8, 16, 16]


def test_shrinking_takes_any_predicate_and_asks_it_in_batches():
    problem = load_builtin("tanks", ProblemOptions()).definition.open(None)
    case, widths = Case("case", "uniform", 40, 1), []

    def failing(input):
        return Trial(Verdict.RE, Finding("crash"), input)

    def has_nine_tanks(inputs):
        widths.append(len(inputs))
        return [failing(each) if problem.size(each) >= 9 else None for each in inputs]

    shrinker = Shrinker(problem, case, failing(problem.input_of(case)), has_nine_tanks, 600)
    assert shrinker.shrink()
    assert shrinker.size == 9
    assert len(widths) < shrinker.runs / 2
