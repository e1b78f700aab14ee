"""What a solver imports or includes is part of it, in the version that the solver is from."""

import site
import subprocess
import sys
from pathlib import Path

import pytest

from pipeline.model.errors import UserError
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.finder import SolverFinder
from pipeline.settings.config import load_config
from pipeline.settings.request import Flags, ProblemOptions
from tests.files import write_files
from tests.harness import failures, git
from tests.needs import needs

RIGHT, WRONG = "def twice(n): return 2 * n\n", "def twice(n): return 2 + n\n"
PROBLEM = {"p/tests/1.in": "3", "p/tests/1.ans": "6"}
PYTHON = PROBLEM | {
    "p/sol.py": "from mylib.arith import twice\nprint(twice(int(input())))",
    "mylib/__init__.py": "",
    "mylib/arith.py": RIGHT,
    "config.toml": 'python_path = ["."]',
}
MAIN = '#include <cstdio>\n#include "box.hpp"\nint main() { printf("%d", twice(3)); }\n'
HEADER = "inline int twice(int n) { return 2 * n; }\n"
CPP = PROBLEM | {"p/sol.cpp": MAIN, "include/box.hpp": HEADER}


def commit(files, folder="."):
    write_files(Path(folder), files)
    git("init", "-q", cwd=folder)
    git("add", "-A", cwd=folder)
    git("commit", "-qm", "a change", cwd=folder)


def source(argument):
    catalogue = Catalogue(config := load_config(None))
    problem = catalogue.load("tanks", ProblemOptions())
    return (
        SolverFinder(catalogue, problem, config.settings(Flags()).cflags).one(argument, "").source
    )


def taken(argument):
    """The text of each of a solver's files, by its real path."""
    found = source(argument)
    return {found.real_path(name): found.files[name].decode() for name in found.places}


@pytest.mark.parametrize(
    "config", ['python_path = "."', '[languages.python]\nenv = ["PYTHONPATH={0}"]\npaths = ["{0}"]']
)
def test_an_old_revision_runs_its_own_library(hc, tmp_path, config):
    commit(PYTHON | {"config.toml": config.format(tmp_path)})
    Path("mylib/arith.py").write_text(WRONG)
    assert "1 newly broken" in hc("compare ./p p/sol.py@HEAD p/sol.py -j 1", code=1).out


@pytest.mark.parametrize(
    ("code", "needed"),
    [
        ("from . import deep", "mylib/deep.py"),
        ("def f():\n    if f: from .sub.deep import x", "mylib/sub/deep.py"),
        ("try: import flat\nexcept ImportError: pass", "flat.py"),
        ("import bare.deep", "bare/deep.py"),
        ("import importlib\nimportlib.import_module('mylib.deep')", "mylib/deep.py"),
        ("__all__ = ['deep']", "mylib/deep.py"),
        ("open(Path(__file__).parent / 'primes.txt')", "mylib/primes.txt"),
        ("DATA = Path(__file__).parent.parent / 'data'", "data/primes.txt"),
        ("from . import quick", "mylib/quick.abi3.so"),
    ],
)
def test_a_solver_takes_what_its_library_needs_and_no_more(hc, code, needed):
    others = {"other.py": "", "math/gcd.py": "", "data/1.ans": "", "mylib/notes.txt": ""}
    others |= {} if needed.endswith(".so") else {"mylib/other.py": ""}
    write_files(Path(), PYTHON | others | {"mylib/arith.py": f"from math import gcd\n{code}"})
    write_files(Path(), {needed: ""})
    assert set(taken("p/sol.py")) == {"p/sol.py", "mylib/__init__.py", "mylib/arith.py", needed}


def test_a_computed_import_takes_the_whole_package(hc):
    code = "import importlib\nimportlib.import_module(f'mylib.{input()}')"
    write_files(Path(), PYTHON | {"p/sol.py": code, "mylib/sub/deep.py": ""})
    assert {"mylib/arith.py", "mylib/sub/deep.py"} <= set(taken("p/sol.py"))


