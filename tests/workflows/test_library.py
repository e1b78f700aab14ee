"""A library is one thing: a suite finds its problems, and one command judges a change to it."""

import shutil
from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import OUT, git, summary

CONFIG = 'python_path = ["."]\n[suites.all]\nproblems = ["verify/*"]\nsolvers = ["sol.*"]\n'
WRONG = "def double(n): return 2 + n"


def problem(name, answer, solver=None):
    solver = solver or f"from lib.{name} import {name}\nprint({name}(int(input())))"
    files = {"tests/1.in": "3", "tests/1.ans": str(answer), "sol.py": solver}
    return {f"verify/{name}/{path}": text for path, text in files.items()}


LIBRARY = {
    "config.toml": CONFIG,
    "lib/__init__.py": "",
    "lib/double.py": "from .deep import TWO\ndef double(n): return TWO * n",
    "lib/deep.py": "TWO = 2",
    "lib/square.py": "def square(n): return n * n",
    **problem("double", 6),
    **problem("square", 9),
}


@pytest.fixture
def library(hc):
    write_files(Path(), LIBRARY | {".gitignore": "hardcase-out"})
    git("init", "-q")
    commit()
    return hc


def commit(files=None):
    write_files(Path(), files or {})
    git("add", "-A")
    git("commit", "-qm", "a change")


def ran(out=OUT):
    return [(each["problem"], each["solver"]) for each in summary(out)["solvers"]]


def listed(hc):
    """The solvers that the suite finds for each of the user's problems."""
    problems = hc("list --json").json["problems"]
    return {each["name"]: each["solvers"] for each in problems if "/" in each["argument"]}


def results():
    return {each["name"]: each["result"] for each in summary()["changed"]}


def test_a_folder_without_a_solver_fails_the_run_and_the_others_are_run(library):
    write_files(Path(), {"verify/new/solution.py": "", "verify/README.md": ""})
    said = library("run all -j 1", code=2).err
    assert "verify/new has no solver: none there matches sol.*" in said
    assert ran() == [("double", "verify/double/sol.py"), ("square", "verify/square/sol.py")]
    Path("config.toml").write_text(CONFIG.replace('"verify/*"', '"verify/*", "!verify/new"'))
    assert library("list").err == ""


@pytest.mark.parametrize(
    ("typo", "words"),
    [
        (("verify/", "verfy/"), "line 3: 'verfy/*' matches no problem"),
        (("sol.", "slo."), "line 4: 'slo.*' matches no file"),
        (('solvers = ["sol.*"]', ""), "verify/double has no solver: the suite has no `solvers`"),
    ],
)
def test_a_pattern_that_finds_nothing_is_an_error(library, typo, words):
    Path("config.toml").write_text(CONFIG.replace(*typo))
    assert words in library("run all", code=2).err


@pytest.mark.parametrize("pattern", ["*", "*.py", "verify/*/*.py"])
def test_a_problems_own_programs_and_helpers_are_no_solvers(library, pattern):
    own = {"brute.py": "import slow", "gen_big.py": "", "validator.py": "", "checker.py": ""}
    more = {"slow.py": "X = 1", "aid.py": "X = 1", "sol2.py": "import aid, sol", "sol.o": ""}
    write_files(Path("verify/double"), own | more)
    Path("config.toml").write_text(CONFIG.replace("sol.*", pattern))
    found = set(listed(library)["double"]) - {"reference"}
    assert found == {"verify/double/sol.py", "verify/double/sol2.py"}


@pytest.mark.parametrize(
    ("patterns", "names"),
    [
        ('"verify/**"', ["double", "more/double", "square"]),
        ('"verify/d*", "verify/more/*"', ["verify/double", "verify/more/double"]),
    ],
)
def test_two_problems_with_one_last_name_are_told_apart(library, patterns, names):
    write_files(Path("verify/more/double"), {"sol.py": "", "tests/1.in": "", "tests/1.ans": "1"})
    Path("config.toml").write_text(CONFIG.replace('"verify/*"', patterns))
    assert list(listed(library)) == names


def test_a_problem_that_a_table_sets_up_keeps_its_table(library):
    table = '[problems.sq]\npath = "verify/square"\ntime_limit = 7\n'
    Path("config.toml").write_text(CONFIG + table)
    lines = library("list").out.splitlines()
    assert [line.split(",")[0] for line in lines if line[:1].isalpha()][:4] == [
        "suites: all",
        "sq: 7 s",
        "double (verify/double): 2 s",
        "color_tubes: 1 s",
    ]


