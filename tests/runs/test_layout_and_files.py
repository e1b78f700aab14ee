import pytest

from pipeline.problems.comparison.tokens import Spacing, TokenComparison
from pipeline.settings.units import parse_io_files
from tests.files import write_files
from tests.harness import failures, rows, verdicts
from tests.needs import needs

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
    modes = {mode: TokenComparison(spacing=Spacing(mode)) for mode in ("tokens", "lines", "exact")}
    findings = {mode: each.judge(each.text(output), b" *\n* *\n") for mode, each in modes.items()}
    assert [mode for mode in modes if not findings[mode].reason] == accepted_by.split()


def test_tolerances_apply_within_a_line_and_a_fault_names_its_line():
    lines = TokenComparison(ignore_case=True, absolute=0.01, spacing=Spacing.LINES)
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
    solvers["floods.py"] = 'open("sum.out", "w").write("5" * 2**21)'
    tests = {"p/tests/a.in": "2 3\n", "p/brute.py": FILES}
    write_files(tmp_path, tests | solvers | {"config.toml": table})
    hc("grade sum --output-limit 1", *solvers, code=1)
    reasons = {row["solver"]: row["reason"] for row in rows()}
    assert reasons.pop("floods.py") == "output"
    assert reasons == {"right.py": "", "prints.py": "no_file", "pads.py": "wrong_layout"}
    hc("replay", next(f["id"] for f in failures() if f["reason"] == "no_file"), code=1)


def test_a_run_without_cases_says_what_it_looked_for_and_what_it_found(hc, tmp_path):
    write_files(tmp_path, {"p/tests/one.data": "1", "sol.py": STREAMS})
    said = hc("grade p sol.py", code=3)
    assert "in/ beside out/" in said.err
    assert "not used as tests in p/tests: one.data" in said.out


def test_a_solver_that_uses_files_gets_a_hint_and_one_that_only_names_them_does_not(hc, tmp_path):
    solvers = {
        "both.py": FILES,
        "joined.py": 'n = "sum"\n' + FILES.replace('"sum.', 'n + ".'),
        "writes.py": STREAMS[:-1] + ', file=open("output.txt", "w"))',
        "silent.py": 'names = "sum.in", "sum.out"',
    }
    write_files(tmp_path, SUM | solvers)
    assert "--io-files sum.in,sum.out" in hc("grade p", *solvers, code=1).out
    hints = {each["solver"]: each["hint"].partition("--io-files ")[2] for each in failures()}
    assert hints == dict(zip(solvers, [*["sum.in,sum.out"] * 2, "-,output.txt", ""], strict=True))
    hc("grade p writes.py --io-files -,output.txt")
    assert verdicts() == {"writes.py": {"AC"}}


@needs("gcc")
@pytest.mark.slow
def test_a_hunt_gives_the_files_to_the_sanitizers_too(hc, tmp_path):
    """Only a run that has read a.in overflows, and that does no harm to its answer."""
    solver = """#include <stdio.h>
    int main(void) { int n = 0; FILE *in = fopen("a.in", "r");
                     if (!in || fscanf(in, "%d", &n) != 1) return 0;
                     volatile int product = n * 2000000000;
                     fprintf(fopen("a.out", "w"), "%d", n); }"""
    programs = {"gen.py": "import sys\nprint(int(sys.argv[1]) % 99)", "brute.py": "print(input())"}
    write_files(tmp_path, programs | {"sol.c": solver})
    said = hc("stress . sol.c --io-files a.in,a.out --time 6s").out
    assert "signed integer overflow" in said
