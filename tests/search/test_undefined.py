"""What the hunt makes of a fault that the sanitizers report again and again."""

import math
from pathlib import Path

import pytest

from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import Machine
from pipeline.execution.sanitizer import Checks, SanitizerFault
from pipeline.judging.judge import Contents, Judge
from pipeline.judging.supply import Proposal
from pipeline.model.cases import Case
from pipeline.model.records import Standing
from pipeline.model.solver import PreviousVersion, Solver
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.fixed_plan import Scope
from pipeline.problems.input import Input
from pipeline.search.executors import Run, Sanitized
from pipeline.search.hunt import Hunt
from pipeline.search.pace import Pace
from pipeline.search.target import Earlier, Target
from pipeline.settings.config import ConfigFile
from pipeline.settings.request import ProblemOptions
from tests.execution.programs import LIMITS, program
from tests.needs import needs

FAULT = SanitizerFault("signed integer overflow", "sol.c:5", "n * FACTOR;")


def test_a_known_fault_is_reported_once_and_does_not_hide_itself_on_new_inputs(
    tmp_path, monkeypatch
):
    def find_faults(machine, source, checks, stdin, *_):
        """A source lists the inputs on which it has the fault."""
        return [FAULT] if stdin.strip() in source.files[source.entry].split() else []

    monkeypatch.setattr("pipeline.judging.sanitized.find_faults", find_faults)
    monkeypatch.setattr("pipeline.search.executors._SEARCH_S", 0)
    Path(tmp_path, "gen.py").write_text("import sys; print(sys.argv[1])")
    definition = Catalogue(ConfigFile()).load(str(tmp_path), ProblemOptions()).definition
    sources = {"then": program("# 1 2 3", "sol.py"), "now": program("# 1 2 3 4 5", "sol.py")}
    previous = PreviousVersion(1, "then", frozenset([f"RE/undefined_behaviour/QUICK/{FAULT.key}"]))
    solver = Solver(2, "sol.py", "p", "now", LIMITS, LIMITS.cpu_s, previous=previous)
    cases = [Case(str(seed), "gen", seed=seed) for seed in range(1, 6)]
    undefined, found = {Checks.QUICK: cases[:2], Checks.THOROUGH: cases[2:]}, []
    with Machine(choose_isolation("off")) as machine:
        judge = Judge(Contents({"p": definition}, sources), machine)
        scope = Scope({}, (), None, named=True)
        earlier = Earlier(undefined=undefined)
        target = Target(
            solver,
            judge.problem(solver),
            scope,
            0,
            Pace(math.inf, math.inf),
            earlier=earlier,
            sanitize=True,
        )
        hunt = Hunt(target, lambda _: {}, stops=False)
        while task := hunt.next_task():
            hunt.done(task, outcome := task.run(judge))
            found += [(each.record.standing, each.input) for each in outcome.evidence]
    assert found == [(Standing.KNOWN, b"1\n"), (Standing.CONFIRMED, b"4\n")]


def test_a_case_that_the_plain_build_fails_is_not_run_under_the_sanitizers(tmp_path, monkeypatch):
    watched = []

    def find_faults(machine, source, checks, stdin, *_):
        watched.append(stdin)
        return []

    monkeypatch.setattr("pipeline.judging.sanitized.find_faults", find_faults)
    Path(tmp_path, "gen.py").write_text("import sys; print(sys.argv[1])")
    definition = Catalogue(ConfigFile()).load(str(tmp_path), ProblemOptions()).definition
    solver = Solver(1, "sol.py", "p", "now", LIMITS, LIMITS.cpu_s)
    sources = {"now": program("assert input() != '2'", "sol.py")}
    with Machine(choose_isolation("off")) as machine:
        run = Run(Judge(Contents({"p": definition}, sources), machine), solver, 0, {})
        executor = Sanitized(Checks.QUICK, waits_for_build=True)
        trials = [next(executor.trials(run, [Proposal(Input(data))])) for data in (b"1\n", b"2\n")]
    assert ([each.verdict for each in trials], watched) == (["AC", "RE"], [b"1\n"])


@pytest.mark.slow
@needs("gcc")
def test_the_largest_cases_are_watched_where_the_reference_cannot_answer(hc):
    Path("format.txt").write_text("n\nwhere\n1 <= n <= 100000\n")
    Path("brute.py").write_text("n = int(input())\nwhile n > 1000: pass\nprint(n * n)")
    square = 'int main() { int n; scanf("%d", &n); printf("%d\\n", n * n); }'
    Path("sol.c").write_text(f"#include <stdio.h>\n{square}")
    failure = hc("stress . sol.c --shrink-time 0 --seed 1 --json", code=1).json["failures"][0]
    assert (failure["verdict"], failure["reason"]) == ("RE", "undefined_behaviour")
