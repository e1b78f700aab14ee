"""A step of triage is one class and one entry."""

import pytest

from pipeline.triage.steps import STEPS, Step
from tests.harness import failures, rows
from tests.triage.halves import DOWN, GENERATED, SELDOM_100, WRONG_ON_100, findings, write_package


class Parity(Step):
    name = "parity"

    def examine(self, suspect):
        if int(suspect.evidence.input) % 2 == 0:
            return "n is even"
        suspect.dispute()
        return "n is odd"


@pytest.fixture
def parity():
    STEPS.append(Parity)
    yield
    STEPS.remove(Parity)


def test_a_new_step_has_its_say_and_its_findings_are_stored(hc, parity):
    write_package(WRONG_ON_100, SELDOM_100, a=DOWN)
    hc(f"{GENERATED} --cases 40", code=1)
    assert {each["parity"] for each in findings()} == {"n is odd", "n is even"}
    assert {each["doubt"]: each["input"] == "100\n" for each in failures()} == {
        "": True,
        "disputed": False,
    }
    assert [row["doubt"] for row in rows() if row["verdict"] == "WA"].count("") == 1
