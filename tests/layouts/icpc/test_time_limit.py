from types import SimpleNamespace

from pipeline.model.expectations import Expectation
from pipeline.model.records import VerdictCount
from pipeline.model.verdict import Verdict
from pipeline.triage.expectations import forbidden, missing
from pipeline.triage.timing import slowest_s
from tests.layouts.icpc.files import CURRENT, SMALLEST
from tests.problems.files import write


def test_a_run_that_passes_the_memory_limit_gives_no_time_limit(hc, tmp_path):
    files = {
        "problem.yaml": "limits: {memory: 100}",
        "submissions/accepted/double.py": "kept = b'x' * (300 << 20)",
    }
    result = hc("grade", write(tmp_path / "p", SMALLEST | files), code=2)
    assert "no accepted submission ran here" in result.err


def test_nor_does_it_bound_the_limits_that_would_do():
    runs = [
        SimpleNamespace(name="1", reason="", verdict=verdict, cpu_s=cpu_s)
        for verdict, cpu_s in ((Verdict.AC, 1), (Verdict.MLE, 4), (Verdict.OLE, 3))
    ]
    assert slowest_s(Expectation(frozenset({Verdict.AC})), runs) == 1


def test_endless_printing_is_as_good_as_a_timeout_where_one_is_required(package):
    files = {"problem.yaml": CURRENT, "submissions/time_limit_exceeded/a.py": ""}
    accepted, endless = package(files).submissions
    results = [VerdictCount("secret/1", Verdict.OLE, "", 1)]
    assert (forbidden(endless, results), missing(endless, results, None)) == ("", "")
    assert forbidden(accepted, results) == "OLE on 1 case"
