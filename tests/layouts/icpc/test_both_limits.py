from types import SimpleNamespace

import pytest

from pipeline.judging.protocols import batch
from pipeline.judging.protocols.setup import Setup
from pipeline.model.facts import Execution, Limits, Stop, Usage
from pipeline.model.solver import Solver
from pipeline.problems.definition import Definition
from pipeline.problems.input import Input


@pytest.mark.parametrize(
    ("folder", "verdict"), [("run_time_error", "MLE"), ("time_limit_exceeded", "TLE")]
)
def test_a_run_past_both_limits_gets_the_verdict_that_its_judge_gave(package, folder, verdict):
    first = package({f"submissions/{folder}/z.py": ""}).submissions[-1].may_run_out_of_memory
    solver = Solver(1, "z", "", "", Limits(1, 3, 512, 8), 2, memory_first=first)
    run = Execution(-9, Stop.MEMORY, Usage(1.5, 1.5, 513), b"", b"")
    machine = SimpleNamespace(run_many=lambda *args, **options: [run])
    (trial,) = batch.run(Setup(machine, Definition().open(None), solver, None), [Input(b"")])
    assert trial.verdict == verdict
