"""Every form of problem reads an encoding alike, or says that it cannot."""

from pathlib import Path

import pytest

from pipeline.model.errors import InvalidInput
from pipeline.problems.comparison.tokens import Spacing, TokenComparison
from pipeline.problems.definition import Definition
from pipeline.problems.input import CaseFlags
from tests.files import write_files
from tests.harness import rows
from tests.problems.builtin.opened import opened
from tests.problems.module.texts import COMPARES

RIGHT = ["5\r\n".encode(name) for name in ("utf-8", "utf-8-sig", "utf-16")]
WRONG = ["6\n".encode("utf-16"), b"5\0", b"5\0\n", b"5\xff", b""]
UNREADABLE = {
    "UTF-16 LE": lambda text: text.encode("utf-16-le"),
    "UTF-16 BE": lambda text: text.encode("utf-16-be"),
    "UTF-32 LE": lambda text: text.encode("utf-32-le"),
    "UTF-32 BE": lambda text: text.encode("utf-32-be"),
    "UTF-32 LE with a mark": lambda text: f"\ufeff{text}".encode("utf-32-le"),
    "UTF-32 BE with a mark": lambda text: f"\ufeff{text}".encode("utf-32-be"),
}
CAUSE = "holds zero bytes, as UTF-16 or UTF-32 does"
ECHO = {"p/1.in": "5\n", "p/1.ans": "5\n", "sol.py": "print(input())\n"}


@pytest.mark.parametrize("output", RIGHT + WRONG)
def test_an_encoding_changes_no_verdict(problem_of, output):
    for problem in Definition().open(None), problem_of(COMPARES):
        finding = problem.check(problem.load(b"1", b"5"), output)
        assert bool(finding.reason) == (output in WRONG)
        assert CAUSE not in finding.message


@pytest.mark.parametrize("encode", UNREADABLE.values(), ids=UNREADABLE)
def test_an_unreadable_input_answer_or_output_has_its_cause_named(problem_of, encode):
    tanks = b"5\n1 1\n2 2\n3 3\n4 4\n5 5\n"
    for problem in Definition().open(None), problem_of(COMPARES), opened("tanks"):
        with pytest.raises(InvalidInput, match=f"^it {CAUSE}"):
            problem.load(encode(tanks.decode()))
        with pytest.raises(InvalidInput, match=f"^its answer {CAUSE}"):
            problem.load(tanks, encode("0\r\n"))
        assert CAUSE in problem.check(problem.load(tanks, b"0"), encode("0\n")).message


@pytest.mark.parametrize("encode", UNREADABLE.values(), ids=UNREADABLE)
def test_an_unreadable_output_file_or_solver_gets_no_verdict(hc, encode):
    write_files(Path(), ECHO | {"out.txt": encode("5\n"), "sol.py": encode(ECHO["sol.py"])})
    assert f"out.txt: {CAUSE}" in hc("check ./p p/1.in out.txt", code=2).err
    assert f"sol.py {CAUSE}" in hc("grade ./p sol.py", code=2).err


def test_an_unreadable_test_or_submission_is_named_and_the_rest_are_graded(hc):
    wide = UNREADABLE["UTF-16 LE"]
    tests = {"p/2.in": wide("6\n"), "p/2.ans": "6\n", "p/format.txt": "n\nwhere\n1 <= n <= 9"}
    solvers = {"class/ada.py": ECHO["sol.py"], "class/bob.py": wide(ECHO["sol.py"])}
    write_files(Path(), ECHO | tests | solvers)
    said = hc("grade ./p class --tests p", code=None)
    assert f"it {CAUSE}" in said.out + said.err
    assert f"bob.py {CAUSE}" in said.out + said.err
    assert [row["verdict"] for row in rows() if "ada" in row["solver"]] == ["AC"]


def test_line_ends_still_count_where_spaces_do():
    problem = Definition(flags=(CaseFlags(TokenComparison(spacing=Spacing.BYTES)),)).open(None)
    input = problem.load(b"1", b"5\n")
    assert [bool(problem.check(input, o).reason) for o in (b"5\n", b"5\r\n", b"5")] == [0, 1, 1]
