"""What a hunt finds and reports by counting what the solver executes."""

import re
import shutil
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from generators.choices import Choices
from generators.formats.drawing.composing import compose
from generators.formats.drawing.families import families_of
from pipeline.problems.format_parts import roles_of
from pipeline.problems.input import Input
from pipeline.search.carried import Carried
from pipeline.search.feedbacks import OUTPUT
from pipeline.search.loop import SliceOutcome
from pipeline.search.ranking import Ranking, Recipe, projected
from pipeline.search.sources.costliest import Costliest
from pipeline.store import coverage
from pipeline.store.database import open_store
from tests.files import write_files
from tests.harness import OUT, ROOT, failures, summary
from tests.needs import needs

TWO_LISTS = "n\na[n]\nb[n]\nwhere\n1 <= n <= 1e5\n1 <= a <= 1e9\n1 <= b <= 1e6\n"


def test_a_small_square_outranks_a_large_constant_and_a_steep_line():
    sizes = 100, 400, 100_000
    square = projected({1: 10**6, 2: 1000}, {1: 10**6, 2: 16_000}, sizes)
    line = projected({1: 10**6, 2: 50_000}, {1: 10**6, 2: 200_000}, sizes)
    assert square[1] == line[1] == 10**6
    assert square[2] == pytest.approx(10**9, rel=0.1)
    assert line[2] == pytest.approx(5 * 10**7, rel=0.1)


def test_the_costliest_recipe_goes_first_and_the_best_of_each_branch_is_mutated():
    ranking = Ranking(0.05)
    for family, work in {"dull": {1: 10}, "costly": {1: 900}, "rare": {2: 20}}.items():
        ranking.add(Recipe(family, 0), ["a", "b"], work)
    order = [ranking.take_costliest() for _ in range(4)]
    assert [each and each.family for each in order] == ["costly", "rare", "dull", None]
    assert {ranking.mutant(Random(seed), 1).family for seed in range(40)} == {"costly", "rare"}


def lists(size, changed):
    roles = roles_of(TWO_LISTS)
    values = compose(roles, families_of(roles)["ascending"], size, Choices(5, changed))
    return [values[each].tolist() for each in roles.values]


def test_a_changed_choice_leaves_the_other_parts_as_they_were():
    second = roles_of(TWO_LISTS).values[1].number
    variants = [lists(50, {f"part {second}": seed}) for seed in range(20)]
    assert {tuple(a) for a, _ in variants} == {tuple(lists(50, {})[0])}
    assert len({tuple(b) for _, b in variants}) > 10


def test_a_recipe_gives_the_same_kind_of_input_at_any_size():
    def is_sorted(size, seed):
        second = lists(size, {f"part {roles_of(TWO_LISTS).values[1].number}": seed})[1]
        return second == sorted(second), second == sorted(second, reverse=True)

    kinds = [(is_sorted(200, seed), is_sorted(3000, seed)) for seed in range(40)]
    assert sum(small == large for small, large in kinds) >= 36
    assert len({small for small, _ in kinds}) >= 3


def test_ordinary_answers_are_of_one_kind_and_special_ones_each_of_their_own():
    def kind(output):
        trial = SimpleNamespace(
            input=Input(b"17\nabc\n"), execution=SimpleNamespace(stdout=output.encode())
        )
        return OUTPUT.observe(SimpleNamespace(size=lambda _: 17), None, trial)

    assert len({kind(str(number)) for number in range(100, 1000)}) == 1
    assert kind("cab") == kind("bb")
    special = ["", "0", "-1", "1", "17", "18", "-18", "180", "YES", "NO", "cab", "18 18 18"]
    assert len(set(map(kind, special))) == len(special)


LIBRARY = """\
def size_of(n):
    if n > 10**6:
        return "<large>"
    if n < 0:
        return "<negative>"
    return "small"
"""


