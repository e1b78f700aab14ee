"""The kept dialogue: its bounds, and how a user meets it."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.model.dialogue import JUDGE, SOLVER, Dialogue
from reports.dialogue import dialogue_lines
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
    lines = dialogue.text().splitlines()
    assert (lines[0], lines[20], lines[-2]) == ("<0", "[turns left out: 1,920]", "<999")


@settings(max_examples=30)
@given(st.integers(0, 3000), st.integers(1, 5000))
def test_a_turn_reads_alike_however_it_arrives(count, step):
    data = b"".join(b"%d\n" % number for number in range(count + 1))
    whole, pieces = Dialogue(), Dialogue()
    whole.add(SOLVER, data)
    for start in range(0, len(data), step):
        pieces.add(SOLVER, data[start : start + step])
    assert whole.text() == pieces.text()
    assert whole.text().endswith(f">{count}\n")
    assert whole.text().count("\n") <= 13


def test_turns_are_printed_as_text_under_their_speakers():
    lines = dialogue_lines("<3\n<4\n>---\n---\n>\x1b[2J\n")
    assert lines[2:6] == ["  judge:  3", "          4", "  solver: ---", "  [the next pass]"]
    assert "\x1b" not in lines[6]


def test_one_command_goes_to_a_shrunk_failure_and_its_dialogue(hc, guessing):
    talk = "  judge:  2\n  solver: 1\n  judge:  higher\n  solver: 1\n"
    assert talk in hc("stress . sol.py --seed 1", code=1).out
    (failure,) = failures()
    assert failure["input"] == "2 2\n"
    assert (failure["folder"] / "dialogue.txt").read_text().startswith("<2\n>1\n<higher\n")
    assert "<b>judge</b><span>higher</span>" in (OUT / "latest" / "report.html").read_text()
    assert talk in hc("show", code=None).out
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
