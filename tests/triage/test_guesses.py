"""An input that hardcase made up fails a solver with a warning, unless it looks illegal."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pipeline.model.cases import CLIMB, VARIANT, Case
from pipeline.planning.catalogue import Catalogue
from pipeline.settings.config import ConfigFile
from pipeline.settings.request import ProblemOptions
from pipeline.workflows.cases import open_problem
from tests.files import write_files
from tests.harness import OUT, failures, rows

WARNING = "hardcase guessed that this input is legal"
READ = "n = int(input())\n"
GUESSED = {
    "format.txt": "n\nwhere\n1 <= n <= 9  # guessed\n",
    "validator.py": READ + "assert n > 0",
    "brute.py": READ + "print(n)",
}
STRESS = "stress . sol.py --seed 1 --jobs 1 --time 2m"
SORTED = {
    "gen.py": "print(3)\nprint(40, 50, 60)",
    "brute.py": "input()\nprint(max(map(int, input().split())))",
    "validator.py": READ + "assert len([int(x) for x in input().split(' ')]) == n > 0",
    "sol.py": "input()\nprint(int(input().split()[0]))",
}


@pytest.mark.slow
def test_the_warning_comes_again_when_the_input_is_an_earlier_failure(hc):
    write_files(Path(), GUESSED | {"sol.py": READ + "print(n % 9)"})
    assert WARNING in hc(STRESS, code=1).out
    assert WARNING in hc(STRESS, code=1).out
    assert failures()[0]["family"] == "earlier"
    Path("format.txt").write_text("n\nwhere\n1 <= n <= 9\n")
    assert WARNING not in hc(STRESS, code=1).out


@pytest.mark.slow
def test_an_input_that_was_shrunk_by_editing_is_a_guess(hc):
    write_files(Path(), SORTED)
    plan = "stress . sol.py --family gen --cases 1"
    assert WARNING not in hc(f"{plan} --shrink-time 0", code=1).out
    assert WARNING in hc(plan, code=1).out


@pytest.mark.slow
def test_replaying_a_guessed_original_warns_even_if_its_shrunk_input_is_certain(hc):
    write_files(Path(), GUESSED | {"sol.py": "print(0)"})
    hc("stress . sol.py --family uniform --cases 1 --seed 1 --shrink-time 0", code=1)
    with closing(sqlite3.connect(OUT / "results.db")) as store, store:
        store.execute("UPDATE failures SET guessed = 0, triage = '[]'")
    assert WARNING not in hc("replay latest", code=1).out
    assert WARNING in hc("replay latest --original", code=1).out


@pytest.mark.parametrize("family", [CLIMB, VARIANT])
@pytest.mark.parametrize("validated", [True, False])
def test_a_stored_mutant_is_a_guess_where_text_is_edited(tmp_path, family, validated):
    write_files(tmp_path, SORTED if validated else {"gen.py": SORTED["gen.py"]})
    catalogue = Catalogue(ConfigFile())
    with open_problem(catalogue, catalogue.load(str(tmp_path), ProblemOptions())) as problem:
        mutant = problem.input_of(Case("m", family, input_hash="h"), {"h": b"1\n7\n"})
        assert problem.validity.is_guess(mutant) is validated


def test_the_word_inf_is_an_answer_like_any_other_where_no_reals_are_expected(hc):
    answers = {"brute.py": READ + "print('INF' if n == 1 else n)", "sol.py": READ + "print(n)"}
    write_files(Path(), GUESSED | answers)
    assert "expected 'INF'" in hc(STRESS, code=1).out


def test_a_checker_that_crashes_on_the_solvers_output_is_no_sign_of_an_illegal_input(hc):
    checker = "import sys\nassert int(open(sys.argv[2]).read().split()[0])"
    silent = READ + "print(n if n > 1 else '')"
    write_files(Path(), GUESSED | {"checker.py": checker, "sol.py": silent})
    hc(STRESS, code=3)
    assert {(each["verdict"], each["doubt"]) for each in failures()} == {("JE", "")}


@pytest.mark.parametrize("flags", ["", "--stop-early"])
def test_a_reference_that_crashes_on_a_guess_stops_no_plan(hc, flags):
    answers = {"brute.py": READ + "print(n // (n % 2))", "sol.py": READ + "print(n)"}
    write_files(Path(), GUESSED | answers)
    hc(f"grade . sol.py --family uniform --cases 12 --seed 1 {flags}")
    assert len(rows()) == 12
    assert {(row["verdict"], row["doubt"]) for row in rows()} == {("AC", ""), ("JE", "disputed")}


def test_a_disputed_wrong_answer_does_not_stop_its_group_early(hc):
    brute = READ + "print(n / 2 if n % 2 else 'nan')"
    answers = {"brute.py": brute, "1.in": "1\n", "1.ans": "0.5\n"}
    write_files(Path(), GUESSED | answers | {"sol.py": READ + "print(n / 2)"})
    hc("grade . sol.py --family uniform --cases 12 --seed 1 --jobs 1 --stop-early")
    assert len(rows()) == 12
    assert {(row["verdict"], row["doubt"]) for row in rows()} == {("AC", ""), ("WA", "disputed")}
