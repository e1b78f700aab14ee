import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.random import default_rng

from pipeline.cli.starters import write_starter
from pipeline.layouts.module import load as load_module
from pipeline.model.errors import UserError
from pipeline.programs.languages import load_languages
from pipeline.settings.request import ProblemOptions
from tests.files import write_files
from tests.harness import failures, verdicts

DOCS = Path(__file__).parents[2] / "docs"


def run(script, stdin=b"", *args):
    return subprocess.check_output([sys.executable, "-S", script, *args], input=stdin)


@pytest.fixture(scope="module")
def pancakes(tmp_path_factory):
    _, path = write_starter("module", tmp_path_factory.mktemp("starter")).files
    return load_module(path, ProblemOptions(), load_languages()).definition.open(None)


def test_the_folder_starter_is_wrong_just_when_all_numbers_are_negative(tmp_path):
    brute, gen, sol = write_starter("folder", tmp_path).files
    test = run(gen, b"", "1")
    assert test == run(gen, b"", "1") != run(gen, b"", "2")
    assert run(sol, test) == run(brute, test)
    assert (run(brute, b"2\n-3 -1\n"), run(sol, b"2\n-3 -1\n")) == (b"-1\n", b"0\n")


def test_the_module_starter_is_the_example_of_the_docs(tmp_path):
    example = write_starter("module", tmp_path).files[1].read_text()
    pages = (page.read_text(encoding="utf-8") for page in DOCS.rglob("*.md"))
    assert any(f"```python\n{example}```" in page for page in pages)
    assert len(example.splitlines()) < 60


def test_the_example_leads_to_the_greedy_solvers_bug(hc):
    hc("init module")
    hc("stress pancakes.py greedy.py --seed 1 -j 1", code=1)
    assert [(each["reason"], each["input"]) for each in failures()] == [("over_bound", "2\n2 1\n")]


def test_the_example_mutates_and_counts_flips(pancakes):
    stack, flips = pancakes.load(b"3\n2 1 3\n"), b"1 2"
    assert pancakes.self_test(stack) == []
    assert pancakes.checker.objective(stack, flips, pancakes.check(stack, flips)) == 1
    swapped = pancakes.mutators[0].mutate(stack, default_rng(1), [])
    assert swapped.data in (b"3\n1 2 3\n", b"3\n3 1 2\n", b"3\n2 3 1\n")


@pytest.mark.parametrize(
    ("output", "reason"),
    [(b"1 2", ""), (b"1 3", "illegal_move"), (b"0", "unsolved"), (b"1 2 2", "format")],
)
def test_the_example_gives_each_reason(pancakes, output, reason):
    assert pancakes.check(pancakes.load(b"2\n2 1"), output).reason == reason


@given(st.binary())
def test_the_example_judges_any_bytes(pancakes, garbage):
    assert pancakes.check(pancakes.load(b"2\n2 1"), b"0x" + garbage).reason == "format"


@pytest.mark.parametrize(
    ("kind", "folder", "arguments"),
    [
        ("folder", ".", [".", "sol.py"]),
        ("folder", "tanks", ["./tanks", "tanks/sol.py"]),
        ("module", "-a b/c", ["./-a b/c/pancakes.py", "./-a b/c/greedy.py"]),
    ],
)
def test_the_command_works_from_where_init_was_run(tmp_path, monkeypatch, kind, folder, arguments):
    monkeypatch.chdir(tmp_path)
    command = write_starter(kind, Path(folder)).command
    assert shlex.split(command) == ["hardcase", "stress", *arguments]
    assert all(Path(argument).exists() for argument in arguments)


def test_the_checker_works_as_it_stands_and_with_its_example_put_in(hc):
    outputs = {"same": "2 3", "other": "3 2", "worse": "1 2", "junk": "x", "long": "2 3 1"}
    files = {f"s/{name}.sh": f"echo {output}" for name, output in outputs.items()}
    write_files(Path(), files | {"p/1.in": "3\n1 5 7\n", "p/1.ans": "2 3\n"})

    def passing():
        assert not hc("grade ./p s -j 1 --json", code=1).json["notes"]
        return {name for name, got in verdicts().items() if got == {"AC"}}

    assert "next: hardcase stress ./p SOLVER" in hc("init checker p").out
    assert passing() == {"same.sh"}
    text = Path("p/checker.py").read_text()
    example = text[: text.index("    while not")] + text[text.index("    # n = ") :]
    Path("p/checker.py").write_text(example.replace("    # ", "    "))
    assert passing() == {"same.sh", "other.sh"}


def test_no_second_checker_is_written(hc):
    Path("checker.cpp").write_text("mine")
    assert "checker.cpp: already there" in hc("init checker", code=2).err
    assert not Path("checker.py").exists()


def test_a_starter_never_overwrites(tmp_path):
    (tmp_path / "sol.py").write_text("mine")
    with pytest.raises(UserError, match=r"sol\.py: already there"):
        write_starter("folder", tmp_path)
    with pytest.raises(UserError, match="cannot write a starter there"):
        write_starter("module", tmp_path / "sol.py")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