def test_a_module_beside_the_solver_comes_before_the_library(hc):
    write_files(Path(), PYTHON | {"p/mylib/__init__.py": "", "p/mylib/arith.py": WRONG})
    assert set(taken("p/sol.py")) == {"p/sol.py", "p/mylib/__init__.py", "p/mylib/arith.py"}


@pytest.mark.parametrize("way", ["pth", "link", "copy"])
def test_a_library_that_is_installed_from_the_repository_has_revisions_too(hc, tmp_path, way):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "env"], check=True)
    (packages,) = map(Path, site.getsitepackages([str(tmp_path / "env")])[:1])
    config = f'[languages.python]\nrun = ["{tmp_path}/env/bin/python", "{{entry}}"]'
    commit(PYTHON | {"config.toml": config, ".gitignore": "env"})
    if way == "pth":
        (packages / "mine.pth").write_text(str(tmp_path))
    elif way == "link":
        (packages / "mylib").symlink_to(tmp_path / "mylib")
    else:
        write_files(packages, {"mylib/__init__.py": ""})
    Path("mylib/arith.py").write_text(WRONG)
    assert [taken(f"p/sol.py{at}")["mylib/arith.py"] for at in ("@HEAD", "")] == [RIGHT, WRONG]


def test_a_link_that_git_does_not_track_leads_into_the_revision(hc):
    commit(PYTHON | {"config.toml": ""})
    Path("p/mylib").symlink_to("../mylib")
    Path("mylib/arith.py").write_text(WRONG)
    assert taken("p/sol.py@HEAD")["mylib/arith.py"] == RIGHT


def test_a_module_that_is_not_committed_yet_is_no_part_of_a_revision(hc):
    commit(PYTHON | {"mylib/__init__.py": "try: from . import quick\nexcept ImportError: pass"})
    Path("mylib/quick.py").touch()
    assert set(taken("p/sol.py")) - set(taken("p/sol.py@HEAD")) == {"mylib/quick.py"}


def test_a_library_that_has_moved_is_refused_until_both_folders_are_named(hc):
    commit(PYTHON)
    Path("src").mkdir()
    git("mv", "mylib", "src")
    commit({"config.toml": 'python_path = ["src"]'})
    with pytest.raises(UserError, match=r"that revision has no src/mylib/__init__\.py"):
        source("p/sol.py@HEAD~1")
    Path("config.toml").write_text('python_path = ["src", "."]')
    assert source("p/sol.py@HEAD~1").digest == source("p/sol.py").digest


def test_a_python_path_that_leads_nowhere_is_named_with_its_line(hc):
    write_files(Path(), PYTHON | {"config.toml": '\npython_path = ["scr"]'})
    assert "line 2: python_path: there is no folder scr" in hc("grade p p/sol.py", code=2).err


def test_a_traceback_names_the_library_and_a_replay_keeps_the_version_that_failed(hc):
    crash = "def twice(n):\n    return [][n]"
    library = {"src/mylib/arith.py": crash, "config.toml": 'python_path = ["src"]'}
    write_files(Path(), PROBLEM | library | {"p/sol.py": PYTHON["p/sol.py"]})
    hc("grade p p/sol.py -j 1", code=1)
    assert "(src/mylib/arith.py:2: return [][n])" in failures()[0]["message"]
    Path("src/mylib/arith.py").write_text(RIGHT)
    assert 'File "src/mylib/arith.py", line 2' in hc("replay latest", code=1).out
    hc("replay latest p/sol.py")


@pytest.mark.slow
def test_the_programs_of_a_problem_and_a_folder_of_solvers_import_the_library_too(hc):
    solver = PYTHON["p/sol.py"]
    generator = "from mylib.arith import twice\nprint(twice(4))"
    programs = {"p/brute.py": solver, "p/gen.py": generator, "all/a.py": solver, "all/b.py": solver}
    write_files(Path(), PYTHON | programs)
    said = hc("stress p all --cases 3 -j 1").out
    assert "a.py passed" in said
    assert "b.py passed" in said
    assert "uses mylib/__init__.py, mylib/arith.py too, so a bug there may go unseen" in said


