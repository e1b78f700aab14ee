"""What the hunt makes of a fault that the sanitizers report again and again."""

from pathlib import Path

import pytest

from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import Machine
from pipeline.execution.sanitizer import Checks, SanitizerFault
from pipeline.judging.judge import Contents, Judge
from pipeline.layouts.folder import load as load_folder
from pipeline.model.cases import Case
from pipeline.model.solver import PreviousVersion, Solver
from pipeline.search.strategies import HuntTarget
from pipeline.search.undefined import SanitizerStrategy
from pipeline.settings.request import ProblemOptions
from tests.execution.programs import LIMITS, program
from tests.problems.external.files import LANGUAGES, write

FAULT = SanitizerFault("signed integer overflow", "sol.c:5", "n * FACTOR;")


def test_a_known_fault_is_reported_once_and_does_not_hide_itself_on_new_inputs(
    tmp_path, monkeypatch
):
    def find_faults(machine, source, checks, stdin, *_):
        """A source lists the inputs on which it has the fault."""
        return [FAULT] if stdin.strip() in source.files[source.entry].split() else []

    monkeypatch.setattr("pipeline.judging.sanitized.find_faults", find_faults)
    monkeypatch.setattr("pipeline.search.undefined._SEARCH_S", 0)
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"gen.py": "import sys; print(sys.argv[1])"})
    definition = load_folder(Path(), ProblemOptions(), LANGUAGES).definition
    sources = {"then": program("# 1 2 3", "sol.py"), "now": program("# 1 2 3 4 5", "sol.py")}
    symptom = f"RE/undefined_behaviour/QUICK/{FAULT.key}"
    earlier = PreviousVersion(1, "then", frozenset([symptom]))
    solver = Solver(2, "sol.py", "p", "now", LIMITS, LIMITS.cpu_s, earlier=earlier)
    target, settled, found = HuntTarget(solver, 0, lambda _: {}, False, True), set(), []
    with Machine(choose_isolation("off")) as machine:
        judge = Judge(Contents({"p": definition}, sources), machine)
        for checks, seeds in ((Checks.QUICK, [1, 2]), (Checks.THOROUGH, [3, 4, 5])):
            cases = [Case(str(seed), "gen", seed=seed) for seed in seeds]
            strategy = SanitizerStrategy(target, 1, cases, checks, settled, waits=True)
            while task := strategy.task():
                strategy.done(task, outcome := task.run(judge))
                found += [(each.record.inherited, each.input) for each in outcome.evidence]
    assert found == [(True, b"1\n"), (False, b"4\n")]


@pytest.mark.parametrize(
    ("sizes", "shares"), [([3, 9, 17, 3], [0.1, 0.1, 1, 1]), ([13, 3], [1, 1]), ([None], [1])]
)
def test_the_sanitizers_get_less_time_while_all_their_cases_are_tiny(
    tmp_path, monkeypatch, sizes, shares
):
    monkeypatch.setattr("pipeline.judging.sanitized.find_faults", lambda *_: [])
    write(tmp_path, {"g.sh": '#!/bin/sh\n[ $2 = 13 ] && seq 5000 || echo "$2"'})
    monkeypatch.chdir(tmp_path)
    options = ProblemOptions(gen="g.sh {seed} {size}")
    contents = Contents({"p": load_folder(Path(), options, LANGUAGES).definition}, {"s": None})
    target = HuntTarget(Solver(1, "sol.c", "p", "s", LIMITS, 1), 0, lambda _: {}, False, True)
    cases = [Case("case", "gen", size, 1) for size in sizes]
    strategy = SanitizerStrategy(target, 1, cases, Checks.QUICK, set(), batch=1, waits=True)
    with Machine(choose_isolation("off")) as machine:
        judge = Judge(contents, machine)
        for share in shares:
            strategy.done(task := strategy.task(), task.run(judge))
            assert strategy.share == share
