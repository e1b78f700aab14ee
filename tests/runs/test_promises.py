"""A reference may refuse an input with exit code 43, and a run says how few inputs got through."""

import json
import re
from pathlib import Path

import pytest

from tests.harness import failures
from tests.needs import needs
from tests.problems.files import write

# The task is to halve a sum, which is promised to be even.
FORMAT = "n\na[n]\nwhere\n1 <= n <= 8\n1 <= a <= 100\n"
READ = "import sys\nn = int(input())\na = list(map(int, input().split()))\n"
HALF = "print(sum(a) // 2)\n"
BRUTE = READ + "if sum(a) % 2:\n    sys.exit(43)\n" + HALF
HIDDEN = BRUTE.replace("43", "40 + 3")
"""Only running it shows that it refuses inputs."""
RIGHT = READ + "assert sum(a) % 2 == 0\n" + HALF
WRONG = READ + "print(sum(a) // 2 + (sum(a) % 2 or max(a) > 2))\n"
MODULE = """\
import sys
from hardcase import Problem, Reject

problem = Problem()

@problem.family(sizes=range(1, 9))
def uniform(n, rng):
    return f"{n}\\n{' '.join(str(rng.randint(1, 100)) for _ in range(n))}\\n"

@problem.answer
def answer(text):
    total = sum(map(int, text.split()[1:]))
    if total %% 2:
        %s
    return str(total // 2)

@problem.check
def check(text, output):
    if 2 * output.integer() != sum(map(int, text.split()[1:])):
        raise Reject("not the half")
"""


def folder(brute=BRUTE, format=FORMAT, **more):
    files = {"p/format.txt": format, "p/brute.py": brute, "right.py": RIGHT, "wrong.py": WRONG}
    write(Path(), files | more)


def refused_in(summary):
    said = " ".join(summary["notes"] + summary["caveats"])
    return int(re.search(r"reference refused ([\d,]+) of", said)[1].replace(",", ""))


@pytest.mark.parametrize(
    ("command", "brute"),
    [("stress ./p right.py", BRUTE), ("grade ./p right.py p/brute.py", HIDDEN)],
    ids=["stress", "grade"],
)
def test_a_refused_case_gets_no_verdict_and_the_plan_says_why(hc, command, brute):
    folder(brute)
    summary = hc(f"{command} --cases 12 --json").json
    ran = summary["cases"] // len(summary["solvers"])
    assert 0 < ran == 12 - refused_in(summary) < 12
    assert summary["verdicts"]["AC"] == summary["cases"]
    assert any(f"{12 - ran} cases of p could not be run" in each for each in summary["notes"])


@pytest.mark.slow
def test_a_comparison_leaves_a_refused_case_out_for_both(hc):
    folder(**{"new.py": RIGHT + "\n"})
    summary = hc("compare ./p right.py new.py --cases 12 --gate moves --json", code=None).json
    assert summary["verdicts"]["AC"] == summary["cases"] == 2 * (12 - refused_in(summary))


def test_a_shrunk_input_keeps_the_promise(hc):
    folder(HIDDEN)
    hc("stress ./p wrong.py --seed 1", code=1)
    assert [each["input"] for each in failures()] == ["1\n4\n"]


@pytest.mark.slow
@needs("g++")
def test_a_reference_in_a_reused_process_may_refuse(hc):
    brute = """#include <cstdio>
    int main() { int n, a, s = 0; scanf("%d", &n); while (n--) scanf("%d", &a), s += a;
    if (s % 2) return 43; printf("%d\\n", s / 2); }"""
    write(Path(), {"p/format.txt": FORMAT, "p/brute.cpp": brute, "right.py": RIGHT})
    summary = hc("stress ./p right.py --time 2s --json").json
    assert refused_in(summary) > 0
    assert summary["verdicts"]["AC"] == summary["cases"] > 0


@pytest.mark.parametrize("refusal", ['raise Reject("odd")', "sys.exit(43)"])
def test_the_answer_of_a_module_may_refuse_although_its_check_takes_none(hc, refusal):
    write(Path(), {"half.py": MODULE % refusal, "sol.py": READ + HALF})
    summary = hc("stress half.py sol.py --cases 16 --json").json
    assert summary["verdicts"]["AC"] == summary["cases"] == 16 - refused_in(summary)


