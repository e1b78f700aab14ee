import re
import sqlite3
from base64 import b64decode
from contextlib import closing
from html import unescape
from pathlib import Path
from shutil import rmtree

import pytest

from pipeline.model.students import ShownGroups
from pipeline.programs.languages import load_languages
from pipeline.programs.submissions.find import find_submissions
from reports.classroom import downloads
from reports.classroom.marks import MOST_PROGRAMS
from tests.files import write_files
from tests.harness import OUT, failures, rows

RIGHT = "print(int(input()) * 2)"
TESTS = {"p/tests/sample/1.in": "7011", "p/tests/sample/1.ans": "14022"}
TESTS |= {"p/tests/secret/n=918273.in": "918273", "p/tests/secret/n=918273.ans": "1836546"}
TESTS |= {"p/tests/secret/z.in": "564738", "p/tests/secret/z.ans": "1129476"}
SECRETS = ["918273", "1836546", "564738", "1129476"]
CHECKER = """\
import sys
given, output, answer = (open(name).read().strip() for name in sys.argv[1:])
sys.exit(0 if output == answer else f"for {given} the answer is {answer}, not {output}")
"""
CLASS = {
    "Ana Li_11": RIGHT,
    "Ana Li_12": "import sys\nn = input()\nprint(n)\nprint(n, file=sys.stderr)",
    "Bodil Ek_13": "raise ValueError(input())",
    "Cyrus <b>Ng_14": 'print(int(input("Enter n: ")) * 2.0)',
    "Dmitri Oh_15": "n = int(input())\nprint(n * 2 if n < 600000 else f'Sum: {n}')",
}
LATEST = OUT / "latest"


def pages():
    return {path.stem: path.read_text() for path in (LATEST / "feedback").glob("*.html")}


def downloads_of(page):
    def read(href):
        if href.startswith("data:"):
            return b64decode(href.partition(",")[2]).decode()
        return (LATEST / "feedback" / href).read_text()

    return [read(href) for href in re.findall(r'href="([^"]*)" download', page)]


@pytest.mark.parametrize("checker", [{}, {"p/checker.py": CHECKER}])
def test_a_page_holds_no_other_student_and_no_hidden_input(hc, tmp_path, checker):
    work = {f"class/{name}_assignsubmission_file/a.py": code for name, code in CLASS.items()}
    write_files(tmp_path, TESTS | work | checker)
    hc("grade p class --points secret=10:each", code=1)
    found = pages()
    assert len(found) == len(CLASS)
    for name, page in found.items():
        others = [other for other in ("Ana", "Bodil", "Cyrus", "Dmitri") if other not in name]
        others += [f"_{other[-2:]}_" for other in CLASS if other[-2:] != name[-2:]]
        assert [word for word in [*others, *SECRETS, "<b>Ng", "<script"] if word in page] == []
        assert {text.strip() for text in downloads_of(page)} <= {"7011", "14022"}
    assert "10 of 10 points" in found["Ana Li_11"]
    assert "7011" in found["Bodil Ek_13"]
    assert "14022" in found["Ana Li_12"]
    assert "5 of 10 points" in found["Dmitri Oh_15"]
    assert "Wrong answer on test 1" in found["Dmitri Oh_15"]
    assert "card first" not in found["Dmitri Oh_15"]

    book = {row["student_id"]: row["mistakes"] for row in rows(name="gradebook.csv")}
    assert [number for number in book if book[number]] == ["14"]
    assert "extra words around the right answer (3 of 3 failed tests)" in book["14"]
    assert [name for name, page in found.items() if "7.0 for 7" in page] == ["Cyrus _b_Ng_14"]
    marks = [(row["Identifier"], row["Grade"]) for row in rows(name="moodle.csv")]
    assert marks == [(f"Participant {11 + i}", n) for i, n in enumerate(["10", "0", "0", "0", "5"])]


