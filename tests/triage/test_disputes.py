"""A failure on an input that may be illegal is kept and shown, and does not count."""

from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import failures, rows, summary
from tests.triage.halves import (
    DOWN,
    GENERATED,
    SELDOM_100,
    STRESS,
    UP,
    WRONG_ON_100,
    findings,
    write_package,
)

ALWAYS_1 = "input(); print(1)"
ANY_NUMBER = "import sys; sys.exit(42 if 2 <= int(input()) <= 100 else 43)"


def saved():
    return {each["doubt"]: each for each in failures()}


def test_a_disputed_failure_has_a_row_and_a_reason_and_stops_no_plan(hc):
    write_package(UP + " # mine", "import random; print(random.choice([4, 7]))")
    assert "may be illegal" in hc(f"{GENERATED} --cases 8").out
    assert len(rows()) == 8
    assert {(row["verdict"], row["doubt"]) for row in rows()} == {
        ("AC", ""),
        ("WA", "disputed"),
    }
    (failure,) = failures()
    assert (failure["doubt"], failure["input"]) == ("disputed", "7\n")
    assert "accepted/b.py failed on it too" in findings()[0]["others"]
    assert "expected '3', found '4'" in hc("replay", failure["id"]).out
    assert "no saved failures" in hc("export ./p tests", code=2).err


@pytest.mark.parametrize("budget", ["--cases 40", "--time 5m"])
@pytest.mark.slow
def test_a_disputed_failure_hides_no_real_one_with_the_same_symptom(hc, budget):
    write_package(WRONG_ON_100, SELDOM_100)
    hc(f"{GENERATED} {budget}", code=1)
    *before, last = rows()
    assert {(row["reason"], row["doubt"]) for row in before} == {(last["reason"], "disputed")}
    assert (last["verdict"], last["doubt"]) == ("WA", "")
    assert saved()[""]["input"] == "100\n"
    assert saved()["disputed"]["count"] == len(before)
    assert hc("show --json").json["id"] == saved()[""]["id"]
    assert {
        "afresh": "it fails with no short cut",
        "input": "it was given, or made by the problem's own rules",
        "others": "accepted/b.py gets AC",
    } in findings()


@pytest.mark.slow
def test_keep_going_tells_every_real_failure_from_every_disputed_one(hc):
    write_package(WRONG_ON_100, "import random; print(random.choice([100, 7]))")
    hc(f"{GENERATED} --cases 14 --keep-going", code=1)
    real = [row["doubt"] for row in rows() if "'50'" in row["message"]]
    illegal = [row["doubt"] for row in rows() if "'3'" in row["message"]]
    assert (set(real), set(illegal), len(real + illegal)) == ({""}, {"disputed"}, 14)
    assert {doubt: (each["input"], each["count"]) for doubt, each in saved().items()} == {
        "": ("100\n", len(real)),
        "disputed": ("7\n", len(illegal)),
    }


def test_where_no_input_is_disputed_only_a_few_failures_are_put_to_the_others(hc):
    write_package(WRONG_ON_100, "print(100)")
    hc(f"{GENERATED} --cases 6 --keep-going", code=1)
    said = [each["others"] for each in findings("results")]
    assert len(said) == 6
    assert said.count("accepted/b.py gets AC") >= 3
    assert set(said) == {"accepted/b.py gets AC", "not asked, since 3 such failures have held"}


def test_a_failure_stands_if_most_of_the_others_pass(hc):
    write_package(ALWAYS_1, "print(7)", a=DOWN, b=UP, c=DOWN + " # c", d=DOWN + " # d")
    hc(f"{GENERATED} --cases 1", code=1)
    said = "accepted/b.py gets WA, accepted/c.py gets AC, accepted/d.py gets AC"
    assert [each["others"] for each in findings()] == [said]


def write_package_to_guess(solver, **accepted):
    """Its validator lets odd numbers through, and nothing but a draft makes inputs."""
    write_package(solver, "", **accepted)
    write_files(Path("p"), {"input_validators/any.py": ANY_NUMBER})


GUESSING = "stress ./p sol.py --seed 1 --jobs 1 --shrink-time 0 --cases 12"


@pytest.mark.parametrize(
    ("last", "doubt"),
    [
        ({"e": "n = int(input()); assert n % 2 == 0; print(n // 2)"}, "disputed"),
        pytest.param({"e": UP, "f": UP + " # f"}, "disputed", marks=pytest.mark.slow),
        pytest.param({"e": UP}, "guessed", marks=pytest.mark.slow),
    ],
    ids=["one_crash", "two_wrong", "one_wrong"],
)
def test_few_accepted_submissions_that_fail_dispute_a_guessed_input(hc, last, doubt):
    write_package_to_guess(UP + " # mine", **{name: f"{DOWN} # {name}" for name in "abcd"}, **last)
    hc(GUESSING, code=int(doubt == "guessed"))
    assert set(saved()) == {doubt}
    assert "accepted/e.py" in findings()[0]["others"]


def test_an_accepted_submission_is_not_failed_on_a_guessed_input(hc):
    write_package_to_guess(UP, a=DOWN, b=UP, c=DOWN + " # c")
    hc(GUESSING)
    assert set(saved()) == {"disputed"}
    assert "the solver is an accepted submission" in findings()[0]["accepted"]