@pytest.mark.slow
def test_reached_lines_add_up_over_runs_until_the_source_changes(hc):
    def unreached(bounds):
        Path("format.txt").write_text(f"n\nwhere\n{bounds}\n")
        hc("stress . sol.py --time 3500ms --jobs 1")
        with open_store(OUT) as store:
            found = coverage.unreached(store, store.column("SELECT max(id) FROM solvers")[0])
        return [(each.path, each.number) for each in found.lines]

    files = {
        "brute.py": "print('<large>' if int(input()) > 10**6 else 'small')",
        "sol.py": "from lib.sizes import size_of\nprint(size_of(int(input())))",
        "lib/sizes.py": LIBRARY,
    }
    write_files(Path(), files)
    assert unreached("1 <= n <= 1e6") == [("lib/sizes.py", 3), ("lib/sizes.py", 5)]
    assert unreached("2e6 <= n <= 1e9") == [("lib/sizes.py", 5)]
    page = (OUT / "latest/report.html").read_text()
    assert "lib/sizes.py:5" in page
    assert "&lt;negative&gt;" in page
    hc("prune --keep 0")
    assert ": lib/sizes.py:5\n" in hc("history").out
    assert "&lt;negative&gt;" in (OUT / "index.html").read_text()
    Path("lib/sizes.py").write_text(LIBRARY + "\n")
    assert unreached("2e6 <= n <= 1e9") == [("lib/sizes.py", n) for n in (4, 5, 6)]


@pytest.mark.slow
def test_a_fault_of_the_counting_build_alone_accuses_nobody(hc):
    files = {
        "format.txt": TWO_LISTS.replace("1e5", "300"),
        "brute.py": "print(input())",
        "sol.py": "assert '__counts__' not in globals()\nprint(input())",
    }
    write_files(Path(), files)
    hc("stress . sol.py --time 5s --jobs 1 --family uniform")
    assert {"counted", "costliest kinds"} <= {each["strategy"] for each in summary()["efforts"]}


@needs("gcc")
@pytest.mark.slow
def test_new_branches_lead_to_a_fault_that_no_draw_meets(hc):
    shutil.copytree(ROOT / "tests/search/rare/literals", "literals")
    flags = "--time 5m --seed 1 --shrink-time 0 --sanitize off"
    hc(f"stress literals literals/unsigned_exponent.c {flags}", code=1)
    assert re.search(r"0x\w+\.\w+p-\d", failures()[0]["input"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [
        "best_offers/scan_the_front.py",
        pytest.param("two_colour_stretch/extend_each_start.cpp", marks=needs("g++")),
    ],
)
def test_a_recipe_that_is_costly_when_small_is_too_slow_when_large(hc, path, monkeypatch):
    # The reversed copy of a drawn list may be slow too, and be met first.
    monkeypatch.setattr("pipeline.search.sources.choice._Choice.rearranged", lambda self: [])
    problem = path.partition("/")[0]
    shutil.copytree(ROOT / "tests/search/costly" / problem, problem)
    flags = "--time 2m --seed 1 --time-limit 1 --shrink-time 0 --sanitize off"
    hc(f"stress {problem} {path} {flags}", code=1)
    assert [(each["family"], each["verdict"]) for each in failures()] == [("climb", "TLE")]


@pytest.mark.parametrize(("steps", "is_less"), [(10**4, True), (10**8, False)])
def test_the_search_for_costly_kinds_is_worth_less_while_all_are_far_from_slow(steps, is_less):
    source = Costliest("costliest", {"f": range(1, 99)}, lambda _, size: size, True, Carried())
    (work, _), before = source.next(None, 1), source.worth
    work.climb.ranking.add(Recipe("f", 0), [], {1: steps})
    source.done(work, SliceOutcome(state=work.climb, probes=1))
    assert (source.worth < before) == is_less


def test_probes_do_not_grow_to_the_largest_size_while_none_is_valid(monkeypatch):
    sizes = []
    monkeypatch.setattr(
        "pipeline.search.sources.costliest._Climber._make", lambda *args: sizes.append(args[2])
    )
    source = Costliest("costliest", {"f": range(1, 10**6)}, lambda _, size: size, True, Carried())
    judge = SimpleNamespace(problem=lambda solver: None)
    climber = source.next(None, 1)[0].supply(judge, SimpleNamespace(solver=None))
    assert climber._counted_divisor([Recipe("f", 0)]) == 0
    assert 0 < max(sizes) < 100