def test_the_teacher_chooses_what_is_shown_and_canvas_gets_only_settled_marks(hc, tmp_path):
    work = {"ana_1_1_a.py": "print(0)", "bo_LATE_2_2_a.py": RIGHT, "cy_3_3_a.rar": "?"}
    work |= {"di_4_4_one.py": RIGHT, "di_4_5_two.py": "print(0)", "ed_5_text.html": "hi"}
    write_files(tmp_path, TESTS)
    write_files(tmp_path / "class", work)
    assert "did you mean" in hc("grade p class --show-inputs secrets", code=2).err.lower()
    said = hc("grade p class --show-inputs secret --sandbox off", code=1).out
    assert "could copy hidden tests" in said
    assert "no mark to import for cy;" in said
    assert [word in pages()["ana_1"] for word in ("918273", "564738", "7011")] == [
        True,
        False,
        False,
    ]
    assert "Not marked yet" in pages()["cy_3"]
    assert (LATEST / "canvas.csv").read_text().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,p",
        "Points Possible,,,,,3",
        "ana,1,,,,0",
        "bo,2,,,,3",
        "di,4,,,,3",
        "ed,5,,,,0",
    ]
    assert [row["student"] for row in rows(name="gradebook.csv") if row["late"]] == ["bo"]

    # As if it had been killed before its end.
    rmtree(LATEST.resolve())
    with closing(sqlite3.connect(OUT / "results.db")) as store, store:
        store.execute("UPDATE runs SET status = 'interrupted'")
    hc("report", code=None)
    assert (LATEST / "report.html").exists()
    assert not any((LATEST / name).exists() for name in ("feedback", "canvas.csv"))
    hc("resume", code=1)
    assert "918273" in pages()["ana_1"]


def test_a_students_best_program_gives_the_mark_and_the_others_are_named(hc, tmp_path):
    work = {"ana_1_10_sum.py": RIGHT, "ana_1_11_sum-1.py": "print(0)", "ana_1_12_a.rar": "?"}
    work |= {"bo_2_20_a.py": "print(14022)", "bo_2_21_b.py": "print(1836546)"}
    work |= {"cy_3_30_template.py": "print(0)", "cy_3_31_mine.txt": RIGHT}
    work |= {"di_4_40_a.py": "print(14022)", "di_4_41_a.rar": "?"}
    work |= {f"ed_5_5{n}_guess{n}.py": f"print({14022 + n})" for n in range(MOST_PROGRAMS + 1)}
    write_files(tmp_path, TESTS)
    write_files(tmp_path / "class", work)
    assert "no mark to import for di, ed" in hc("grade p class --sandbox off", code=1).out
    ana, _, cy, di, ed = rows(name="gradebook.csv")
    assert (ana["submission"], ana["verdict"], cy["verdict"]) == ("ana_1_10_sum.py", "AC", "AC")
    assert ana["passed_over"] == "ana_1_11_sum-1.py (0); ana_1_12_a.rar (not marked)"
    assert "di_4_41_a.rar could not be judged" in di["remark"]
    assert "the best of 13 programs" in ed["remark"]
    marks = (LATEST / "canvas.csv").read_text().splitlines()[2:]
    assert marks == ["ana,1,,,,3", "bo,2,,,,1", "cy,3,,,,3"]
    assert "Passed over: ana_1_11_sum-1.py (0 of 3 tests passed)" in pages()["ana_1"]
    report = (LATEST / "report.html").read_text()
    assert "<small>passed over</small>" in report
    assert "<small>as expected</small>" not in report


def test_a_pattern_that_matches_nobody_is_reported(hc, tmp_path):
    write_files(tmp_path, TESTS | {"class/ana.py": RIGHT})
    dry = "grade p class --dry-run --name-pattern"
    assert "matches nobody" in hc(dry, "hw_{name}", code=2).err
    assert "matches nobody" not in hc(dry, "{name}").out
    assert not Path(OUT).exists()


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        ((), "sample Samples/a"),
        (("big",), "big big/deep"),
        (("none",), ""),
        (("all",), "sample Samples/a big big/deep bigger big-samples"),
    ],
)
def test_a_shown_group_takes_in_those_below_it(names, shown):
    groups = ["sample", "Samples/a", "big", "big/deep", "bigger", "big-samples"]
    assert [group for group in groups if group in ShownGroups(names)] == shown.split()


def test_a_page_marks_where_an_output_ends_too_soon(hc, tmp_path):
    files = {"p/1.in": "1", "p/1.ans": "1 2 3", "class/ana.py": "print(1, 2)"}
    write_files(tmp_path, files)
    hc("grade p class", code=1)
    assert '1 2<mark class="end">ends here' in pages()["ana.py"]


def test_points_beside_the_folder_of_tests_are_not_dropped_in_silence(hc, tmp_path):
    write_files(tmp_path, TESTS | {"p/points.toml": "secret = 10", "a.py": RIGHT})
    assert "points.toml gives no points here" in hc("grade p a.py", code=2).err
    hc("grade p a.py --tests p/tests --dry-run", code=2)