@pytest.mark.slow
def test_one_problem_is_run_from_its_folder_and_only_a_new_bug_is_news(library, monkeypatch):
    commit({"verify/double/tests/2.in": "0", "verify/double/tests/2.ans": "1"})
    night = "run all -j 1 --fail-on new --shrink-time 0 --problem"
    assert "did you mean 'double'" in library(night, "duble", code=2).err
    library(night, "double", code=1)
    monkeypatch.chdir("verify/double")
    library(night, ".")
    assert ran(Path("../..", OUT)) == [("double", "verify/double/sol.py")]
    Path("../../lib/double.py").write_text(WRONG)
    library(night, "verify/double", code=1)
    failure = min(Path("../..", OUT).glob("latest/failures/*"))
    assert "verify/double/sol.py" in library("replay", shutil.copytree(failure, "kept"), code=1).out


def test_only_the_solvers_that_a_change_reaches_are_compared(library):
    commit({"lib/deep.py": "TWO = 3", "lib/unused.py": ""})
    said = library("compare --suite all --base HEAD~1 -j 1", code=1).out
    assert results() == {"verify/double/sol.py": "Regressed: 1 case newly failing"}
    assert "1 unchanged solver not run" in said
    page = (OUT / "latest/summary.md").read_text()
    assert page.startswith("## ❌ Regressed since HEAD")
    assert page.count("\n| double | verify/double/sol.py | 1 |") == page.count("|---|---|") == 1
    assert (OUT / "latest/junit.xml").read_text().count("<failure") == 2


def test_no_change_is_said_plainly_and_passes(library):
    Path("lib/unused.py").touch()
    assert "No solver has changed since HEAD" in library("compare --suite all --base HEAD").out
    assert "No solver has changed since HEAD" in (OUT / "latest/summary.md").read_text()


@pytest.mark.slow
def test_new_renamed_mended_and_deleted_solvers_are_all_accounted_for(library):
    commit(problem("mended", 1, "print(") | problem("gone", 1, "print(1)"))
    git("rm", "-rq", "verify/gone")
    git("mv", "verify/square", "verify/squared")
    several = {"verify/double/sol.b.py": "print(6)", "lib/deep.py": "TWO = 1 + 1"}
    known_bad = {"verify/double/sol.bad.py": "# hardcase: expect WA\nprint(0)"}
    write_files(Path(), problem("mended", 1, "print(1)") | several | known_bad)
    said = library("compare --suite all --base HEAD -j 1").out
    assert results() == {
        "verify/double/sol.b.py": "New: passed",
        "verify/double/sol.py": "No regression found",
        "verify/mended/sol.py": "The old version does not compile: passed",
        "verify/squared/sol.py": "New: passed",
    }
    assert "gone, so not run: verify/gone/sol.py, verify/square/sol.py" in said
    assert "meant to fail, so not run: verify/double/sol.bad.py" in said
    write_files(Path(), problem("new", 1, "print(2)"))
    library("compare --suite all --base HEAD -j 1 --problem new", code=1)
    assert results() == {"verify/new/sol.py": "New: failed"}


@pytest.mark.slow
def test_a_reference_that_shares_the_bug_cannot_make_it_look_like_a_fix(library):
    own = {"brute.py": LIBRARY["verify/double/sol.py"], "gen.py": "print(5)"}
    write_files(Path("verify/double"), own)
    Path("verify/double/tests/1.in").unlink()
    Path("verify/double/tests/1.ans").unlink()
    commit()
    Path("lib/double.py").write_text(WRONG)
    said = library("compare --suite all --base HEAD --cases 2 -j 1", code=2).err
    assert "the programs that judge double use the changed lib/double.py too" in said


@pytest.mark.slow
def test_a_suite_is_compared_until_sure(library):
    commit({"verify/double/gen.py": "print(3)", "verify/double/brute.py": "print(6)"})
    write_files(Path(), {"lib/__init__.py": "# Both import this."})
    said = library("compare --suite all --base HEAD --until-sure --gate moves --json").json
    assert [each["problem"] for each in said["comparisons"]] == ["double", "square"]
    assert any(note.startswith("sure after") for note in said["notes"])


def test_a_shallow_clone_that_lacks_the_base_is_told_what_to_do(library, monkeypatch):
    commit({"lib/double.py": WRONG})
    git("clone", "-q", "--depth=1", Path.cwd().as_uri(), "clone")
    monkeypatch.chdir("clone")
    assert "this clone is shallow" in library("compare --suite all --base HEAD~1", code=2).err


@pytest.mark.parametrize("words", ["--suite all", "--base HEAD", "a b c --suite all --base HEAD"])
def test_a_comparison_is_of_two_solvers_or_of_a_suite(hc, words):
    assert "either PROBLEM OLD NEW, or --suite" in hc(f"compare {words}", code=2).err


@pytest.mark.slow
def test_bisect_finds_the_commit_that_changed_only_the_library(library):
    commit({"lib/deep.py": "TWO = 1 + 1"})
    git("commit", "-qm", "nothing", "--allow-empty")
    Path("lib/deep.py").write_text("TWO = 3")
    git("commit", "-qam", "the culprit")
    commit({"lib/deep.py": "TWO = 2 + 1"})
    said = library("bisect verify/double verify/double/sol.py --good HEAD~4 -j 1 --json").json
    assert said["subject"] == "the culprit"