@pytest.mark.slow
def test_the_reference_of_an_interactive_problem_may_refuse(hc):
    interactor = (
        "import sys\ntext = open(sys.argv[1]).read()\nprint(text, end='', flush=True)\n"
        "half = sum(map(int, text.split()[1:])) / 2\n"
        "sys.exit(42 if sys.stdin.readline().strip() == f'{half:g}' else 43)\n"
    )
    folder(**{"p/interactor.py": interactor})
    summary = hc("stress ./p right.py --cases 12 --json").json
    assert summary["verdicts"]["AC"] == summary["cases"] == 12 - refused_in(summary)


@pytest.mark.parametrize("answer", [{}, {"p/tests/odd.ans": "1\n"}], ids=["bare", "answered"])
def test_a_test_file_that_is_refused_is_a_bad_test(hc, answer):
    folder(**{"p/tests/odd.in": "1\n3\n", "p/tests/even.in": "1\n4\n"}, **answer)
    summary = hc("grade ./p right.py --tests p/tests --json", code=2).json
    assert summary["errors"] == ["p/tests/odd.in: the reference brute.py refuses it: exit code 43"]
    assert summary["verdicts"]["AC"] == summary["cases"] == 1


@pytest.mark.parametrize("brute", [BRUTE, HIDDEN], ids=["plain", "hidden"])
@pytest.mark.parametrize("command", ["solve ./p odd.in", "check ./p odd.in out"])
def test_one_input_that_is_refused_is_bad_input(hc, command, brute):
    folder(brute, **{"odd.in": "1\n3\n", "out": "1\n"})
    assert "odd.in: the reference brute.py refuses it" in hc(command, code=2).err


def test_gen_prints_no_input_that_is_refused(hc):
    folder()
    assert hc("gen ./p least --size 2").out == "2\n1 1\n"
    assert "refuses it" in hc("gen ./p least --size 3", code=2).err


@pytest.mark.slow
def test_a_failure_whose_input_is_now_refused_is_neither_replayed_exported_nor_tried(hc):
    folder(READ + HALF)
    hc("stress ./p right.py --seed 1", code=1)
    Path("p/brute.py").write_text(BRUTE)
    assert "no longer fits its problem" in hc("replay latest", code=2).err
    assert "is left out" in hc("export ./p saved").err
    assert not list(Path().glob("saved/*"))
    assert "some earlier failures no longer fit" in hc("stress ./p right.py --time 1s").out


@pytest.mark.slow
def test_a_crash_on_an_input_that_the_reference_cannot_afford_is_disputed(hc):
    unaffordable = READ + "if n > 4:\n    raise MemoryError\n"
    crashes = READ + "assert n <= 4\n" + HALF
    folder(unaffordable + BRUTE.removeprefix(READ), **{"crashes.py": crashes})
    summary = hc("stress ./p crashes.py --cases 14 --json").json
    assert not summary["failures"]
    assert summary["disputed"] > 0
    assert "refuses some inputs" in json.dumps(summary["disputed_failures"])

    Path("p/brute.py").write_text(unaffordable + HALF)
    hc("stress ./p crashes.py --cases 14 --shrink-time 0", code=1)


LARGE = FORMAT.replace("<= 8", "<= 99")
UNAFFORDABLE = "if n > 20:\n    raise MemoryError\n"
REFUSE = "if sum(a) % 2:\n    sys.exit(43)\n"


