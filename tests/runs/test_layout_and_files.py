import pytest

from pipeline.problems.external.layout import compared_by
from pipeline.problems.external.tokens import TokenComparison
from pipeline.settings.units import parse_io_files
from tests.files import write_files
from tests.harness import failures, rows

SUM = {"p/tests/a.in": "2 3\n", "p/tests/a.ans": "5\n"}
STREAMS = "print(sum(map(int, input().split())))"
FILES = 'print(sum(map(int, open("sum.in").read().split())), file=open("sum.out", "w"))'


@pytest.mark.parametrize(
    ("output", "accepted_by"),
    [
        (b" *\n* *\n", "tokens lines exact"),
        (b" *\r\n* *", "tokens lines exact"),
        (b" * \n* *\n", "tokens lines"),
        (b" *\n* *\n\n", "tokens lines"),
        (b"*\n* *\n", "tokens"),
        (b" *\n*  *\n", "tokens"),
        (b" * * *\n", "tokens"),
        (b"\n *\n* *\n", "tokens"),
        (b" *\n* #\n", ""),
    ],
)
def test_each_mode_heeds_more_of_the_layout(output, accepted_by):
    modes = {mode: compared_by(TokenComparison(), mode) for mode in ("tokens", "lines", "exact")}
    findings = {mode: each.judge(each.text(output), b" *\n* *\n") for mode, each in modes.items()}
    assert [mode for mode in modes if not findings[mode].reason] == accepted_by.split()


def test_tolerances_apply_within_a_line_and_a_fault_names_its_line():
    lines = compared_by(TokenComparison(ignore_case=True, absolute=0.01), "lines")
    assert not lines.judge(b"yes 0.501\n", b"YES 0.5\n").reason
    assert lines.judge(b"1\n2\n", b"1\n 2\n").message == "line 2: expected ' 2', found '2'"


@pytest.mark.parametrize("text", ["a.in", "a,b,c", "../a,b", "a,/b", "a,a", "a,", "..,b"])
def test_odd_file_names_are_refused(text):
    with pytest.raises(ValueError, match="names"):
        parse_io_files(text)


def test_a_layout_is_refused_where_a_checker_judges(hc):
    assert "has a checker" in hc("grade tanks reference --compare lines", code=2).err


def test_a_table_sets_the_files_and_the_comparison(hc, tmp_path):
    table = '[problems.sum]\npath = "p"\nio_files = "sum.in, sum.out"\ncompare = "exact"\n'
    solvers = {
        "right.py": FILES,
        "prints.py": "print(5)",
        "pads.py": FILES.replace("(", '("", ', 1),
    }
    tests = {"p/tests/a.in": "2 3\n", "p/brute.py": FILES}
    write_files(tmp_path, tests | solvers | {"config.toml": table})
    hc("grade sum", *solvers, code=1)
    reasons = {row["solver"]: row["reason"] for row in rows()}
    assert reasons == {"right.py": "", "prints.py": "no_file", "pads.py": "wrong_layout"}
    hc("replay", failures()[0]["id"], code=1)