@pytest.mark.parametrize(
    "config",
    [
        'cflags = "-I include"',
        '[languages.cpp]\nenv = ["CPATH={0}/include"]',
        '[languages.cpp]\nbuild = ["g++", "-I{0}/include", "-o", "{{binary}}", "{{sources}}"]',
    ],
)
def test_headers_are_those_of_the_revision_however_their_folder_is_named(hc, tmp_path, config):
    commit(CPP | {"config.toml": config.format(tmp_path)})
    Path("include/box.hpp").write_text("")
    assert [taken(f"p/sol.cpp{at}")["include/box.hpp"] for at in ("@HEAD", "")] == [HEADER, ""]


def test_a_configured_solver_takes_a_revision_and_keeps_its_flags_in_a_subfolder(hc, monkeypatch):
    commit(CPP | {"config.toml": '[solvers.mine]\npath = "p/sol.cpp"\ncflags = "-Iinclude -DX"'})
    Path("include/box.hpp").write_text("")
    monkeypatch.chdir("p")
    assert taken("mine@HEAD@{0}") == {"sol.cpp": MAIN, "../include/box.hpp": HEADER}
    assert "-DX" in source("mine@HEAD").flags


def test_headers_in_a_submodule_are_those_of_the_commit_that_the_revision_names(hc):
    commit({"box.hpp": HEADER}, "include")
    commit(PROBLEM | {"p/sol.cpp": MAIN, "config.toml": 'cflags = "-I include"'})
    commit({"box.hpp": ""}, "include")
    assert taken("p/sol.cpp@HEAD")["include/box.hpp"] == HEADER


@pytest.mark.parametrize("folder", ["../include", "ignored"])
def test_headers_of_which_git_has_no_version_are_todays(hc, monkeypatch, folder):
    commit({"sol.cpp": MAIN, "config.toml": f'cflags = "-I {folder}"'}, "repo")
    monkeypatch.chdir("repo")
    write_files(Path(folder), {"box.hpp": HEADER})
    assert source("sol.cpp@HEAD").digest == source("sol.cpp").digest


@needs("g++")
@pytest.mark.slow
def test_a_compiler_names_a_header_by_its_real_path_however_it_was_reached(hc):
    library = {
        "include/box.hpp": '#include "../more/twice.cpp"\n#include <once.hpp>',
        "more/twice.cpp": "int twice(int n) { return 2 * m; }",
        "include/once.hpp": "#pragma once\nstruct Once {};",
        "p/sol.cpp": f'#include "../include/once.hpp"\n{MAIN}',
        "config.toml": f'[languages.cpp]\nenv = ["CPATH={Path.cwd()}/include"]',
    }
    write_files(Path(), PROBLEM | library)
    said = hc("grade p p/sol.cpp -j 1", code=1).out
    assert "  more/twice.cpp:1:" in said
    assert "included from include/box.hpp:1" in said
    assert "_include" not in said
    assert "redefinition" not in said


@needs("g++")
@pytest.mark.slow
def test_a_sanitizer_names_a_header_by_its_real_path(hc, monkeypatch):
    fault = "int twice(int n) { int *a = new int[n](); return a[n] & 1 ? -1 : -2; }"
    files = {"include/box.cpp": fault, "p/q/sol.cpp": MAIN.replace(".hpp", ".cpp")}
    write_files(Path(), PROBLEM | files | {"config.toml": 'cflags = "-I include"'})
    monkeypatch.chdir("p/q")
    assert "sanitizer: ../../include/box.cpp:1: " in hc("stress .. sol.cpp -j 1", code=1).out


def test_a_problem_that_is_a_module_imports_the_library_too(hc):
    hc("init module m")
    module = Path("m/pancakes.py")
    module.write_text(f"{module.read_text()}\nimport mylib.arith\n")
    assert "No module named 'mylib'" in hc("list", module, code=2).err
    write_files(Path(), PYTHON)
    hc("list", module)
