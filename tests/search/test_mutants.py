"""Hunts on problems whose rules only their validator knows."""

from pathlib import Path

import pytest

from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import Machine
from pipeline.model.errors import InvalidInput
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.drafts import draft_now, with_draft
from pipeline.planning.drafts.material import material_of
from pipeline.problems.input import Input, Provenance
from pipeline.problems.parts import Rigour, Validator
from pipeline.problems.validators.validity import Validity
from pipeline.settings.config import ConfigFile
from pipeline.settings.request import ProblemOptions
from tests.files import write_files
from tests.harness import failures, rows, summary

# Hardly any key that is drawn or edited is valid.
FOLDER = {
    "validator.py": """import re, sys
key, n, items = re.fullmatch(r"(\\d+)\\n(\\d)\\n([\\d ]+)\\n", sys.stdin.read()).groups()
assert int(key) % 99991 == 50000 and len(items.split(" ")) == int(n) and "  " not in items
""",
    "brute.py": "input(); input(); print(len(input().split()))",
    "sol.py": "input(); input(); print(len(set(input().split())))",
    "tests/1.in": f"{99991 * 1234 + 50000}\n3\n4 5 6\n",
    "tests/2.in": f"{99991 * 7777 + 50000}\n2\n7 9\n",
}


@pytest.mark.slow
def test_mutants_of_the_tests_expose_what_nothing_can_draw(hc):
    write_files(Path(), FOLDER)
    hc("stress . sol.py --time 2m --shrink-time 0", code=1)
    (failure,) = failures()
    assert failure["input"].split()[0] in {FOLDER[f"tests/{n}.in"].split()[0] for n in (1, 2)}
    hc("replay", failure["id"], code=1)


class Counting(Validator):
    """The first line counts the tokens of the second, as `agrees` says."""

    rigour = Rigour.PROGRAM

    def __init__(self, agrees, minds_blank_lines=True):
        self.agrees, self.minds_blank_lines = agrees, minds_blank_lines

    def accept(self, input):
        count, *items = input.data.split()
        blank = self.minds_blank_lines and b"" in input.data.splitlines()
        if blank or not (count.isdigit() and self.agrees(int(count), len(items))):
            raise InvalidInput("no")
        return input


@pytest.mark.parametrize(
    ("validator", "trusted"),
    [
        (Counting(int.__eq__), True),
        (Counting(int.__le__), False),
        (Counting(int.__ge__), False),
        (Counting(int.__eq__, minds_blank_lines=False), False),
    ],
)
def test_only_a_validator_that_minds_the_layout_guards_blind_edits(validator, trusted):
    assert Validity((validator,)).guards_mutants(Input(b"2\n5 6\n")) == trusted
    assert not Validity((validator,), incomplete=True).guards_mutants(Input(b"2\n5 6\n"))


def test_a_draft_refuses_the_edits_that_a_lax_validator_would_let_through(tmp_path):
    lax = "assert 1 <= int(input()) <= 5\nassert all(int(a) >= 1 for a in input().split())"
    tests = {"tests/1.in": "3\n4 5 6\n", "tests/2.in": "2\n7 9\n"}
    write_files(tmp_path, {"validator.py": lax, "brute.py": "", **tests})
    with Machine(choose_isolation("auto")) as machine:
        loaded = Catalogue(ConfigFile()).load(str(tmp_path), ProblemOptions())
        loaded = with_draft(loaded, draft_now(material_of(loaded), machine))
        problem = loaded.definition.open(machine)

        def edited(data):
            parent = problem.load(b"2\n7 9\n")
            return problem.validity.admit_change(parent, Input(data, Provenance.EDITED)).data

        assert edited(b"1\n8\n") == edited(b"1\n8  \n\n") == b"1\n8\n"
        for miscounted_or_unchecked in (b"3\n7 9\n", b"2\n7 90\n"):
            with pytest.raises(InvalidInput):
                edited(miscounted_or_unchecked)


ONE_TEST = {"1.in": "a b\n", "brute.py": "print(1)", "sol.py": "print(1)"}


def test_a_hunt_ends_once_it_is_plain_that_there_can_be_no_mutant(hc):
    write_files(Path(), ONE_TEST | {"validator.py": "pass"})
    hc("stress . sol.py --time 60s")
    assert summary()["tried"] == 1
    assert summary()["elapsed_s"] < 60


@pytest.mark.slow
def test_a_validator_that_crashes_on_a_mutant_has_refused_it(hc):
    crashes = "import os, sys\nif sys.stdin.read() != 'a b\\n': os.kill(os.getpid(), 11)"
    write_files(Path(), ONE_TEST | {"validator.py": crashes})
    hc("stress . sol.py --time 2s")
    assert {row["verdict"] for row in rows()} == {"AC"}


@pytest.mark.slow
def test_every_sample_is_mutated_though_a_slice_has_time_for_one_case(hc):
    last = FOLDER["tests/2.in"].split()[0]
    slow = "import time\ntime.sleep(0.3)\nkey, n = input(), input()\nitems = input()\n"
    slow += f"print(0 if key == '{last}' and items != '7 9' else n)"
    write_files(Path(), FOLDER | {"sol.py": slow})
    hc("stress . sol.py --time 1m --shrink-time 0", code=1)
    assert failures()[0]["input"].split()[0] == last
