"""Where an input has no answer, the solvers of a hunt are compared with each other."""

from collections import Counter
from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import failures, rows, summary

FORMAT = "n\nwhere\n1 <= n <= 100\n"
READ = "n = int(input())\n"
RIGHT = READ + "print(n)\n"
OFF_ABOVE = READ + "print(n + (n > %d))\n"
BRUTE_UP_TO = READ + "if n > %d:\n    raise MemoryError\nprint(n)\n"
SAME_THOUSAND = """\
import sys
output, answer = (int(open(path).read()) for path in sys.argv[2:])
sys.exit(0 if output // 1000 == answer // 1000 else "another thousand")
"""


def folder(files=(), **solvers):
    sources = {f"{name}.py": text for name, text in solvers.items()}
    write_files(Path(), {"p/format.txt": FORMAT} | dict(files) | sources)


def outcomes():
    return {each["solver"]: each["outcome"] for each in summary()["solvers"]}


def latest(name):
    return Path("hardcase-out/latest", name).read_text()


@pytest.mark.slow
def test_two_that_disagree_give_the_smallest_input_and_neither_is_blamed(hc):
    folder(a=RIGHT, b=OFF_ABOVE % 36)
    said = hc("stress ./p a.py b.py -j 1 --seed 1", code=1).out
    assert "output of a.py:\n> 37\n\noutput of b.py:\n> 38\n" in said
    assert said.count("at least one of them is wrong") == 1
    assert summary()["headline"] == "a.py and b.py disagree"
    assert outcomes() == {"a.py": "disagrees", "b.py": "disagrees"}
    found = {each["solver"]: each for each in failures()}
    assert [each["input"] for each in found.values()] == ["37\n"] * 2
    assert (found["a.py"]["folder"] / "other_output.txt").read_text() == "38\n"
    assert not list(Path("hardcase-out").rglob("answer.txt"))
    assert {row["reason"] for row in rows()} == {"", "disagreement"}
    assert "Output of b.py" in latest("report.html")
    assert 'message="a.py and b.py disagree' in latest("junit.xml")

    of_a = found["a.py"]["id"]
    assert "output of b.py:\n> 38" in hc("show", of_a).out
    assert "output of b.py:\n> 38" in hc("replay", of_a, code=1).out
    hc("export ./p saved")
    assert [each.suffix for each in Path("saved").iterdir()] == [".in"]
    Path("b.py").write_text(RIGHT + "\n")
    assert "agrees with a.py" in hc("replay", of_a, "b.py").out


@pytest.mark.slow
def test_of_three_the_odd_one_fails_and_the_others_go_on(hc):
    folder(a=OFF_ABOVE % 3, b=RIGHT, c="print(input())")
    said = hc("stress ./p a.py b.py c.py --time 2s", code=1).out
    assert "a.py is the odd one out" in said
    assert outcomes() == {"a.py": "failed", "b.py": "passed", "c.py": "passed"}
    assert [(each["reason"], each["input"]) for each in failures()] == [("odd_one_out", "4\n")]


@pytest.mark.slow
def test_a_copy_of_a_solver_gives_it_no_majority(hc):
    folder(a=OFF_ABOVE % 0, copy=OFF_ABOVE % 0, b=RIGHT)
    hc("stress ./p a.py copy.py b.py --cases 3 --shrink-time 0", code=1)
    assert outcomes()["b.py"] == "disagrees"


def test_a_pass_says_that_it_rests_on_agreement_and_runs_each_solver_once(hc):
    log = Path("log").absolute()
    logging = f"{RIGHT}open({str(log)!r}, 'a').write(%r)\n"
    folder(a=logging % "a", b=logging % "b")
    hc("stress ./p a.py b.py --cases 12 -j 1 --sandbox off")
    assert "rests on the solvers' agreement" in summary()["caveats"][0]
    assert {(row["verdict"], row["doubt"]) for row in rows()} == {("AC", "unchecked")}
    assert Counter(row["solver"] for row in rows()) == {"a.py": 12, "b.py": 12}
    assert Counter(log.read_text()) == {"a": 12, "b": 12}


@pytest.mark.slow
def test_a_hunt_counts_a_peers_run_as_its_own_case(hc):
    folder({"p/format.txt": FORMAT.replace("100", "1e9")}, a=RIGHT, b="print(input())")
    hc("stress ./p a.py b.py --time 1s -j 1 --family mixed")
    of = {name: Counter(r["seed"] for r in rows() if r["solver"] == name) for name in outcomes()}
    assert of["a.py"] == of["b.py"]
    assert set(of["a.py"].values()) == {1}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("a", "b", "flags"),
    [
        ("print(n, 0)", "print(0, n)", "--compare any-order"),
        ("print(0.5 + 9e-4)", "print(0.5 - 9e-4)", "--float-tolerance 1e-3"),
        ("print('YES')", "print('Yes')", "--ignore-case"),
    ],
)
def test_outputs_are_compared_as_the_problem_does(hc, a, b, flags):
    folder(a=READ + a, b=READ + b)
    hc(f"stress ./p a.py b.py --cases 3 {flags}")
    hc("stress ./p a.py b.py --cases 3 --shrink-time 0", code=1)