@pytest.mark.parametrize("secret", [{}, {"2.in": "4\n", "2.ans": "2\n"}], ids=["samples", "secret"])
def test_a_wrong_submission_is_not_taken_for_an_accepted_one(hc, secret):
    """In this version it bounds the time limit. With no secret tests, it need not fail either."""
    metadata = "problem_format_version: 2023-07-draft\nname: Halves\nlimits: {time_limit: 20}"
    write_package_to_guess(ALWAYS_1, a=DOWN, b=DOWN + " # b")
    wrong = {f"submissions/wrong_answer/{n}.py": f"{ALWAYS_1} # {n}" for n in "xyz"}
    write_files(Path("p"), {"problem.yaml": metadata, "submissions/wrong_answer/w.py": ALWAYS_1})
    write_files(Path("p"), wrong | {f"data/secret/{name}": text for name, text in secret.items()})
    hc(f"{GUESSING} --family uniform", code=1)
    assert set(saved()) == {"guessed"}
    assert findings()[0]["others"] == "accepted/b.py gets AC"


def test_a_test_is_never_disputed(hc):
    write_package(UP + " # mine", "print(4)")
    write_files(Path("p/data/secret"), {"odd.in": "7\n", "odd.ans": "3\n"})
    hc(f"{STRESS} --shrink-time 0 --time 5m", code=1)
    assert [(each["input"], "others" in each) for each in findings()] == [
        ("it is one of the tests", False)
    ]


@pytest.mark.parametrize(
    ("misbehaviour", "verdict", "reason"),
    [("'nan'", "WA", "the reference's answer is no number"), ("1 / 0", "JE", "a.py")],
)
def test_an_input_that_the_reference_cannot_answer_is_disputed(hc, misbehaviour, verdict, reason):
    reference = f"n = int(input())\nprint({misbehaviour} if n == 7 else n // 2)"
    write_package(DOWN, "import random; print(random.choice([4, 7]))", a=reference)
    if verdict == "WA":
        write_files(Path("p"), {"data/secret/real.in": "0\n", "data/secret/real.ans": "0.0\n"})
    hc(f"{GENERATED} --cases 8")
    assert len(rows()) == 8
    assert [(each["verdict"], each["doubt"]) for each in failures()] == [(verdict, "disputed")]
    assert reason in [*findings()[0].values()][-1]


def test_a_run_whose_every_case_is_disputed_is_no_pass(hc):
    write_package(UP + " # mine", "print(7)")
    assert "has no verdict" in hc(f"{GENERATED} --cases 2", code=3).err


@pytest.mark.parametrize(
    "found_in",
    [pytest.param("--cases 1 --family gen", marks=pytest.mark.slow), "--tests p/data/secret"],
)
def test_a_shrunk_input_on_which_the_others_disagree_is_not_shown(hc, found_in):
    """The least n on which it fails is 3."""
    write_package("print(int(input() == '2'))", "print(100)")
    files = {"data/secret/1.in": "100\n", "data/secret/1.ans": "50\n"}
    write_files(Path("p"), files | {"input_validators/any.py": ANY_NUMBER})
    said = hc(f"{STRESS} {found_in}", code=1).out
    assert [(each["input"], each["doubt"]) for each in failures()] == [("100\n", "")]
    assert "on a smaller case, the input may be illegal" in said


@pytest.mark.slow
def test_a_disputed_failure_makes_no_later_one_known_and_is_no_regression(hc):
    write_package(DOWN + " # mine", "import random; print(random.choice([4, 7]))")
    suite = '[suites.night]\nproblems = ["half"]\nsolvers = ["sol.py"]\ncases = 8\nfail_on = "new"'
    Path("config.toml").write_text(f'[problems.half]\npath = "p"\ngen = "gen.py"\n{suite}')
    before = hc("run night --shrink-time 0 --json").json["run"]
    Path("sol.py").write_text(WRONG_ON_100)
    hc("run night --shrink-time 0")
    assert list(saved()) == ["disputed"]
    hc("diff --gate moves", before, summary()["run"])
    Path("gen.py").write_text("print(100)")
    hc("run night --shrink-time 0", code=1)
    assert [(each["doubt"], each["known"]) for each in failures()] == [("", False)]


def test_a_hunt_with_a_format_goes_on_to_an_input_on_which_all_agree(hc):
    write_package(ALWAYS_1, "", a=DOWN, b="n = int(input()); print(n // 2 * (n in (2, 40)))")
    Path("p/format.txt").write_text("n\nwhere\n2 <= n <= 40")
    hc("stress ./p sol.py --seed 1 --jobs 1 --shrink-time 0 --time 5m", code=1)
    assert saved()[""]["input"] == "40\n"
    assert "accepted/b.py failed on it too" in findings()[0]["others"]


def test_a_submission_that_fails_the_tests_in_this_run_disputes_nothing(hc):
    """Under named files, those that use the standard streams fail on every input."""
    write_package("open('a.out', 'w').write('1')", "print(8)")
    hc(f"{GENERATED} --cases 1 --io-files a.in,a.out", code=1)
    assert [each["doubt"] for each in failures()] == [""]


@pytest.mark.slow
def test_a_submission_that_runs_out_of_time_has_no_vote(hc):
    stalls = "import time\nn = int(input())\ntime.sleep(n % 2 * 500)\nprint(n // 2)"
    metadata = "limits: {time_limit: 0.5}"
    write_package(UP + " # mine", "print(7)", metadata, a=DOWN, b=UP, c=stalls, d=stalls + "#")
    hc(f"{GENERATED} --cases 1", code=3)
    assert "accepted/b.py failed on it too" in findings()[0]["others"]