@pytest.mark.slow
def test_a_disputed_crash_is_shrunk_until_the_reference_answers(hc):
    crashes = READ + "assert n < 5\n" + HALF
    folder(READ + UNAFFORDABLE + REFUSE + HALF, LARGE, **{"crashes.py": crashes})
    found = hc("stress ./p crashes.py --cases 6 --size 30..40 --json", code=1).json
    (failure,) = found["failures"]
    assert found["disputed"] > 0
    assert (failure["verdict"], failure["size"], failure["doubt"]) == ("RE", 5, "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("brute", "fails", "counts"),
    [
        (REFUSE + UNAFFORDABLE, "n > 40", True),
        (UNAFFORDABLE + REFUSE, "n > 40", False),
        (REFUSE + UNAFFORDABLE + "if sum(a) > 999:\n    sys.exit(43)\n", "n > 40", False),
        (REFUSE + UNAFFORDABLE, "n > 40 or sum(a) % 2", False),
    ],
    ids=["refuses first", "refuses last", "refuses twice", "fails on illegal inputs too"],
)
def test_a_large_failure_counts_if_the_reference_would_have_refused_by_then(
    hc, brute, fails, counts
):
    folder(READ + brute + HALF, LARGE, **{"sol.py": READ + f"assert not ({fails})\n" + HALF})
    found = hc("stress ./p sol.py --cases 30 --shrink-time 1s --json", code=int(counts)).json
    assert [each["doubt"] for each in found["failures"]] == ["guessed"] * counts
    assert counts or "disputed" in found["headline"]
    ids = [each["id"] for each in found["failures"] + found["disputed_failures"]]
    assert len(set(ids)) == len(ids)


@pytest.mark.parametrize("refuser", ["brute.py", "validator.py"])
def test_a_run_whose_generated_inputs_are_all_refused_is_no_pass(hc, refuser):
    only_the_sample = READ + "if a != [37, 41, 58]:\n    sys.exit(43)\n" + HALF
    folder(**{"p/1.in": "3\n37 41 58\n", f"p/{refuser}": only_the_sample})
    summary = hc("stress ./p right.py --cases 4 --json", code=3).json
    assert summary["solvers"][0]["outcome"] == "unchecked"
    assert "every generated input of p was refused" in summary["errors"][0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("refuser", "words"), [("brute.py", "The reference refused"), ("validator.py", "A validator")]
)
def test_every_result_says_when_most_inputs_are_refused(hc, refuser, words):
    rare = READ + "if sum(a) % 3:\n    sys.exit(43)\n" + HALF
    folder(READ + HALF, **{f"p/{refuser}": rare, "sol.py": READ + HALF})
    assert words in hc("stress ./p sol.py --cases 24 --seed 3").out
    assert words in " ".join(json.loads(latest("summary.json"))["caveats"])
    assert words in latest("report.html")


def latest(name):
    return Path("hardcase-out/latest", name).read_text()


@pytest.mark.slow
def test_the_hunt_mutates_the_inputs_that_got_through(hc):
    close = READ + "if n < 8 or sum(abs(x - 11 * i) for i, x in enumerate(a, 1)) > 99:\n"
    sample = "8\n11 22 33 44 55 66 77 88\n"
    wrong = READ + "print(sum(a) // 2 + (a != sorted(a)))\n"
    folder(close + "    sys.exit(43)\n" + HALF, **{"p/1.in": sample, "wrong.py": wrong})
    (failure,) = hc("stress ./p wrong.py --seed 1 --shrink-time 0 --json", code=1).json["failures"]
    assert failure["verdict"] == "WA"


@pytest.mark.slow
@pytest.mark.parametrize("is_rare", [False, True])
def test_a_result_names_a_branch_that_hardly_ever_runs(hc, is_rare):
    format = 'q\nrepeat q:\n    either:\n        "add" x\n    or:\n        "ask" y\nwhere\n'
    format += "1 <= q <= 9\n1 <= x <= 9\n1 <= y <= 9\n"
    only_adds = "import sys\nprint(1)\nprint('add', int(sys.argv[1]) % 9 + 1)\n"
    write(Path(), {"p/format.txt": format, "p/gen.py": only_adds, "p/brute.sh": "cat"})
    family = "gen" if is_rare else "mixed"
    caveats = hc(f"stress ./p p/brute.sh --cases 160 --family {family} --json").json["caveats"]
    assert any("branch 2 of the `either` on line 3" in each for each in caveats) == is_rare
    assert not any("branch 1" in each for each in caveats)