@pytest.mark.slow
@pytest.mark.parametrize("files", [{}, {"p/brute.py": BRUTE_UP_TO % 2}], ids=["none", "slow"])
def test_a_checker_gets_one_output_as_the_answer_to_the_other(hc, files):
    checker = {"p/checker.py": SAME_THOUSAND}
    folder(checker | files, a=RIGHT, b=OFF_ABOVE % 0, c=READ + "print(n + 1000 * (n > 9))")
    hc("stress ./p a.py b.py --cases 12")
    assert any("agrees with" in row["message"] for row in rows())
    assert "another thousand" in hc("stress ./p a.py c.py --cases 12", code=1).out
    assert {each["input"] for each in failures()} == {"10\n"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("checker", "flags"),
    [
        ("sys.exit(not output.strip().isdigit())", ""),
        (
            "print('Score =', int(output)); sys.exit(int(output) < int(open(sys.argv[3]).read()))",
            "--score max --ref brute.py",
        ),
    ],
    ids=["many answers", "scored"],
)
def test_outputs_may_differ_where_many_are_right(hc, checker, flags):
    reads = "import sys\noutput = open(sys.argv[2]).read()\n"
    reads += "if not output.strip().isdigit():\n    sys.exit(1)\n"
    folder({"p/checker.py": reads + checker}, a=RIGHT, b=OFF_ABOVE % 0, brute=BRUTE_UP_TO % 2)
    hc(f"stress ./p a.py b.py --cases 10 {flags}")


@pytest.mark.slow
def test_a_crash_is_its_own_failure_and_no_vote(hc):
    folder(a=RIGHT, b=READ + "print(n + (n > 50))\nassert n <= 50")
    hc("stress ./p a.py b.py --time 2s", code=1)
    assert outcomes() == {"a.py": "passed", "b.py": "failed"}
    assert [(each["verdict"], each["input"]) for each in failures()] == [("RE", "51\n")]


@pytest.mark.slow
def test_a_disagreement_on_a_guessed_input_is_disputed(hc):
    validator = "import re, sys\nsys.exit(not re.fullmatch(r'[1-9][0-9]?\\n', sys.stdin.read()))"
    files = {"q/validator.py": validator, "q/1.in": "5\n", "q/1.ans": "5\n"}
    folder(files, a=RIGHT, b=OFF_ABOVE % 5)
    found = hc("stress ./q a.py b.py --time 4s --shrink-time 0 --json").json
    assert {each["reason"] for each in found["disputed_failures"]} == {"disagreement"}


@pytest.mark.slow
def test_the_reference_decides_once_it_can_answer_and_the_right_one_goes_on(hc):
    folder({"p/brute.py": BRUTE_UP_TO % 9}, a=RIGHT, b=OFF_ABOVE % 6)
    write_files(Path(), {"t/1.in": "90\n", "t/2.in": "95\n", "t/3.in": "2\n"})
    hc("stress ./p a.py b.py --tests t", code=1)
    assert outcomes() == {"a.py": "passed", "b.py": "failed"}
    assert [(each["reason"], each["input"]) for each in failures()] == [("wrong_answer", "7\n")]
    assert sum(row["solver"] == "a.py" for row in rows()) == 3


@pytest.mark.slow
def test_a_solver_that_is_wrong_elsewhere_casts_no_doubt(hc):
    folder({"p/brute.py": BRUTE_UP_TO % 9}, a=RIGHT, b=READ + "print(n + (n == 9 or n > 50))")
    hc("stress ./p a.py b.py --time 3s --keep-going", code=1)
    assert outcomes() == {"a.py": "passed", "b.py": "failed"}
    assert [each["reason"] for each in failures()] == ["wrong_answer"]


@pytest.mark.slow
def test_a_suite_knows_a_disagreement_of_its_last_run(hc):
    config = '[problems.p]\npath = "p"\n[suites.s]\nproblems = ["p"]\ncases = 6\ntime = "1s"\n'
    config += 'solvers = ["a.py", "b.py", "c.py"]\nfail_on = "new"\n'
    declared = "# hardcase: expect RE\n" + OFF_ABOVE % 0 + "assert n > 1"
    folder({"config.toml": config}, a=RIGHT, b=OFF_ABOVE % 0, c=declared)
    hc("run s", code=1)
    assert outcomes() == {"a.py": "disagrees", "b.py": "disagrees", "c.py": "failed as expected"}
    hc("run s")
    assert outcomes()["a.py"] == outcomes()["b.py"] == "known failure"
