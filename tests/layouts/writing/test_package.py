"""A written package is one that hardcase loads, and judges as it says."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from pipeline.layouts import load_path
from pipeline.layouts.writing import Result, Solution, Test, TestSet
from pipeline.model.errors import InvalidInput, JudgeError, UserError
from pipeline.model.facts import Limits
from pipeline.model.verdict import Verdict
from pipeline.programs.source import one_file
from pipeline.settings.request import ProblemOptions
from tests.harness import rows
from tests.needs import needs
from tests.problems.files import LANGUAGES

AC, WA, TLE, RE = Verdict.AC, Verdict.WA, Verdict.TLE, Verdict.RE
FORMAT = {"format.txt": "n\nwhere\n1 <= n <= 99\n"}
SUBTASKS = "subtask small 30:\n  n <= 9\nsubtask all 70:\n  n <= 99\n"
TESTS = [
    Test("1", b"4\n", b"8\n", sample=True),
    Test("2", b"1\n", b"2\n", why="the least n"),
    Test("3", b"99\n", b"198\n"),
]
LIMITS = Limits(2, 5, 256, 8)
TESTLIB = """from __future__ import annotations
import sys
from helper import number
n, output = (number(sys.argv[at]) for at in (1, {}))
sys.exit(0 if output == 2 * n else "not the double")
"""
HELPER = "def number(path):\n  text = open(path).read().strip()\n  if text == 'crash': 1 / 0\n"
HELPER += "  return int(text) if text.isdigit() else 0\n"
ICPC = "import sys\nsys.exit(42 if sys.stdin.read() == open(sys.argv[2]).read() else 43)\n"
INTERACTOR = """import sys
n = int(open(sys.argv[1]).read())
print(n, flush=True)
sys.exit(0 if sys.stdin.readline().strip() == str(2 * n) else "not the double")
"""
IN_C = """#include "lib/read.h"
#include "lib/read.h"
int main(int argc, char **argv) {
    if (number(argv[2]) == 2 * number(argv[1])) return 0;
    fputs("not the double", stderr);
    return 1;
}
"""
HEADER = """#pragma once
#include <stdio.h>
int number(char *path) { int n = 0; return fscanf(fopen(path, "r"), "%d", &n) == 1 ? n : 0; }
"""


def solution(name, value, *verdicts, cpu_s=0.01):
    source = one_file(LANGUAGES["python"], f"n = int(input())\nprint({value})\n")
    results = [Result(each, 3 if each is TLE else cpu_s) for each in verdicts]
    return Solution(name, source, {t.name: r for t, r in zip(TESTS, results, strict=False)})


MODEL = solution("my model.py", "2 * n", AC, AC, AC)
LARGE = solution("large.py", "2 * n % 100", AC, AC, WA)
SET = TestSet(TESTS, MODEL, [LARGE], LIMITS)


def table(name):
    return yaml.safe_load(Path("pack", name).read_text())


def listing(folder):
    paths = Path("pack", folder).rglob("*")
    return sorted(str(each.relative_to(f"pack/{folder}")) for each in paths if each.is_file())


@pytest.fixture
def reopened(machine):
    def open_package():
        loaded = load_path(Path("pack"), ProblemOptions(), LANGUAGES)
        assert not loaded.notes
        return loaded.definition.open(machine)

    return open_package


@pytest.mark.slow
def test_subtasks_earn_their_points_and_each_submission_does_as_declared(package_of, hc):
    within = {"2": ("small", "all"), "3": ("all",)}
    tests = [replace(each, subtasks=within.get(each.name, ())) for each in TESTS]
    mixed = solution("mixed.py", "n // (n < 9)", WA, WA, RE)
    to = package_of({"format.txt": FORMAT["format.txt"] + SUBTASKS})
    to.write(replace(SET, tests=tests, others=[LARGE, mixed]))
    assert listing("submissions") == [
        "accepted/my-model.py",
        "partially_accepted/large.py",
        "submissions.yaml",
        "wrong_answer/mixed.py",
    ]
    assert table("submissions/submissions.yaml")["partially_accepted/large.py"] == {"score": 30}
    assert table("data/secret/small/testdata.yaml")["input_validator_flags"] == "--subtask small"
    assert Path("pack/data/secret/small/2.desc").read_text() == "the least n\n"
    hc("grade pack")
    assert len(rows()) == 3 * 4


def test_the_first_failure_names_the_folder_and_one_that_passes_is_left_out(package_of, caplog):
    others = [
        solution("a/sol.py", "n", AC, RE, WA),
        solution("b/sol.py", "n", AC, TLE),
        solution("lucky.py", "n", AC, AC, AC),
    ]
    package_of(FORMAT).write(replace(SET, others=others))
    assert listing("submissions") == [
        "accepted/my-model.py",
        "run_time_error/sol.py",
        "submissions.yaml",
        "time_limit_exceeded/sol-2.py",
    ]
    assert "lucky.py is left out" in caplog.text


@pytest.mark.parametrize(
    ("model_s", "slow_s", "limit_s", "warns"),
    [
        (0.1, 3, 2, False),
        (0.1, 2.2, 1, False),
        (1.5, 9, 4, False),
        (0.5, 2.2, 1.4, False),
        (1.2, 2.2, 2, True),
    ],
)
def test_the_time_limit_separates_the_solutions(
    package_of, caplog, model_s, slow_s, limit_s, warns
):
    model = solution("model.py", "2 * n", AC, AC, AC, cpu_s=model_s)
    slow = replace(LARGE, results={"1": Result(TLE, slow_s)})
    written = package_of(FORMAT).write(replace(SET, model=model, others=[slow]))
    limits = table("problem.yaml")["limits"]
    assert limits["time_limit"] == written.cpu_s == limit_s
    margins = limits["time_multipliers"]
    assert model_s * margins["ac_to_time_limit"] <= limit_s <= slow_s / margins["time_limit_to_tle"]
    assert ("leaves little room" in caplog.text) == warns


def test_a_time_limit_that_the_user_gave_stays(package_of):
    slow = replace(LARGE, results={"1": Result(TLE, 3.3)})
    tests = replace(SET, others=[slow], limits=replace(LIMITS, cpu_s=3))
    assert package_of(FORMAT).write(tests).cpu_s == 3


@pytest.mark.parametrize(
    ("files", "options"),
    [
        ({"checker.py": TESTLIB.format(2), "helper.py": HELPER}, {}),
        ({"checker.py": TESTLIB.format(3), "helper.py": HELPER}, {"convention": "answer-first"}),
        ({"checker.py": ICPC}, {}),
        pytest.param({"checker.c": IN_C, "lib/read.h": HEADER}, {}, marks=needs("gcc")),
        pytest.param(
            {"checker.cpp": IN_C, "lib/read.h": HEADER}, {}, marks=[needs("g++"), pytest.mark.slow]
        ),
    ],
)
def test_a_checker_of_any_convention_becomes_one_file(package_of, reopened, files, options):
    package_of(FORMAT | files, **options).write(SET)
    assert listing("output_validator") == [next(iter(files))]
    problem = reopened()
    input = problem.load(b"4\n", b"8\n")
    assert not problem.check(input, b"8\n").reason
    assert (finding := problem.check(input, b"9\n")).reason
    assert ("not the double" in finding.message) == (ICPC not in files.values())
    if "helper.py" in files:
        with pytest.raises(JudgeError):
            problem.check(input, b"crash")


@pytest.mark.slow
def test_a_testlib_interactor_leads_the_submissions(package_of, hc):
    tests = [replace(each, answer=None) for each in TESTS]
    package_of(FORMAT | {"interactor.py": INTERACTOR}).write(replace(SET, tests=tests))
    assert table("problem.yaml")["type"] == "interactive"
    hc("grade pack")
    assert [row["message"] for row in rows() if row["verdict"] != "AC"] == ["not the double"]


@pytest.mark.parametrize(
    ("options", "right", "wrong"),
    [
        ({}, b"A 1\nb", b"a 1\nb"),
        ({"ignore_case": True, "float_tolerance": 0.1}, b"a 1.1 B", b"a 1.2 b"),
        ({"compare": "any-order"}, b"b\nA 1", b"1 A\nb"),
        ({"compare": "lines"}, b"A 1 \nb\n\n", b"A 1 b"),
    ],
)
def test_outputs_are_compared_as_the_problem_did(package_of, reopened, options, right, wrong):
    package_of(FORMAT, **options).write(SET)
    problem = reopened()
    input = problem.load(b"4\n", b"A 1\nb\n")
    assert [bool(problem.check(input, each).reason) for each in (right, wrong)] == [False, True]


def test_the_problems_own_validator_stands_beside_that_of_the_format(package_of, reopened):
    own = "import sys\nassert not sys.argv[1:] and int(input()) != 7\n"
    tests = [replace(TESTS[0], input=b" 04 "), replace(TESTS[1], subtasks=("small",))]
    files = {"format.txt": FORMAT["format.txt"] + SUBTASKS, "validator.py": own}
    package_of(files).write(replace(SET, tests=tests, others=[]))
    assert Path("pack/data/sample/1.in").read_text() == "4\n"
    problem = reopened()
    problem.load(b"9\n", name="secret/small/2")
    for data, name in (b"7\n", "validator.py"), (b"10\n", "format.py"), (b"09\n", "format.py"):
        with pytest.raises(InvalidInput, match=name):
            problem.load(data, name="secret/small/2")


def test_a_package_can_be_made_from_a_package(package_of):
    files = {
        "problem.yaml": "validator_flags: float_absolute_tolerance 0.5",
        "input_validators/v.ctd": "INT(1, 99) NEWLINE\n",
        "input_validators/other/run": "#!/bin/sh\nexit 42\n",
        "problem_statement/problem.sv.tex": "\\problemname{Dubbel}\\includegraphics{a}\n",
        "problem_statement/a.png": "picture",
        "problem_statement/unused.png": "picture",
        "data/secret/1.in": "1\n",
        "data/secret/1.ans": "2\n",
    }
    package_of(files).write(SET)
    assert listing("input_validators") == ["run/run", "v.ctd"]
    assert subprocess.run(["pack/input_validators/run/run"]).returncode == 42
    assert listing("statement") == ["a.png", "problem.sv.tex"]
    assert table("problem.yaml")["name"] == {"sv": "Dubbel"}
    assert table("data/testdata.yaml") == {"output_validator_flags": "float_absolute_tolerance 0.5"}


@pytest.mark.parametrize(
    ("files", "name", "written"),
    [
        ({"statement.md": "# Twice\n\nPrint $2n$.\n"}, "Twice", ("md", "Print $2n$.\n")),
        ({"statement.txt": "100% of\n$a_i$"}, "my task", ("tex", "100\\% of\\newline\n$a_i$\n")),
        ({"statement.tex": "Print it.\n"}, "my task", ("tex", "{my task}\n\nPrint it.\n")),
        ({}, "my task", ("tex", "1 <= n <= 99\n\\end{verbatim}\n")),
    ],
)
def test_the_statement_is_in_a_form_that_judges_show(package_of, files, name, written):
    package_of(FORMAT | files).write(SET)
    assert Path(f"pack/statement/problem.en.{written[0]}").read_text().endswith(written[1])
    assert table("problem.yaml")["name"] == {"en": name}


def test_a_submission_takes_its_modules_along(package_of):
    files = {"main.py": b"from lib.twice import f\nprint(f(4))", "lib/twice.py": b"f = (2).__mul__"}
    source = replace(MODEL.source, files=files)
    package_of(FORMAT).write(replace(SET, model=replace(MODEL, source=source)))
    command = [sys.executable, "-I", "pack/submissions/accepted/my-model.py"]
    assert subprocess.run(command, capture_output=True).stdout == b"8\n"


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        ({"brute.py": "print(1)"}, {}, "needs an input validator"),
        (FORMAT | {"checker.sh": "exit 0"}, {}, "write it in C, C\\+\\+ or Python"),
        (FORMAT | {"checker.py": ICPC}, {"score": "max"}, "gives scores"),
        (FORMAT | {"checker.py": ICPC, "interactor.py": INTERACTOR}, {}, "a checker follows"),
        (FORMAT, {"io_files": "a.in,a.out"}, "need files"),
        (FORMAT, {"problem": "tanks"}, "needs hardcase"),
    ],
)
def test_what_no_package_can_hold_is_refused_before_the_hunt(package_of, files, options, cause):
    with pytest.raises(UserError, match=cause):
        package_of(files, **options)
    assert not Path("pack").exists()
