import os

import pytest

from pipeline.model.errors import UserError
from pipeline.model.expectations import Group
from pipeline.problems.testsets.testset import find_tests
from tests.files import write_files


def lay_out(folder, *names):
    return write_files(folder, dict.fromkeys(names, "1\n"))


def names(found):
    return [test.name for test in found.tests]


@pytest.fixture
def grouped(tmp_path):
    return lay_out(tmp_path, "0.in", "small/1.in", "large/a/1.in", "large/b/1.in")


def test_tests_are_found_at_any_depth_in_natural_order(tmp_path):
    found = find_tests(lay_out(tmp_path, "10.in", "2.IN", "g10/1.in", "G2/x/1.5.in", "notes.txt"))
    assert [(test.name, test.group) for test in found.tests] == [
        ("2", "tests"),
        ("10", "tests"),
        ("G2/x/1.5", "G2/x"),
        ("g10/1", "g10"),
    ]
    assert found.groups == {}


def test_an_answer_is_the_ans_or_else_the_out_beside_the_input(tmp_path):
    found = find_tests(lay_out(tmp_path, "a.in", "a.ans", "a.out", "b.in", "b.out", "c.in"))
    assert [test.answer for test in found.tests] == [tmp_path / "a.ans", tmp_path / "b.out", None]


def test_what_tools_leave_behind_holds_no_tests(tmp_path):
    lay_out(tmp_path, "1.in", "._1.in", ".git/2.in", "__MACOSX/3.in", "hardcase-out/4.in")
    os.mkfifo(tmp_path / "pipe.in")
    assert names(find_tests(tmp_path)) == ["1"]


def test_links_are_followed_but_not_round_a_loop_or_upward(tmp_path):
    lay_out(tmp_path, "tests/a/1.in", "elsewhere/2.in", "3.in")
    for link, target in {"a/loop": "..", "up": "..", "b": "../elsewhere", "self": "self"}.items():
        (tmp_path / "tests" / link).symlink_to(target)
    assert names(find_tests(tmp_path / "tests")) == ["a/1", "b/2"]


def test_a_broken_link_stays_a_test_so_that_it_is_reported(tmp_path):
    (tmp_path / "1.in").symlink_to("gone")
    assert names(find_tests(tmp_path)) == ["1"]


def test_names_are_unique_valid_text(tmp_path):
    lay_out(tmp_path, os.fsdecode(b"\xe9.in"), "e\u0301.in")
    assert names(find_tests(tmp_path)) == ["é", "é.in"]


def test_a_single_file_is_one_test(tmp_path):
    lay_out(tmp_path, "input.txt", "input.ans", "other.in")
    (test,) = find_tests(tmp_path / "input.txt").tests
    assert (test.name, test.group, test.answer) == ("input", "tests", tmp_path / "input.ans")


def test_an_empty_folder_has_no_tests_and_a_missing_one_is_an_error(tmp_path):
    assert find_tests(tmp_path).tests == ()
    with pytest.raises(UserError, match="gone: there is no such folder"):
        find_tests(tmp_path / "gone")


def test_points_on_a_folder_cover_the_folders_below_it(grouped):
    found = find_tests(grouped, ["small=30", "large/=69.5:each"])
    assert found.groups == {"large": Group(69.5, per_test=True), "small": Group(30)}
    assert [test.group for test in found.tests] == ["tests", "large", "large", "small"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_flags_beat_the_points_file(grouped, encoding):
    text = 'tests = 5\r\nsmall = "10:each"\r\n"large/a" = 20'
    (grouped / "points.toml").write_bytes(text.encode(encoding))
    filed = {"tests": Group(5), "small": Group(10, per_test=True)}
    assert find_tests(grouped).groups == filed | {"large/a": Group(20)}
    assert find_tests(grouped, ["large=1"]).groups == filed | {"large": Group(1)}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("small = 1\n\nlarg = 2", "line 3: .*did you mean 'large'"),
        ("# points\nsmall = -1", "line 2: .*must be a number"),
        ("small = nan", "line 1: .*must be a number"),
        ("\n[small]\npoints = 1", "line 2: .*must be a number"),
        ("small = 1\nlarge/a = 2", "line 2"),
    ],
)
def test_a_mistake_in_the_points_file_is_shown_with_its_line(grouped, text, complaint):
    (grouped / "points.toml").write_text(text)
    with pytest.raises(UserError, match=f"points.toml: .*{complaint}"):
        find_tests(grouped)


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["small"], "GROUP=30"),
        (["smal=3"], "did you mean 'small'"),
        (["small=3:all"], "must be a number"),
        (["large=1", "large/a=1", "large/b=1"], "no test is left to earn the points of 'large'"),
    ],
)
def test_a_mistake_in_a_flag_is_explained(grouped, flags, complaint):
    with pytest.raises(UserError, match=complaint):
        find_tests(grouped, flags)
