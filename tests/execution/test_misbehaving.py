import secrets

import pytest

from pipeline.execution.facts import Stop
from pipeline.execution.machine import BuildError, Machine
from tests.execution.misbehaving import ANSWER, LIMITS, MISBEHAVING
from tests.execution.programs import marked
from tests.needs import needs


def verdict(machine, source, mark):
    try:
        run = machine.run(source, b"", LIMITS, args=[mark])
    except BuildError:
        return "CE"
    assert len(run.stderr) < 40_000
    assert len(run.stdout) <= LIMITS.output_mib * 2**20
    if run.stop in (Stop.CPU, Stop.WALL) or run.usage.cpu_s > LIMITS.cpu_s:
        return "TLE"
    if run.stop is Stop.MEMORY or run.usage.memory_mib > LIMITS.memory_mib:
        return "MLE"
    if run.stop is Stop.OUTPUT:
        return "OLE"
    if run.status:
        return "RE"
    return "AC" if run.stdout.split() == ANSWER.split() else "WA"


@pytest.mark.parametrize(
    "row", [pytest.param(row, id=row.name, marks=needs(*row.needs)) for row in MISBEHAVING]
)
def test_it_gets_its_verdict_and_leaves_nothing(row, isolation, scratch):
    mark = secrets.token_hex(8)
    with Machine(isolation) as machine:
        assert verdict(machine, row.source, mark) == row.verdict
        assert not marked(mark)
        assert not list(scratch.glob("*/*/*"))
    assert not list(scratch.iterdir())
