"""What the other accepted submissions must say for a failure on a guess to stand."""

from types import SimpleNamespace

from pipeline.model.records import Record
from pipeline.model.verdict import Verdict
from pipeline.triage.steps import Others
from pipeline.triage.suspect import Suspect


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


def test_one_wrong_answer_is_forgiven_only_until_the_validator_has_proved_lax():
    assert stands("AC AC AC WA")
    assert not stands("RE", "AC AC AC WA")
    assert stands("RE", "AC AC AC WA", guessed=False)


def test_a_failure_to_which_nobody_objects_still_stands():
    assert stands("RE", "AC")
