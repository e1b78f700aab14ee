"""The kept dialogue: its bounds, and how a user meets it."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.model.dialogue import JUDGE, SOLVER, Dialogue
from reports.dialogue import dialogue_lines, turns_of
from tests.harness import OUT, ROOT, blocks, failures, verdicts

GEN = """\
import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(1, 1000)
print(n, random.randint(1, n))
"""
SEARCH = """\
low, high = 1, int(input())
while True:
    print(middle := (low + high) // 2, flush=True)
    if (reply := input()) == "correct":
        break
    low, high = (low, middle - 1) if reply == "lower" else (middle + %d, high)
"""


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


@pytest.fixture
def guessing(hc):
    """The folder of the manual's example."""
    interactor = blocks(ROOT / "docs/reference/interactive.md", "python")[0]
    write({"interactor.py": interactor, "gen.py": GEN, "sol.py": SEARCH % 0, "ok.py": SEARCH % 1})


def test_a_long_dialogue_keeps_both_ends():
    dialogue = Dialogue()
    for number in range(1000):
        dialogue.add(JUDGE, b"%d\n" % number)
        dialogue.add(SOLVER, b"?\n")
    turns = turns_of(dialogue.text())
    assert [turn.text for turn in turns[20:22]] == [
        "[left out: the judge's turns 11 to 970]",
        "[left out: the solver's turns 11 to 970]",
    ]
    judges = [(turn.label, turn.text) for turn in turns if turn.kind == "judge"]
    assert judges == [(f"judge {n + 1}", str(n)) for n in [*range(10), *range(970, 1000)]]


@settings(max_examples=30)
@given(st.integers(0, 20_000), st.integers(10, 50_000))
def test_a_batch_reads_alike_however_it_arrives(count, step):
    data = b"".join(b"%d\n" % number for number in range(count + 1))
    whole, pieces = Dialogue(), Dialogue()
    whole.add(SOLVER, data)
    for start in range(0, len(data), step):
        pieces.add(SOLVER, data[start : start + step])
    assert whole.text() == pieces.text()
    assert whole.text().endswith(f">{count}\n")
    assert whole.text().count("\n") <= 301
    assert all(t.label == f"solver {int(t.text) + 1}" for t in turns_of(whole.text()) if t.label)


def test_turns_are_printed_as_text_under_their_speakers():
    lines = dialogue_lines("<3\n<4\n>---\n---\n>\x1b[2J\n")
    assert lines[2:6] == ["  judge 1:  3", "  judge 2:  4", "  solver 1: ---", "  [the next pass]"]
    assert lines[6] == "  solver 1: \\x1b[2J"


def test_turns_get_no_numbers_after_a_gap_of_unknown_length():
    turns = turns_of("<3\n[the middle of 900 bytes is left out]\n<4\n")
    assert [turn.label for turn in turns] == ["judge 1", "", "judge"]


@pytest.mark.slow
def test_one_command_goes_to_a_shrunk_failure_and_its_dialogue(hc, guessing):
    talk = "  judge 1:  2\n  solver 1: 1\n  judge 2:  higher\n  solver 2: 1\n  judge 3:  higher\n"
    end = """the judge rejected after reading the solver's turn 2, "1": too many guesses"""
    assert talk in hc("stress . sol.py --seed 1", code=1).out
    (failure,) = failures()
    assert failure["input"] == "2 2\n"
    kept = (failure["folder"] / "dialogue.txt").read_text()
    assert kept.startswith("<2\n>1\n<higher\n")
    assert kept.endswith(f"[end: {end}]\n")
    assert (failure["folder"] / "turns.txt").read_text().startswith("judge 1:  2\nsolver 1: 1\n")
    assert "<b>judge 2</b><span>higher</span>" in (OUT / "latest" / "report.html").read_text()
    shown = hc("show", code=None).out
    assert talk in shown
    assert f"  end:      {end}\n" in shown
    assert talk in hc("replay", failure["id"], code=1).out
    hc("replay", failure["id"], "ok.py")


def test_check_and_solve_say_why_they_do_not_apply(hc, guessing):
    write({"1.in": "2 2\n"})
    for command in ("check . 1.in 1.in", "solve . 1.in"):
        assert "is interactive, so there is no single output" in hc(command, code=2).err


@pytest.mark.parametrize(
    ("declared", "greeting"),
    [
        ("validation: custom interactive", "print(4, flush=True)"),
        ("problem_format_version: 2025-09\ntype: multi-pass", ""),
    ],
)
def test_a_packages_output_validator_leads_its_cases(hc, declared, greeting):
    write({"p/problem.yaml": f"{declared}\nlimits: {{time_limit: 5}}"})
    write({"p/data/secret/1.in": "4\n", "p/data/secret/1.ans": "8\n"})
    assert "validator" in hc("grade p", code=2).err
    verdict = "sys.exit(42 if sys.stdin.readline() == open(sys.argv[2]).read() else 43)"
    write(
        {
            "p/output_validators/v.py": f"import sys\n{greeting}\n{verdict}",
            "p/submissions/accepted/a.py": "print(2 * int(input()))",
            "p/submissions/wrong_answer/w.py": "print(input())",
        }
    )
    hc("grade p")
    assert verdicts() == {"accepted/a.py": {"AC"}, "wrong_answer/w.py": {"WA"}}
