"""Whatever a reused process does, the verdict is that of fresh ones."""

import os
from functools import partial
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from pipeline.cli.monitor import TerminalMonitor
from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import Machine
from pipeline.judging.judge import Contents, Judge
from pipeline.model.facts import Start
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.problems.builtin import load_builtin
from pipeline.search.climb import Climb, Goal
from pipeline.search.shrinker import Shrinker
from pipeline.search.sweeps import Recipes
from pipeline.settings.request import ProblemOptions
from tests.execution.programs import LIMITS, program, write
from tests.harness import OUT, ROOT, failures, rows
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


@pytest.fixture
def tanks(monkeypatch):
    """A judge, a right solver in C++, and the sizes of the batches that it is given."""
    source = program((ROOT / "tests/benchmarks/programs/solver.cpp").read_text(), "sol.cpp")
    definition, widths = load_builtin("tanks", ProblemOptions()).definition, []
    run_many = Machine.run_many

    def counting(self, source, inputs, *rest, **more):
        widths.append(len(inputs))
        return run_many(self, source, inputs, *rest, **more)

    monkeypatch.setattr(Machine, "run_many", counting)
    with Machine(choose_isolation("auto")) as machine:
        machine.build(source)
        judge = Judge(Contents({"p": definition}, {"s": source}), machine)
        yield judge, Solver(1, "sol.cpp", "p", "s", LIMITS, LIMITS.cpu_s), widths


@needs("g++")
@pytest.mark.parametrize(("slope", "widest"), [(-1, 64), (1, 1)])
def test_a_climbs_batches_are_as_wide_as_its_steps_are_rare(tanks, monkeypatch, slope, widest):
    judge, solver, widths = tanks
    # A slow batch is followed by a narrower one, so the climb gets a clock that load cannot move.
    clock = SimpleNamespace(monotonic=partial(next, count(0, 0.002)))
    monkeypatch.setattr("pipeline.search.climb.time", clock)
    heights = count(0, slope)
    monkeypatch.setattr(Climb, "_height", lambda *_: next(heights))
    start = Recipes(0, 1, 0).draw("uniform", range(5, 6))
    Climb(solver=solver, goal=Goal.OBJECTIVE, seed=0, starts=[start]).run(judge)
    assert max(widths) == widest


@needs("g++")
def test_a_shrink_sends_its_candidates_in_batches(tanks):
    judge, solver, widths = tanks
    case = Recipes(0, 1, 0).draw("uniform", range(6, 7))
    start = judge.prepare_case(solver, case, {})
    passed = judge.evaluate(solver, start)
    shrinker = Shrinker(judge, solver, case, start, passed._replace(verdict=Verdict.WA), 60)
    assert shrinker.shrink()
    assert (shrinker.best, passed.start) == (start, Start.FRESH)
    assert len(widths) < shrinker.runs / 2
