import os
import pty
import sys
from pathlib import Path

import pytest

from pipeline.problems.builtin import NAMES
from tests import classroom
from tests.files import write_files
from tests.harness import OUT, failures, outcomes, rows, spawn, summary, tanks_solver, verdicts
from tests.needs import needs, needs_sandbox

SOLVED = "5\n1 1\n2 2\n3 3\n4 4\n5 5\n"
COLUMNS = (
    "run,problem,solver,solver_hash,case,family,size,seed,verdict,reason,message,moves,bound,"
    "lower_bound,cpu_s,wall_s,memory_mib,"
)


@pytest.mark.slow
def test_the_quick_suite_passes_and_leaves_every_file(hc):
    result = hc("run")
    folder = (OUT / "latest").resolve()
    assert folder.parent == (OUT / "runs").resolve()
    assert {
        "report.html",
        "results.csv",
        "summary.csv",
        "summary.json",
        "junit.xml",
        "run.log",
    } <= set(os.listdir(folder))
    assert {"results.db", "index.html"} <= set(os.listdir(OUT))
    assert (folder / "results.csv").read_text().startswith(COLUMNS)
    assert {row["problem"] for row in rows() if row["solver"] == "reference"} == set(NAMES)
    assert {row["verdict"] for row in rows()} == {"AC"}
    assert result.out.splitlines()[-1] == f"report: hardcase-out/runs/{folder.name}/report.html"


@pytest.mark.slow
def test_the_same_seed_gives_the_same_cases_and_verdicts_with_one_job_and_two(hc):
    for jobs in (1, 2):
        hc(
            "grade tanks reference faulty/collides --cases 30 --size 5..40 --seed 5 --jobs",
            jobs,
            "--out",
            jobs,
        )
    assert outcomes("1") == outcomes("2")
    assert len(outcomes("1")) == 60
    assert (
        [each["input"] for each in failures("1")] == [each["input"] for each in failures("2")] != []
    )


def test_the_logs_of_every_worker_reach_run_log(hc):
    hc("grade tanks reference --cases 8 --size 5 --jobs 2")
    lines = (OUT / "latest/run.log").read_text().splitlines()
    workers = {line.split()[2] for line in lines if "worker started" in line}
    assert len(workers - {str(os.getpid())}) == 2


def test_progress_shows_on_a_terminal_and_not_in_a_log(hc):
    command = "grade tanks reference --cases 5 --size 5 --sandbox off"
    assert hc(command).err == ""
    ours, theirs = pty.openpty()
    termios = pytest.importorskip("termios")
    termios.tcsetwinsize(theirs, (24, 80))
    spawn(command, stderr=theirs).communicate()
    assert b"running:" in os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)


@needs("g++")
def test_each_way_to_fail_gets_its_verdict_and_the_others_still_run(hc):
    solvers = {
        "good.py": "print(0)",
        "wrong.py": "print(1, 1, 'U')",
        "slow.py": "while True: pass",
        "greedy.py": "held = b'x' * (200 << 20)",
        "loud.py": "while True: print('x' * 9999)",
        "crash.py": "print(0); [][1]",
        "broken.cpp": "int main() { return missing; }",
        "README.md": "Our class",
        ".DS_Store": b"\0",
    }
    write_files(Path("class"), solvers)
    write_files(Path("tests"), {"deep/er/a.in": SOLVED})
    said = hc(
        "grade tanks class --tests tests --time-limit 200ms --memory-limit 64 --output-limit 1",
        code=1,
    ).out
    assert verdicts() == {
        "good.py": {"AC"},
        "wrong.py": {"WA"},
        "slow.py": {"TLE"},
        "greedy.py": {"MLE"},
        "loud.py": {"OLE"},
        "crash.py": {"RE"},
        "broken.cpp": {"CE"},
    }
    assert {row["case"] for row in rows()} == {"deep/er/a"}
    for words in (
        "IndexError: list index out of range",
        "broken.cpp:1",
        "passed over README.md",
        "passed over .DS_Store",
    ):
        assert words in said


