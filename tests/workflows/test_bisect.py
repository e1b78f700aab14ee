import shlex
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from pipeline.files.commits import Repository
from tests.harness import OUT, git, summary

RIGHT = "read x; echo $((2 * x))"
WRONG = "read x; echo $((x == 3 ? 0 : 2 * x))"
SCORE = '#!/bin/sh\nread x < "$1"; read y < "$2" && [ "$y" -gt 0 ] || exit 1; echo "Score = $y"\n'
NIGHTLY = '[suites.nightly]\nproblems = ["./p"]\nsolvers = ["sol.sh"]\n'


@pytest.fixture
def commit(hc):
    """In a new repository with a problem: commits a solver, or its removal, and gives the id."""
    Path("p/tests").mkdir(parents=True)
    for x in range(1, 5):
        Path(f"p/tests/{x}.in").write_text(f"{x}\n")
        Path(f"p/tests/{x}.ans").write_text(f"{2 * x}\n")
    git("init", "-q")
    made = []

    def commit(body):
        Path("sol.sh").write_text(f"#!/bin/sh\n# version {len(made)}\n{body}\n")
        git("add", "sol.sh") if body else git("rm", "-f", "sol.sh")
        git("commit", "-m", f"version {len(made)}")
        made.append(Repository(Path.cwd()).resolve("HEAD"))
        return made[-1]

    return commit


def advised():
    """The arguments of the one command that the latest run advises."""
    (note,) = (each for each in summary()["notes"] if "hardcase bisect" in each)
    return shlex.split(note.partition(": hardcase ")[2])


@pytest.mark.slow
def test_it_steps_over_what_does_not_build_and_leaves_the_working_tree(hc, commit):
    ids = [commit(body) for body in (RIGHT, RIGHT, None, WRONG, WRONG)]
    Path("sol.sh").write_text("work in progress")
    index = Path(".git/index").read_bytes()
    found = hc("bisect ./p sol.sh --json --good", ids[0]).json
    assert (found["commit"], found["skipped"]) == (ids[3], [ids[2]])
    assert [each["case"] for each in found["comparison"]["newly_broken"]] == ["3"]
    assert (summary()["commit"], summary()["dirty"]) == (ids[3], False)
    assert Path("sol.sh").read_text() == "work in progress"
    assert Path(".git/index").read_bytes() == index


def test_ends_that_are_not_what_they_are_said_to_be_name_no_commit(hc, commit):
    right, same, wrong, still = (commit(body) for body in (RIGHT, RIGHT, WRONG, WRONG))
    ask = "bisect ./p sol.sh --good {} --bad {}".format
    assert "no commit is named" in hc(ask(right, same), code=1).out
    assert "is not good" in hc(ask(wrong, still), code=2).err
    assert "swap them" in hc(ask(wrong, right), code=2).err
    assert "same commit" in hc(ask(right, right), code=2).err
    assert "'v9' is not a commit" in hc(ask("v9", right), code=2).err


@pytest.mark.slow
def test_a_night_with_a_new_failure_gives_the_command_that_finds_its_commit(hc, commit):
    Path("config.toml").write_text(NIGHTLY)
    good = commit(RIGHT)
    hc("run nightly")
    assert (summary()["commit"], summary()["dirty"]) == (good, False)
    culprit, last = commit(WRONG), commit(WRONG)
    assert "hardcase bisect" in hc("run nightly", code=1).out
    assert [run["commit"] for run in hc("history --json").json] == [good, last]
    assert last[:7] in Path("hardcase-out/index.html").read_text()
    printed = hc(*advised()).out
    assert culprit in printed
    assert "expected '6', found '0'" in printed


@pytest.mark.slow
def test_a_night_with_a_loss_of_score_does_too(hc, commit):
    Path("p/checker.sh").write_text(SCORE)
    Path("config.toml").write_text(
        NIGHTLY.replace("./p", "p") + '[problems.p]\npath = "p"\nscore = "max"\n'
    )
    full, less = "read x; echo $((1000 * x))", "read x; echo $((900 * x))"
    commit(full)
    hc("run nightly")
    ids = [commit(body) for body in (full, less, less)]
    hc("run nightly")
    found = hc(*advised(), "--json").json
    assert (found["commit"], found["regression"]) == (ids[1], "score")


@pytest.mark.slow
@pytest.mark.parametrize("key", ["", '[compare]\ngate = ["cpu"]'])
def test_a_slower_night_gives_a_command_only_if_the_gate_names_time(hc, commit, key):
    Path("config.toml").write_text(NIGHTLY + key)
    commit(RIGHT)
    hc("run nightly")
    with closing(sqlite3.connect(OUT / "results.db")) as store, store:
        store.execute("UPDATE results SET cpu_s = 0.001")
    commit(f"for i in $(seq 60); do /bin/true; done; seq 5000000 > /dev/null; {RIGHT}")
    said = hc("run nightly").out
    assert ("may be worse in CPU time" in said) == ("hardcase bisect" in said) == bool(key)


def test_an_edited_or_untracked_solver_is_dirty_and_no_filter_of_the_repository_runs(hc, commit):
    head = commit(RIGHT)
    Path("other.sh").write_text(f"#!/bin/sh\n{RIGHT}\n")
    assert hc("grade ./p other.sh --json").json["dirty"]
    Path(".gitattributes").write_text("*.sh filter=own\n")
    git("config", "filter.own.clean", "touch ran; cat")
    Path("sol.sh").write_text(Path("sol.sh").read_text().replace("version", "VERSION"))
    graded = hc("grade ./p sol.sh --json").json
    assert (graded["commit"], graded["dirty"]) == (head, True)
    assert not Path("ran").exists()
    subprocess.run(["git", "status"], capture_output=True, check=True)
    assert Path("ran").exists()


@pytest.mark.slow
def test_until_sure_settles_the_cases_for_every_commit(hc, commit):
    Path("p/checker.sh").write_text(SCORE)
    Path("p/gen.sh").write_text("#!/bin/sh\necho $(($1 % 9 + 1))\n")
    ids = [commit(f"read x; echo $(({gain} * x))") for gain in (1000, 600, 600)]
    few = hc("bisect ./p sol.sh --cases 2 --score max --gate score --good", ids[0], code=1)
    assert "too few to settle score" in few.out
    found = hc("bisect ./p sol.sh --until-sure --score max --gate score --json --good", ids[0]).json
    assert (found["commit"], found["regression"]) == (ids[1], "score")
    assert found["comparison"]["common"] < 50


@pytest.mark.slow
def test_a_failure_is_bisected_though_its_run_had_flags_for_other_solvers(hc, commit):
    good, culprit = commit(RIGHT), commit(WRONG)
    Path("all").mkdir()
    Path("all/sol.sh").write_text(Path("sol.sh").read_text())
    hc("grade ./p all --cflags -O1", code=1)
    assert hc("bisect ./p sol.sh --failure latest --json --good", good).json["commit"] == culprit
