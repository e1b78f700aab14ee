import pytest

from pipeline.judging.verdicts import decide, doubt_of
from pipeline.model.facts import Execution, Limits, Stop, Usage
from pipeline.model.records import Doubt
from pipeline.model.verdict import Finding

LIMITS = Limits(cpu_s=1, wall_s=3, memory_mib=100, output_mib=1)


def facts(status=0, stop=None, cpu_s=0.5, memory_mib=50, stdout=b"right", stderr=b""):
    return Execution(status, stop, Usage(cpu_s, 0.6, memory_mib), stdout, stderr)


def check(output):
    return Finding() if output == b"right" else Finding("unsolved")


@pytest.mark.parametrize(
    ("execution", "verdict", "reason", "unconfirmed"),
    [
        (facts(), "AC", "", False),
        (facts(cpu_s=1, memory_mib=100), "AC", "", False),
        (facts(stderr=b"\xff debug"), "AC", "", False),
        (facts(stdout=b"wrong"), "WA", "unsolved", False),
        (facts(status=3), "RE", "exit_code", False),
        (facts(status=-11), "RE", "SIGSEGV", False),
        (facts(status=-25, stop=Stop.OUTPUT), "OLE", "output", False),
        (facts(status=1, stop=Stop.OUTPUT, memory_mib=101), "MLE", "memory", False),
        (facts(status=1, stop=Stop.MEMORY), "MLE", "memory", False),
        (facts(cpu_s=1.01, memory_mib=101), "TLE", "cpu_time", True),
        (facts(status=-9, stop=Stop.WALL), "TLE", "wall_time", True),
        (facts(status=-9, stop=Stop.CPU, cpu_s=2.1), "TLE", "cpu_time", False),
    ],
)
def test_the_first_verdict_that_applies_is_given(execution, verdict, reason, unconfirmed):
    given, finding = decide(execution, LIMITS, check)
    assert (given, finding.reason) == (verdict, reason)
    assert doubt_of(given, execution) is (Doubt.UNCONFIRMED if unconfirmed else Doubt.NONE)