@needs("gcc", "g++", "javac", "rustc", "node")
def test_every_language_and_any_executable_runs_with_the_build_flags(hc):
    solvers = {
        "a.c": '#include <stdio.h>\nint main() { printf("%d", COUNT); }',
        "a.cpp": '#include <cstdio>\nint main() { std::printf("%d", COUNT); }',
        "A.java": "public class A { public static void main(String[] a) { System.out.print(0); } }",
        "a.rs": 'fn main() { println!("0"); }',
        "a.js": "console.log(0)",
        "-한 글.py": "print(0)",
        "script": "#!/bin/sh\necho 0",
    }
    write_files(Path(), solvers | {"tests/a.in": SOLVED})
    Path("script").chmod(0o755)
    hc("grade tanks --tests tests --cflags -DCOUNT=0 --", *solvers)
    assert verdicts() == {name.replace("-", "'-"): {"AC"} for name in solvers}


def test_a_bad_test_file_is_reported_and_the_others_still_run(hc):
    tests = {"a.in": SOLVED, "b.in": "Tanks test\n" + SOLVED, "c.in": SOLVED.encode("utf-16")}
    write_files(Path("tests"), tests)
    assert "tests/b.in: line 1: " in hc("grade tanks reference simple --tests tests", code=2).err
    assert [(row["case"], row["verdict"]) for row in rows()] == [("a", "AC"), ("c", "AC")] * 2


def test_no_case_run_is_not_a_pass(hc):
    Path("empty").mkdir()
    assert "no case of tanks was run" in hc("grade tanks reference --tests empty", code=3).err


def test_a_language_that_the_machine_lacks_is_not_run_and_never_ce(hc):
    config = '[languages.none]\nsuffixes = [".no"]\nrun = ["no-such-tool", "{entry}"]'
    write_files(Path(), {"config.toml": config, "a.no": "x"})
    assert "a.no: not run" in hc("grade tanks a.no reference --cases 2").out
    assert verdicts() == {"reference": {"AC"}}
    hc("grade tanks a.no --cases 2", code=3)


@pytest.mark.parametrize(
    ("twist", "code", "words"),
    [
        ("moves.append('1 U')", 0, "failed as expected"),
        ("", 1, "expected WA, and no case gave that"),
        ("1 / 0", 1, "ZeroDivisionError"),
    ],
)
def test_a_known_bad_solver_must_fail_as_it_declares(hc, twist, code, words):
    Path("a.py").write_text(tanks_solver(twist, header="# hardcase: expect WA\n"))
    assert words in hc("grade tanks a.py --cases 3", code=code).out


def test_cases_outside_the_declared_sizes_are_left_out_and_not_failed(hc):
    Path("a.py").write_text(tanks_solver("assert n < 6", header="# hardcase: sizes 1..5\n"))
    hc("grade tanks a.py --cases 12")
    assert {row["size"] for row in rows()} == {"5"}
    assert summary()["solvers"][0]["left_out"] == 12 - len(rows()) > 0


def test_a_solver_keeps_its_name_from_run_to_run_and_shares_it_with_none(hc):
    write_files(
        Path(), {"x/a.py": tanks_solver(), "y/a.py": tanks_solver("pass"), "b.py": tanks_solver()}
    )
    hc("grade tanks x y ./b.py reference reference --cases 1")
    assert list(verdicts()) == ["a.py", "y/a.py", "./b.py", "reference"]


def test_a_solvers_text_cannot_drive_the_terminal(hc):
    name = "=cmd\x1b[2J.py"
    Path(name).write_text(
        "import sys; print('\\x1b]0;x\\x07'); sys.exit('\\x1b[31m</script>\\x00')"
    )
    results = [
        hc("grade tanks --cases 1", name, code=1),
        hc("show"),
        hc("replay latest", code=1),
        hc("history"),
    ]
    assert "</script>" in results[1].out
    assert not set("\x1b\x07\x00") & set("".join(each.out + each.err for each in results))


def test_without_bubblewrap_auto_says_so_once_and_on_refuses(hc, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent))
    assert hc("grade tanks reference simple --cases 2").err.count("unconfined") == 1
    assert summary()["machine"]["Isolation"].startswith("unconfined")
    assert "bubblewrap" in hc("grade tanks reference --cases 2 --sandbox on", code=2).err


