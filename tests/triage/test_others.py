"""What the other accepted submissions must say for a failure on a guess to stand."""

from types import SimpleNamespace

import pytest

from pipeline.model.records import Record
from pipeline.model.verdict import Verdict
from pipeline.triage.steps import Others, Suspect


def stands(*hearings, guessed=True):
    """Each hearing is the others' verdicts on one failure. Gives whether the last one counts."""
    answers = (enumerate(map(Verdict, each.split())) for each in hearings)
    lab = SimpleNamespace(
        has_others=lambda record: True,
        ask_others=lambda record, most: ((f"{at}.py", verdict) for at, verdict in next(answers)),
    )
    step = Others(lab)
    for _ in hearings:
        record = Record(1, "case", "uniform", 3, 0, "hash", "", 0, None, "WA", symptom="WA")
        step.examine(suspect := Suspect(record, guessed=guessed))
    return suspect.counts


@pytest.mark.parametrize("verdicts", ["", "AC", "AC TLE", "AC AC AC WA"])
def test_little_support_is_enough_only_until_the_validator_has_proved_lax(verdicts):
    assert stands(verdicts)
    assert not stands("RE", verdicts)
    assert stands("RE", verdicts, guessed=False)


def test_two_witnesses_and_no_objector_are_always_enough():
    assert stands("RE", "AC AC")
