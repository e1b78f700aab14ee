"""What the hunt makes of a fault that the sanitizers report again and again."""

from pathlib import Path

from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import Machine
from pipeline.execution.sanitizer import Checks, SanitizerFault
from pipeline.judging.judge import Contents, Judge
from pipeline.model.cases import Case
from pipeline.model.records import Standing
from pipeline.model.solver import PreviousVersion, Solver
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.fixed_plan import Scope
from pipeline.search.hunt import Hunt
from pipeline.search.sources.choice import Earlier, Target
from pipeline.settings.config import ConfigFile
from pipeline.settings.request import ProblemOptions
from tests.execution.programs import LIMITS, program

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
        target = Target(solver, judge.problem(solver), scope, 0, earlier=earlier, sanitize=True)
        hunt = Hunt(target, lambda _: {}, stops=False)
        while task := hunt.next_task():
            hunt.done(task, outcome := task.run(judge))
            found += [(each.record.standing, each.input) for each in outcome.evidence]
    assert found == [(Standing.KNOWN, b"1\n"), (Standing.CONFIRMED, b"4\n")]