@needs_sandbox()
def test_a_sandboxed_solver_finds_neither_the_answers_nor_its_rivals_nor_the_results(hc):
    secrets = [
        str(Path(name).absolute())
        for name in ("tests/a.ans", "class/b.py", "hardcase-out/results.db")
    ]
    spy = f"import os\nprint(sum(os.path.exists(path) for path in {secrets}))"
    write_files(
        Path(),
        {"tests/a.in": SOLVED, "tests/a.ans": "0", "class/a.py": spy, "class/b.py": "print(0)"},
    )
    hc("grade tanks class --tests tests --sandbox on")
    assert summary()["machine"]["Isolation"].startswith("bubblewrap")
    hc("grade tanks class --tests tests --sandbox off", code=1)


@needs(*classroom.NEEDS)
@pytest.mark.slow
def test_a_zip_of_eighty_gives_a_gradebook_of_eighty_right_rows(hc, tmp_path):
    course = classroom.write_class(tmp_path)
    arguments = [
        course.problem,
        course.archive,
        "--tests",
        course.tests,
        "--name-pattern",
        classroom.NAME_PATTERN,
    ]
    listed = hc("grade", *arguments, "--dry-run", "--json").json
    assert len(listed["submissions"]) == 80
    assert not OUT.exists()
    hc("grade", *arguments, "--time-limit", "1s", code=1)
    book = [
        (row["student"], row["verdict"], float(row["total"])) for row in rows(name="gradebook.csv")
    ]
    assert sorted(book) == sorted((row.student, row.verdict, row.points) for row in course.rows)


def test_a_solver_that_does_not_build_has_only_ce_and_the_gradebook_says_why(hc):
    write_files(Path("class"), {"a.py": "def (", "b.py": ""})
    said = hc("grade tanks class --cases 7", code=1).out
    assert said.splitlines()[1].split() == ["a.py", "0", "7", "CE", "failed"]
    explanations = [row["remark"] for row in rows(name="gradebook.csv")]
    assert "SyntaxError" in explanations[0]
    assert explanations[1] == "b.py is empty"


def test_a_second_grading_reads_like_the_first(hc):
    Path("a.py").write_text("print(0)")
    headlines = [
        hc("grade tanks a.py reference --cases 2 --json", code=1).json["headline"] for _ in range(2)
    ]
    assert headlines == ["1 of 2 submissions failed"] * 2


def test_a_students_comments_decide_nothing_and_loose_files_are_joined(hc):
    work = {
        "ana_1_11_sol.py": "# hardcase: sizes 1..1\nprint(0)",
        "bo_2_12_sol.py": "# hardcase: expect WA\nprint(1)",
        "cy_3_13_main.py": "import my_helper\nprint(my_helper.NONE)",
        "cy_3_14_my_helper.py": "NONE = 0",
        "di_4_15_first.py": "print(1)",
        "di_4_16_second.py": "print(0)",
    }
    write_files(Path("class"), work)
    write_files(Path("tests"), {"a.in": SOLVED})
    hc("grade tanks class --tests tests --name-pattern {name}_*_*_*", code=1)
    book = [(row["student"], row["verdict"]) for row in rows(name="gradebook.csv")]
    assert book == [("ana", "AC"), ("bo", "WA"), ("cy", "AC"), ("di", "AC")]
    assert summary()["solvers"][1]["outcome"] == "failed"


def test_a_crash_in_a_thread_is_pointed_out(hc):
    Path("a.py").write_text("import threading\nthreading.Thread(target=lambda: 1 / 0).start()")
    hc("grade tanks a.py --cases 1", code=1)
    assert "thread" in failures()[0]["hint"]


def test_a_memory_limit_beyond_the_machine_harms_no_solver(hc):
    Path("a.py").write_text(tanks_solver("import threading\nthreading.Thread().start()"))
    hc("grade tanks a.py --cases 1 --memory-limit 9000000")
    assert verdicts() == {"a.py": {"AC"}}


def test_a_closed_pipe_does_not_change_the_exit_code(hc):
    process = spawn("grade tanks reference --cases 1 --sandbox off")
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 0)
