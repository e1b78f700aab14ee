"""Hunts on problems whose rules only their validator knows."""

from pathlib import Path

import pytest

from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import Machine
from pipeline.judging.judge import Contents, Judge
from pipeline.model.cases import Case
from pipeline.model.errors import InvalidInput
from pipeline.model.solver import Solver
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.drafting import with_draft
from pipeline.problems.interface import refuses_miscounts
from pipeline.search.variants import LargeVariants, Variants
from pipeline.settings.config import ConfigFile
from pipeline.settings.request import ProblemOptions
from tests.execution.programs import LIMITS, program
from tests.files import write_files
from tests.harness import failures

# Lines of any length, each of which ends with the number of letters before that.
VALIDATOR = """import sys
count, *lines, end = sys.stdin.read().split("\\n")
assert 1 <= int(count) == len(lines) <= 3000 and not end
for line in lines:
    *words, total = line.split(" ")
    assert all(map(str.isalpha, words)) and words and int(total) == len("".join(words))
"""
WORDS = "import sys\nwords = [w for w in sys.stdin.read().split() if w.isalpha()]\n"
FOLDER = {"validator.py": VALIDATOR, "brute.py": WORDS + "print(len(words))"}
SAMPLE = b"3\nab c 3\nd 1\ne f gh 4\n"


@pytest.mark.parametrize(
    ("kind", "mistake", "least"),
    [(Variants, "len(set(words))", 2), (LargeVariants, "min(len(words), 2900)", 2901)],
)
def test_variants_of_the_tests_expose_what_nothing_can_draw(tmp_path, kind, mistake, least):
    write_files(tmp_path, FOLDER)
    definition = Catalogue(ConfigFile()).load(str(tmp_path), ProblemOptions()).definition
    source, solver = program(f"{WORDS}print({mistake})"), Solver(1, "a", "p", "s", LIMITS, 5)
    starts, files = [Case("1", "sample", input_hash="1")], {"1": SAMPLE}
    with Machine(choose_isolation("auto")) as machine:
        machine.build(source)
        judge = Judge(Contents({"p": definition}, {"s": source}), machine)
        tasks = (
            kind(solver=solver, files=files, seed=n, starts=starts, pool=[]) for n in range(200)
        )
        (found,) = next(filter(None, (task.run(judge).evidence for task in tasks)))
    assert (found.record.verdict, found.record.family) == ("WA", "variant")
    assert int(found.answer) >= least


@pytest.mark.slow
def test_a_hunt_with_no_layout_to_draft_finds_a_large_variant_and_saves_it(hc):
    wrong = WORDS + "print(min(len(words), 2900))"
    write_files(Path(), FOLDER | {"tests/1.in": SAMPLE.decode(), "sol.py": wrong})
    hc("stress . sol.py --time 5m --shrink-time 0", code=1)
    hc("replay", failures()[0]["id"], code=1)


def test_a_lax_validator_is_told_from_a_strict_one():
    def reader(check):
        def read(data):
            count, *items = data.split()
            if not check(int(count), len(items)):
                raise InvalidInput("no")

        return read

    checks = (int.__eq__, int.__le__, int.__ge__)
    assert [refuses_miscounts(reader(each), b"2\n5 6\n") for each in checks] == [True, False, False]


def test_a_draft_refuses_the_edits_that_a_lax_validator_would_let_through(tmp_path):
    lax = "assert 1 <= int(input()) <= 5\nassert all(int(a) >= 1 for a in input().split())"
    files = {
        "validator.py": lax,
        "brute.py": "",
        "tests/1.in": "3\n4 5 6\n",
        "tests/2.in": "2\n7 9\n",
    }
    write_files(tmp_path, files)
    with Machine(choose_isolation("auto")) as machine:
        loaded = with_draft(Catalogue(ConfigFile()).load(str(tmp_path), ProblemOptions()), machine)
        problem = loaded.definition.open(machine)
        start = problem.load(b"2\n7 9\n")
        assert problem.render(problem.edited(start, b"1\n8\n")) == b"1\n8\n"
        for miscounted_or_unchecked in (b"3\n7 9\n", b"2\n7 90\n"):
            with pytest.raises(InvalidInput):
                problem.edited(start, miscounted_or_unchecked)
