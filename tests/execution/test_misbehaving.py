import secrets

import pytest

from pipeline.execution.machine import BuildError, Machine
from pipeline.judging.verdicts import decide
from pipeline.model.verdict import Finding
from tests.execution.misbehaving import ANSWER, LIMITS, MISBEHAVING
from tests.execution.programs import marked
from tests.needs import needs


def check(output):
    return Finding("" if output.split() == ANSWER.split() else "wrong_answer")


def verdict(machine, source, mark):
    try:
        run = machine.run(source, b"", LIMITS, args=[mark])
    except BuildError:
        return "CE"
    assert len(run.stderr) < 40_000
    assert len(run.stdout) <= LIMITS.output_mib * 2**20
    return decide(run, LIMITS, check)[0]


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