def test_a_shown_test_comes_whole_within_the_page_or_beside_it(hc, tmp_path, monkeypatch):
    numbers = "".join(f"{n}\n" for n in range(500))
    files = {"p/tests/sample/1.in": numbers, "p/tests/sample/1.ans": "5 " * 200 + "6\n"}
    write_files(tmp_path, TESTS | files | {"class/ana.py": "print(0)"})
    hc("grade p class", code=1)
    assert downloads_of(pages()["ana.py"]) == list(files.values())
    assert not (LATEST / "feedback/tests").exists()
    monkeypatch.setattr(downloads, "MOST_EMBEDDED_BYTES", 1000)
    hc("report", code=None)
    assert downloads_of(pages()["ana.py"]) == list(files.values())
    assert [path.read_text() for path in (LATEST / "feedback/tests").iterdir()] == [numbers]


@pytest.mark.slow
def test_a_generated_test_comes_whole_even_after_a_prune(hc, tmp_path):
    files = {"p/gen.py": "print(*range(100))", "p/brute.py": "print(4950)"}
    write_files(tmp_path, files | {"class/ana.py": "print(0)"})
    hc("grade p class --cases 1 --show-inputs all", code=1)
    hc("prune --keep 1")
    hc("report", code=None)
    assert downloads_of(pages()["ana.py"]) == [" ".join(map(str, range(100))) + "\n", "4950\n"]


def test_a_page_has_the_dialogue_and_the_hint_of_a_shown_test_only(hc, tmp_path):
    interactor = """\
import sys
n = open(sys.argv[1]).read().strip()
print(f"double {n}", flush=True)
sys.exit(0 if input() == str(2 * int(n)) else 1)
"""
    work = {"class/ana.py": "print('my guess', input()[7:])", "class/bo.py": "input(); input()"}
    write_files(tmp_path, TESTS | work | {"p/interactor.py": interactor})
    hc("grade p class", code=1)
    ana, bo = pages()["ana.py"], pages()["bo.py"]
    assert ana.index("double 7011") < ana.index("my guess 7011")
    assert "flush the output after each line" in bo
    assert [secret for secret in SECRETS if secret in ana + bo] == []


def test_a_shown_tests_arguments_and_files_come_with_it_even_after_a_prune(hc, tmp_path):
    files = {"k/problem.yaml": "problem_format_version: 2025-09\nname: K\nlimits: {time_limit: 5}"}
    for test, word in ("sample/1", "shown"), ("secret/1", "covert"):
        own = {".in": "1\n", ".ans": "2\n", ".yaml": f"args: [--key, {word} <b>]"}
        own |= {f".files/{word}.txt": f"{word} words\n"}
        files |= {f"k/data/{test}{suffix}": text for suffix, text in own.items()}
    write_files(tmp_path, files | {"class/ana.py": "print(3)", "class/bo.py": RIGHT})
    hc("grade k class", code=1)
    hc("prune")
    hc("report")
    page = pages()["ana.py"]
    assert downloads_of(page) == ["1\n", "2\n", "shown words\n"]
    assert 'download="shown.txt"' in page
    assert "--key 'shown <b>'" in unescape(page)
    assert "shown <b>" not in page
    assert "covert" not in page


def test_a_hint_comes_from_a_shown_test_and_asks_nothing_of_the_setter(hc, tmp_path):
    files = {"p/tests/sample/1.in": "1", "p/tests/sample/1.ans": "1 2"}
    files |= {"p/tests/secret/1.in": "5", "p/tests/secret/1.ans": "5 6"}
    files |= {"class/ana.py": "n = int(input())\nprint(n + 1, n)"}
    files |= {"class/bo.py": "n = int(input())\nprint(*sorted([n, n + 1], reverse=n > 1))"}
    write_files(tmp_path, files)
    hc("grade p class", code=1)
    assert ["another order" in each["hint"] for each in failures()] == [True, True]
    assert "tokens in another order</p>" in pages()["ana.py"]
    assert "another order" not in pages()["bo.py"]


