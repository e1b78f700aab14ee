import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import OUT, git, rows, summary, tanks_solver
from tests.needs import needs

FEW = "--cases 12 --size 5..10 --family uniform"


def sizes(changes):
    return {change["size"] for change in changes}


def test_cases_are_sorted_into_broken_fixed_and_still_broken(hc):
    write_files(
        Path(),
        {
            "old.py": tanks_solver("assert n not in (5, 6)"),
            "new.py": tanks_solver("assert n not in (6, 7)"),
        },
    )
    found = hc("compare tanks old.py new.py --cases 24 --size 5..8 --json", code=1).json[
        "comparison"
    ]
    assert [sizes(found[key]) for key in ("newly_broken", "fixed", "still_broken")] == [
        {7},
        {5},
        {6},
    ]


def test_a_failure_that_both_have_does_not_stop_a_merge(hc):
    hc("compare tanks faulty/collides faulty/collides --cases 30 --size 9")
    assert {row["solver"] for row in rows()} == {"faulty/collides (old)", "faulty/collides (new)"}
    assert summary()["comparison"]["still_broken"]


def test_the_two_take_turns_in_fresh_processes(hc):
    log = str(Path("order").absolute())
    write_files(
        Path(), {f"{name}.py": tanks_solver(f"open({log!r}, 'a').write('{name}')") for name in "ab"}
    )
    hc(f"compare tanks a.py b.py {FEW} --jobs 1 --sandbox off")
    order = Path(log).read_text()
    assert {order[at : at + 2] for at in range(0, 24, 2)} == {"ab", "ba"}
    assert {row["warm"] for row in rows()} == {"False"}


def test_repeats_show_a_randomised_failure_as_flaky(hc):
    Path("a.py").write_text(tanks_solver("assert os.urandom(1)[0] % 2"))
    found = hc("compare tanks reference a.py --cases 5 --size 5 --repeat 6 --json", code=1).json
    assert len(rows()) == 60
    assert found["comparison"]["flaky"]


@pytest.mark.slow
def test_the_color_tubes_reference_is_better_than_the_simple_one_and_not_the_reverse(hc):
    flags = "--cases 12 --size 10..20 --family uniform --gate moves"
    assert "Improved: moves better" in hc(f"compare color_tubes simple reference {flags}").out
    said = hc(f"compare color_tubes reference simple {flags}", code=1).out
    assert "Regressed: moves worse" in said


@pytest.mark.slow
def test_more_time_in_another_run_fails_only_a_gate_that_names_it(hc):
    Path("a.py").write_text(tanks_solver("while time.process_time() < 0.08: pass"))
    hc(f"grade tanks reference {FEW}")
    hc(f"grade tanks a.py {FEW}")
    assert "outside the gate: CPU time worse" in hc("diff previous latest").out
    assert "found; outside the gate: CPU time better" in hc("diff latest previous").out
    assert "Regressed: CPU time worse" in hc("diff previous latest --gate cpu", code=1).out
    Path("config.toml").write_text('[compare]\ngate = ["cpu"]')
    hc("diff previous latest", code=1)
    hc("diff previous latest --threshold 9900%")


def test_a_version_that_does_not_build_fails_the_gate(hc):
    Path("a.py").write_text("def (")
    assert "a.py: CE" in hc(f"compare tanks reference a.py {FEW}", code=1).out


@needs("git")
def test_a_git_revision_brings_its_own_imports(hc):
    write_files(
        Path(),
        {"sol.py": tanks_solver("import rules\nassert n <= rules.MOST"), "rules.py": "MOST = 500"},
    )
    git("init")
    git("add", ".")
    git("commit", "-m", "first")
    Path("rules.py").write_text("MOST = 7")
    git("commit", "-am", "second")
    found = hc(f"compare tanks sol.py@HEAD~1 sol.py {FEW} --json", code=1).json["comparison"]
    assert min(sizes(found["newly_broken"])) > 7
    assert "nonsense" in hc("compare tanks sol.py@nonsense sol.py", code=2).err


@pytest.mark.slow
def test_diff_judges_two_stored_runs_on_their_common_cases(hc):
    Path("a.py").write_text(tanks_solver())
    hc(f"grade tanks a.py {FEW} --label baseline")
    Path("a.py").write_text(tanks_solver("assert n < 8"))
    hc("grade tanks a.py --cases 20 --size 5..10 --family uniform", code=1)
    result = hc("diff baseline latest --json", code=1)
    (found,) = result.json["comparisons"]
    assert (found["common"], result.err) == (12, "")
    assert Path(result.json["page"]).is_file()
    assert hc("diff latest previous --json --threshold 900%").json["comparisons"][0]["fixed"]
    assert "did you mean 'baseline'?" in hc("diff basline latest", code=2).err

    with closing(sqlite3.connect(OUT / "results.db")) as store, store:
        store.execute(
            "UPDATE runs SET machine = json_set(machine, '$.Host', 'other') WHERE number = 1"
        )
    assert "the machines differ" in hc("diff previous latest", code=1).err

    hc(f"grade tanks a.py {FEW} --seed 9", code=1)
    assert "no case in common" in hc("diff baseline latest", code=3).err


@pytest.mark.slow
def test_diff_pairs_only_equal_inputs_and_names_what_it_leaves_out(hc):
    hc("grade tanks reference simple --family uniform --cases 4 --size 5..8 --label small")
    hc("grade tanks reference --family uniform --cases 4 --size 40..60")
    assert "no case in common" in hc("diff small latest", code=3).err
    hc("grade tanks reference --family uniform --cases 4 --size 5..8")
    assert "simple on tanks is only in" in hc("diff small latest").err
    assert "5% or 0.05" in hc("diff small latest --threshold 5", code=2).err

    write_files(Path("p"), {"gen.py": "print(1)", "brute.py": "print(input())", "a.py": "print(1)"})
    hc("grade p p/a.py --cases 2")
    Path("p/gen.py").write_text("print(2)")
    hc("grade p p/a.py --cases 2", code=1)
    assert "no case in common" in hc("diff previous latest", code=3).err


def test_diff_blames_the_machine_for_an_unchanged_solvers_time_and_fails_a_broken_build(hc):
    hc(f"grade tanks reference {FEW}")
    hc(f"grade tanks reference {FEW}")
    with closing(sqlite3.connect(OUT / "results.db")) as store, store:
        store.execute("UPDATE results SET cpu_s = 10 * cpu_s WHERE solver = 2")
    assert "outside the gate: CPU time worse" in hc("diff previous latest").out
    Path("a.py").write_text("def (")
    hc(f"grade tanks a.py {FEW}", code=1)
    hc("diff previous latest", code=1)


def test_bad_test_files_are_bad_input_even_if_they_leave_no_common_case(hc):
    write_files(Path(), {"tests/1.in": "not a board\n"})
    assert "1.in" in hc("compare tanks reference simple --tests tests", code=2).err
