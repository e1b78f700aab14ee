"""A failure on an input on which the reference answers `nan` is disputed, unless that is a word."""

from pathlib import Path

import pytest

from pipeline.triage.no_number import UsualAnswers, is_mentioned
from tests.files import write_files
from tests.harness import failures, rows

SLOW = pytest.mark.slow
MEAN = {
    "gen.py": "import sys; print(int(sys.argv[1]) % 2)",
    "brute.py": "print(1.5 if int(input()) else float('nan'))",
}
PLAN = "stress . sol.py --cases 4 --seed 1 --jobs 1 --time-limit 300ms --memory-limit 64"


def ruled_out(answer, usual=(), input="0", unsure=False, tolerant=False):
    known = UsualAnswers([each.encode() for each in usual], tolerant)
    return is_mentioned(answer.encode()) and known.rule_out(answer.encode(), input.encode(), unsure)


@pytest.mark.parametrize("answer", ["nan", "-nan", "NaN", "-nan(ind)", "Case #1: nan", "(1,nan)"])
@pytest.mark.parametrize("usual", [[], ["2"], ["0.5", "impossible"]])
def test_nan_as_runtimes_print_it_is_no_number(answer, usual):
    assert ruled_out(answer, usual)


@pytest.mark.parametrize("answer", ["Nan", "NAN"])
def test_any_other_spelling_is_no_number_only_among_reals(answer):
    assert ruled_out(answer, ["0.5"])
    assert ruled_out(answer, tolerant=True)
    assert ruled_out(f"0.5 {answer}")
    assert not ruled_out(answer)
    assert not ruled_out(f"{answer} 3", ["Bob 2"])


@pytest.mark.parametrize(
    ("answer", "usual", "input"),
    [
        ("nan", ["0.5", "nan"], "0"),
        ("nan", ["abc"], "9140"),
        ("nan", [], "ann"),
        ("Nan 2.5", ["Bob 1.5"], "Nan 2 3"),
        ("banana 2.5", [], "0"),
    ],
)
def test_nan_may_be_a_right_answer(answer, usual, input):
    assert not ruled_out(answer, usual, input, unsure=True)


@pytest.mark.parametrize("answer", ["inf", "-inf", "Infinity", "+Inf"])
def test_inf_is_no_number_only_among_reals_on_an_input_in_doubt(answer):
    assert ruled_out(answer, ["0.5"], unsure=True)
    assert not ruled_out(answer, ["0.5"])
    assert not ruled_out(answer, ["5"], unsure=True)
    assert not ruled_out(answer, ["0.5", "inf"], unsure=True)


@pytest.mark.parametrize(
    ("verdict", "on_zero"),
    [
        ("RE", "1 / 0"),
        pytest.param("WA", "print(0)", marks=SLOW),
        pytest.param("TLE", "while True: pass", marks=SLOW),
        pytest.param("MLE", "a = b'x' * (99 << 20)", marks=SLOW),
    ],
)
def test_it_is_disputed_whatever_the_verdict(hc, verdict, on_zero):
    write_files(Path(), MEAN | {"sol.py": f"if int(input()): print(1.5)\nelse:\n    {on_zero}"})
    assert "the reference's answer is no number" in hc(PLAN).out
    assert {(row["verdict"], row["doubt"]) for row in rows()} == {("AC", ""), (verdict, "disputed")}


def test_it_is_disputed_on_a_test_unless_an_answer_file_says_nan(hc):
    write_files(Path(), {"brute.py": MEAN["brute.py"], "sol.py": "print(1.5)"})
    write_files(Path(), {"tests/0.in": "0\n", "tests/1.in": "1\n", "too.py": "print(3 / 2)"})
    hc("grade . sol.py too.py")
    assert [each["doubt"] for each in failures()] == ["disputed"] * 2
    Path("tests/0.ans").write_text("nan\n")
    hc("grade . sol.py", code=1)
    assert [each["doubt"] for each in failures()] == [""]


def test_an_infinite_answer_to_an_input_that_the_hunt_made_up_is_judged(hc):
    files = {
        "format.txt": "k n\na[k]\nwhere\n1 <= k <= 9\n1 <= n, a <= 1e9",
        "brute.py": "print('inf' if input().endswith(' 87654321') else 0)",
        "sol.py": "print(0)",
    }
    write_files(Path(), files)
    hc("stress . sol.py --seed 1 --time 2m --shrink-time 0", code=1)
    assert [(each["family"], each["doubt"]) for each in failures()] == [("variant", "")]
