import pytest

from pipeline.programs.languages import load_languages
from pipeline.programs.submissions.find import find_submissions
from tests.classroom import zipped
from tests.files import write_files

LANGUAGES = load_languages()
PY = "print(input())\n"
MAIN = "import helper\nprint(helper.f())\n"
LIB = "def f():\n    return 1\n"
HTML = "<p>See my file.</p>"


@pytest.fixture(params=["folder", "zip"])
def find(request, tmp_path):
    def found(files, pattern=None):
        path = tmp_path / "class.zip"
        path.write_bytes(zipped(files)) if request.param == "zip" else write_files(path, files)
        return find_submissions(path, LANGUAGES, pattern)

    return found


def rows(found):
    assert len({one.name for one in found.submissions}) == len(found.submissions)
    return sorted(
        (one.student, one.account.id, len(one.source.files) if one.source else one.unreadable)
        for one in found.submissions
    )


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
@pytest.mark.parametrize("wrapper", ["", "CS1-Sums-42/"])
def test_each_layout_of_moodle_gives_a_row_for_each_student(find, joint, wrapper):
    files = {
        "Ana Li_11_assignsubmission_file{}sum.py": PY,
        "Ana Li_11_assignsubmission_onlinetext{}onlinetext.html": HTML,
        "Ana Li_12_assignsubmission_file{}main.py": MAIN,
        "Ana Li_12_assignsubmission_file{}helper.py": LIB,
        "Ana Li_12_assignsubmission_file{}notes.pdf": "%PDF",
        "Bo_13_assignsubmission_onlinetext{}onlinetext.html": HTML,
        "Participant_14_assignsubmission_file{}work.zip": zipped(
            {"main.py": MAIN, "helper.py": LIB}
        ),
    }
    found = find({wrapper + name.format(joint): data for name, data in files.items()})
    assert rows(found) == [
        ("Ana Li", "11", 1),
        ("Ana Li", "12", 2),
        ("Bo", "13", "only online text was handed in, and no file"),
        ("Participant 14", "14", 2),
    ]
    assert any("notes.pdf" in line for line in found.passed_over)


def test_canvas_gives_a_row_for_each_student(find):
    found = find(
        {
            "liana_11_101_my_sum.py": PY,
            "liana_12_102_main-1.py": MAIN,
            "liana_12_103_helper-2.py": LIB,
            "ekbo_LATE_13_104_sum.py": PY,
            "ngcy_14_text.html": HTML,
            "odi_LATE_15_link.html": HTML,
            "müllerzoë_16_105_essay.pdf": "%PDF",
            "ray_17_106_Main-1.java": "public class Main { void main() { new Sum(); } }",
            "ray_17_107_Sum-1.java": "public class Sum {}",
        }
    )
    assert rows(found) == [
        ("ekbo", "13", 1),
        ("liana", "11", 1),
        ("liana", "12", 2),
        ("müllerzoë", "16", "there is no program in müllerzoë_16_105_essay.pdf"),
        ("ngcy", "14", "only online text was handed in, and no file"),
        ("odi", "15", "only a link was handed in, and no file"),
        ("ray", "17", 2),
    ]
    assert {one.student for one in found.submissions if one.account.late} == {"ekbo", "odi"}


def test_the_later_upload_of_a_file_counts(find):
    found = find({"ana_11_99_sum.py": "print(1)\n", "ana_LATE_11_100_sum-1.py": "print(2)\n"})
    (one,) = found.submissions
    assert (list(one.source.files.values()), one.account.late) == ([b"print(2)\n"], True)
    assert found.passed_over == ("ana_11_99_sum.py: uploaded again as ana_LATE_11_100_sum-1.py",)


def test_a_number_that_the_source_uses_is_part_of_the_name(find):
    found = find({"a_1_2_main-1.c": '#include "part-1.h"\nint main() {}', "a_1_3_part-1.h": "\n"})
    assert set(found.submissions[0].source.files) == {"main.c", "part-1.h"}


@pytest.mark.parametrize("pattern", [None, "{name}_*_*_*"])
def test_anonymous_students_stay_apart(find, pattern):
    files = {"anon_aB3xZ_1_main.py": MAIN, "anon_aB3xZ_2_helper.py": LIB}
    found = find(files | {"LATE_anon_Qr7Tt_3_main.py": PY, "anon_77777_text.html": HTML}, pattern)
    assert sorted(row[1] for row in rows(found)) == ["77777", "Qr7Tt", "aB3xZ"]
    assert {one.account.site for one in found.submissions} == {"canvas anonymous"}


def test_of_two_programs_the_one_with_the_usual_name_counts_or_else_both(find):
    files = ["a_1_1_sum.py", "b_2_2_sum-1.py", "c_3_3_sum.py", "c_3_4_try.py"]
    found = find(dict.fromkeys([*files, "d_4_5_one.py", "d_4_6_two.py"], PY))
    assert [one.name for one in found.submissions][2:] == [files[2], "d_4_5_one.py", "d_4_6_two.py"]


@pytest.mark.parametrize(
    "names",
    [
        ["hw_2024_10_ana.py", "hw_2024_10_bo.py"],
        ["ana_2024_10_sol.py", "bo_2024_11_sol.py"],
        ["sol_1_2_fast.py", "a.py", "b.py"],
    ],
)
def test_other_names_with_numbers_are_no_download(find, names):
    found = find(dict.fromkeys(names, PY)).submissions
    assert [(one.student, one.account.site) for one in found] == [("", "")] * len(names)
