from dataclasses import replace
from pathlib import Path

import pytest

from pipeline.layouts import load_path
from pipeline.layouts.writing import Destination, Solution, Test, TestSet
from pipeline.model.errors import UserError
from pipeline.model.facts import Limits
from pipeline.model.format_text import FormatText
from pipeline.problems.testsets.testset import find_tests
from pipeline.programs.source import one_file
from pipeline.settings.request import ProblemOptions
from pipeline.store.database import open_store
from pipeline.store.written import WrittenFiles
from tests.problems.files import LANGUAGES

FORMAT = "n\nwhere\n1 <= n <= 99\nsubtask small 30:\n  n <= 9\nsubtask odd 70:\n  n % 2 == 1\n"
TESTS = [
    Test("1", b"4\n", b"8\n", sample=True, subtasks=("small",)),
    Test("least", b"1\n", b"2\n", subtasks=("small", "odd")),
    Test("most", b"99\n", b"198\n", subtasks=("odd",)),
    Test("even", b"98\n", b"196\n"),
]
MODEL = Solution("model.py", one_file(LANGUAGES["python"], "print(2 * int(input()))"), {})
SET = TestSet(TESTS, MODEL, [], Limits(2, 5, 256, 8))


@pytest.fixture
def to(tmp_path, machine):
    loaded = load_path(tmp_path, ProblemOptions(), LANGUAGES)
    problem = replace(loaded.definition, format=FormatText(FORMAT, "format.txt")).open(machine)
    with open_store(tmp_path / "out", create=True) as store:
        yield Destination(tmp_path / "a" / "set", "tests", loaded, problem, WrittenFiles(store))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_the_tests_are_read_back_in_their_subtasks_with_the_points(to):
    written = to.write(SET)
    found = find_tests(to.folder)
    assert {
        test.name: (test.input.read_text(), test.answer.read_text()) for test in found.tests
    } == {
        "sample/1": ("4\n", "8\n"),
        "secret/other/even": ("98\n", "196\n"),
        "secret/odd/least": ("1\n", "2\n"),
        "secret/odd/most": ("99\n", "198\n"),
        "secret/small/least": ("1\n", "2\n"),
    }
    assert {name: each.points for name, each in found.groups.items()} == {
        "secret/small": 30,
        "secret/odd": 70,
    }
    assert not found.notes
    assert str(written.inputs["least"]) == "secret/small/least.in"


def test_a_second_set_replaces_the_first_and_leaves_other_files(to):
    to.write(SET)
    (to.folder / "notes.txt").write_text("mine")
    to.check()
    to.write(replace(SET, tests=TESTS[-1:]))
    left = {str(path.relative_to(to.folder)) for path in to.folder.rglob("*")}
    assert left == {
        "notes.txt",
        "secret",
        "secret/other",
        *(f"secret/other/even.{e}" for e in ("in", "ans")),
    }


@pytest.mark.parametrize("name", ["secret/other/even.ans", "secret/odd/mine.in", "points.toml"])
def test_a_file_of_the_users_is_refused_before_and_after_the_hunt(to, name):
    to.write(SET)
    (to.folder / name).write_text("mine")
    before = contents(to.folder)
    for step in to.check, lambda: to.write(SET):
        with pytest.raises(UserError, match=f"{name} is not as hardcase wrote it"):
            step()
    assert contents(to.folder) == before


def test_a_file_in_place_of_a_folder_is_refused(to):
    to.folder.parent.write_text("mine")
    with pytest.raises(UserError, match="a is no folder"):
        to.check()


@pytest.mark.parametrize("earlier", [False, True])
def test_a_write_that_fails_at_its_last_move_leaves_all_as_it_was(to, earlier, monkeypatch):
    if earlier:
        to.write(replace(SET, tests=TESTS[:2]))
    before, rename = contents(to.folder.parent), Path.rename

    def failing(start, end):
        if start.match("new/secret"):
            raise OSError(28, "No space left on device")
        return rename(start, end)

    monkeypatch.setattr(Path, "rename", failing)
    with pytest.raises(UserError, match="No space left"):
        to.write(SET)
    assert contents(to.folder.parent) == before
    assert to.folder.parent.exists() == earlier
