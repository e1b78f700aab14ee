"""When a slice ends, on a clock that only the stand-ins move."""

from types import SimpleNamespace

import pytest

from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import Machine
from pipeline.judging.judge import Contents, Judge
from pipeline.judging.tasks import SLICE_S
from pipeline.judging.trial import Trial
from pipeline.model.cases import Case
from pipeline.model.facts import Execution, Start, Usage
from pipeline.model.solver import Solver
from pipeline.model.verdict import Finding, Verdict
from pipeline.planning.catalogue import Catalogue
from pipeline.search.loop import Slice
from pipeline.search.sources.cases import Listed
from pipeline.settings.config import ConfigFile
from pipeline.settings.request import ProblemOptions
from tests.execution.programs import LIMITS, program


@pytest.mark.parametrize(("is_the_solvers", "ran"), [(True, 1), (False, 9)])
def test_a_slice_goes_on_with_inputs_that_were_costly_to_prepare(monkeypatch, is_the_solvers, ran):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    for module in "pipeline.search.loop", "pipeline.judging.supply":
        monkeypatch.setattr(f"{module}.time", clock)

    def one_at_a_time(run, proposals):
        seconds = 0 if clock.now else 1.5 * SLICE_S
        clock.now += seconds
        usage = Usage(0, seconds if is_the_solvers else 0, 1)
        yield Trial(Verdict.AC, Finding(), proposals[0].input, Execution(0, None, usage, b"", b""))

    definition = Catalogue(ConfigFile()).load("tanks", ProblemOptions()).definition
    task = Slice(
        solver=Solver(1, "sol.py", "p", "sol", LIMITS, LIMITS.cpu_s),
        work=Listed([Case(str(seed), "uniform", 5, seed) for seed in range(9)]),
        executor=SimpleNamespace(name="", start=Start.REUSED, trials=one_at_a_time),
        feedbacks=(),
        stop_at_failure=True,
    )
    with Machine(choose_isolation("off")) as machine:
        judge = Judge(Contents({"p": definition}, {"sol": program("", "sol.py")}), machine)
        outcome = task.run(judge)
    assert (outcome.sizes.total(), len(outcome.rest)) == (ran, 9 - ran)
