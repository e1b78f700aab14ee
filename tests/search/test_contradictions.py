"""Beyond the reference's reach, a solver is held to what the reference was seen to ignore."""

from pathlib import Path

import pytest

from pipeline.judging.contradictions import Effect
from pipeline.problems.input import Input
from tests.files import write_files
from tests.harness import failures, summary

FORMAT = "n\na[n]\nwhere\n1 <= n <= 300\n1 <= a <= 1000\n"
READ = "n = int(input())\na = list(map(int, input().split()))\n"
UP_TO = READ + "if n > %d:\n    raise MemoryError\n"
SUM = "print(sum(a))\n"
FIRST_100 = "print(sum(a[:100]))\n"
HUNT = "stress ./p sol.py -j 1 --seed 1 --time 8s --json"


def folder(brute, solver):
    write_files(Path(), {"p/format.txt": FORMAT, "p/brute.py": brute, "sol.py": READ + solver})


def tried():
    return {each["strategy"] for each in summary()["efforts"]}


@pytest.mark.parametrize(
    ("output", "changed", "fitting"),
    [
        ("1 2\n3", "1 2 3", ["NONE", "REORDERS", "CUTS"]),
        ("1\n2\n3", "3\n1\n2", ["REORDERS"]),
        ("Case #1: 5\nCase #2: 6", "Case #1: 6\nCase #2: 5", ["REORDERS"]),
        ("Case #1: 5\nCase #2: 6", "Case #1: 6", ["CUTS"]),
        ("1\n2", "1\n2\n1\n2", ["REPEATS"]),
        ("1\n2\n3", "1\n2", []),
        ("1", "2 1", []),
    ],
)
def test_an_effect_fits_only_the_outputs_that_show_it(output, changed, fitting):
    texts = Input(b""), output.encode(), changed.encode()
    assert [each.name for each in Effect if not each.breach(*texts).reason] == fitting


@pytest.mark.slow
def test_a_contradiction_that_no_answer_confirms_is_disputed_with_both_inputs(hc):
    folder(UP_TO % 20 + SUM, FIRST_100)
    found = hc(f"{HUNT} --shrink-time 2s").json
    assert {each["reason"] for each in found["disputed_failures"]} == {"contradiction"}
    assert "contradicts itself" in found["caveats"][0]
    failure = failures()[0]
    first, second = failure["input"], (failure["folder"] / "other_input.txt").read_text()
    assert first != second
    assert sorted(first.split()) == sorted(second.split())
    assert "second input" in hc("show", failure["id"]).out
    assert "second output" in hc("replay", failure["id"]).out
    Path("sol.py").write_text(READ + SUM)
    assert " AC " in hc("replay", failure["id"], "sol.py").out


@pytest.mark.slow
def test_a_contradiction_that_the_reference_can_decide_is_a_wrong_answer(hc):
    """It gets more time for the shrunk pair than for any case of a hunt."""
    slow = "import time\nwhile n > 100 and time.process_time() < 2.1:\n    pass\n"
    folder(READ + "if n > 101 or 20 < n <= 100:\n    raise MemoryError\n" + slow + SUM, FIRST_100)
    found = hc(f"{HUNT} --time 20s --shrink-time 12s", code=1).json
    assert [(each["reason"], each["size"]) for each in found["failures"]] == [("wrong_answer", 101)]
    assert not found["disputed"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "answer",
    ["print(sum(i * x for i, x in enumerate(a)))\n", "print(a[0] if n > 20 else 0)\n"],
    ids=["order counts", "small answers are all alike"],
)
def test_nothing_is_learnt_against_a_counterexample_or_without_evidence(hc, answer):
    folder(UP_TO % 20 + answer, answer)
    assert not hc(HUNT.replace("8s", "3s")).json["disputed"]
    assert "rearranged copies" in tried()


@pytest.mark.slow
def test_it_takes_no_time_where_the_reference_answers_everything(hc):
    folder(READ + SUM, SUM)
    hc(HUNT.replace("8s", "2s"))
    assert "rearranged copies" not in tried()