def test_a_page_says_which_groups_are_all_or_nothing(hc, tmp_path):
    write_files(tmp_path, TESTS | {"class/ana.py": CLASS["Dmitri Oh_15"]})
    for points, said in ("secret=10", True), ("secret=10:each", False):
        hc("grade p class --points", points, code=1)
        assert ("All or nothing" in pages()["ana.py"]) is said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("program", "other", "flags"),
    [
        ("{}/sum.py", "{}/notes.pdf", ""),
        ("{}/src/main.py", "{}/doc/notes.pdf", ""),
        ("{}_{id}_1{id}_sum.py", "{}_{id}_2{id}_notes.pdf", ""),
        ("{}_{id}_assignsubmission_file/sum.py", "{}_{id}_assignsubmission_file/notes.pdf", ""),
        ("{}-sum.py", "{}-notes.pdf", "--name-pattern {name}-*"),
    ],
)
def test_a_page_names_its_students_unused_files_and_no_others(hc, tmp_path, program, other, flags):
    write_files(tmp_path, TESTS)
    unused = [other.format(name, id=number) for number, name in enumerate(["ana", "bo"], 1)]
    work = {program.format(name, id=number): RIGHT for number, name in enumerate(["ana", "bo"], 1)}
    write_files(tmp_path / "class", work | dict.fromkeys(unused, "%PDF"))
    hc(f"grade p class {flags}")
    texts = [page.replace("<wbr>", "") for _, page in sorted(pages().items())]
    named = [[file for file in unused if file in text] for text in texts]
    assert named == [[file] for file in unused]


@pytest.mark.parametrize(
    "programs",
    [
        "ana.py bo.py",
        "s2/ana.py",
        "s1/bo.py s1/cy.py s2/ana.py",
        "s1/bo.py s2/ana.py",
        "s1/bo/main.py s2/ana/main.py",
        "s1/ana.py s3/bo.py s4/cy.py s2/ana_v2.py",
    ],
)
def test_a_file_that_may_be_a_classmates_is_nobodys(tmp_path, programs):
    programs = programs.split()
    stray = Path(*Path(programs[-1]).parent.parts[:1], "dmitri.docx")
    write_files(tmp_path, dict.fromkeys(programs, RIGHT) | {str(stray): "?"})
    found = find_submissions(tmp_path, load_languages())
    assert found.passed_over == (f"{stray}: not a program",)
    assert [each.unused_files for each in found.submissions] == [()] * len(programs)


@pytest.mark.parametrize(
    "programs",
    [
        "ana/sum.py bo/sum.py",
        "ana/sum.py bo/sum_v2.py cy/sum.py di/add.py",
        "ana/ana_sum.py bo/bo.py",
        "ana/hw1/main.py bo/hw1/main.py",
        "ana/main.py bo/add.py",
        "ana/src/hw/main.py bo/src/task/main.py",
    ],
)
def test_a_file_in_a_students_own_folder_is_theirs(tmp_path, programs):
    write_files(tmp_path, dict.fromkeys(programs.split(), RIGHT) | {"ana/notes.pdf": "?"})
    ana, *others = find_submissions(tmp_path, load_languages()).submissions
    assert ana.unused_files == ("ana/notes.pdf: not a program",)
    assert not any(each.unused_files for each in others)


PACKAGE = {"k/problem.yaml": "name: K\nlimits:\n  time_limit: 5\n"}
PACKAGE |= {"k/data/sample/1.in": "1\n", "k/data/sample/1.ans": "2\n"}
PACKAGE |= {f"k/submissions/accepted/{name}.py": RIGHT for name in "ab"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "for_a_class"),
    [
        ("k", False),
        ("k k/submissions", False),
        ("k ana.py", False),
        ("p ana.py", False),
        ("p p/sol.py p/solutions/other.py", False),
        ("p ana.py p/solutions/wrong.py", False),
        ("p p/solutions", False),
        ("p ana.py bo.py", True),
        ("p ana.py --points secret=10", True),
    ],
)
def test_only_a_grade_that_may_be_of_students_has_anything_for_a_class(
    hc, tmp_path, arguments, for_a_class
):
    own = dict.fromkeys(["p/sol.py", "p/solutions/other.py", "ana.py", "bo.py"], RIGHT)
    own["p/solutions/wrong.py"] = "# hardcase: expect WA\nprint(0)"
    write_files(tmp_path, TESTS | PACKAGE | own)
    said = hc(f"grade {arguments}").out
    assert [(LATEST / name).exists() for name in ("gradebook.csv", "feedback")] == [for_a_class] * 2
    assert for_a_class or not re.search("gradebook|feedback|student|marks", said)
    assert ("<h2>Ranking" in (LATEST / "report.html").read_text()) != ("as expected" in said)
