"""Wrong solvers that only one technique of the hunt exposes."""

import math
import shutil
from pathlib import Path

import pytest

from pipeline.model.cases import Case
from pipeline.model.facts import Start
from pipeline.search.executors import Plain
from pipeline.search.sources.cases import Cases
from pipeline.search.sources.choice import sources_for
from tests.files import write_files
from tests.harness import ROOT, failures, outcomes
from tests.needs import needs

FLAGS = "--time 2m --seed 1 --time-limit 1 --shrink-time 0 --sanitize off"


def copy(problem):
    shutil.copytree(ROOT / "tests/search/rare" / problem, problem)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "family", "verdict"),
    [
        ("distinct_values/marker_is_a_value.py", "variant", "WA"),
        ("distinct_values/small_path_one_short.py", "mixed", "RE"),
        ("distinct_values/own_table.py", "variant", "TLE"),
        ("distinct_words/marker_is_a_word.py", "variant", "WA"),
        ("distinct_words/one_hash.py", "variant", "WA"),
        ("occurrences/mersenne_hash.py", "variant", "WA"),
        pytest.param("distinct_words/two_hashes.cpp", "variant", "WA", marks=needs("g++")),
    ],
)
def test_a_constant_of_the_solvers_own_exposes_it_and_the_failure_replays(
    hc, path, family, verdict
):
    copy(problem := path.partition("/")[0])
    hc(f"stress {problem} {path} {FLAGS}", code=1)
    (failure,) = failures()
    assert (failure["family"], failure["verdict"]) == (family, verdict)
    hc("replay", failure["id"], code=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "family", "verdict"),
    [
        pytest.param("keys/late_modulo.c", "some_kinds", "WA", marks=needs("gcc")),
        pytest.param("occurrences/negative_hash.c", "copied_parts", "WA", marks=needs("gcc")),
        ("guest_list/index_if_present.py", "copied_parts", "TLE"),
        ("same_necklace/try_each_shift.py", "copied_parts", "TLE"),
    ],
)
def test_a_family_that_leaves_out_or_copies_exposes_it(hc, path, family, verdict):
    copy(problem := path.partition("/")[0])
    hc(f"stress {problem} {path} {FLAGS} --family {family}", code=1)
    assert [each["verdict"] for each in failures()] == [verdict]


@pytest.mark.slow
def test_a_constant_of_the_reference_is_planted_in_a_drafted_format(hc):
    files = {
        "validator.py": "import re, sys\n"
        "assert 1 <= int(re.fullmatch(r'([1-9]\\d*)\\n', sys.stdin.read())[1]) <= 10**9",
        "brute.py": "n = int(input())\nprint(0 if n == 87654321 else n % 7)",
        "sol.py": "print(int(input()) % 7)",
        "tests/1.in": "15\n",
        "tests/2.in": "2000\n",
    }
    write_files(Path(), files)
    hc(f"stress . sol.py {FLAGS}", code=1)
    assert [each["input"] for each in failures()] == ["87654321\n"]


@pytest.mark.slow
def test_a_root_in_floating_point_is_exposed_where_the_answer_changes(hc):
    files = {
        "format.txt": "n\nwhere\n1 <= n <= 1e18",
        "brute.py": "import math\nprint(math.isqrt(7 * int(input()) + 3))",
        "sol.py": "print(int((7 * int(input()) + 3) ** 0.5))",
    }
    write_files(Path(), files)
    hc(f"stress . sol.py {FLAGS}", code=1)
    (n,) = (int(each["input"]) for each in failures())
    assert math.isqrt(7 * n + 3) != math.isqrt(7 * (n + 100) + 3)


@pytest.mark.slow
def test_an_answer_that_is_wrong_only_when_large_is_checked_on_a_few_queries(hc):
    copy("stretch_sums")
    hc(f"stress stretch_sums stretch_sums/small_infinity.py {FLAGS}", code=1)
    (failure,) = failures()
    assert (failure["family"], failure["verdict"]) == ("variant", "WA")
    assert "found '50000000000000'" in hc("replay", failure["id"], code=1).out


@pytest.mark.slow
def test_values_that_only_the_samples_have_are_made_to_meet(hc):
    files = {
        "format.txt": "n\nrepeat n:\n  x y\nwhere\n1 <= n <= 50\n1 <= x, y <= 1e9",
        "brute.py": "pairs = [each.split() for each in open(0)][1:]\n"
        "print(len({y for x, y in pairs if x[::-1] == y and x != y and len(x) > 8}) > 1)",
        "sol.py": "print(False)",
        "tests/1.in": "2\n123456789 5\n918273645 6\n",
        "tests/2.in": "2\n7 987654321\n8 546372819\n",
    }
    write_files(Path(), files)
    hc(f"stress . sol.py {FLAGS}", code=1)
    assert {"123456789 987654321", "918273645 546372819"} <= {*failures()[0]["input"].split("\n")}


def test_a_fixed_plan_owes_nothing_to_a_solvers_constants(hc):
    copy("distinct_values")
    plans = []
    for solver in ("brute.py", "marker_is_a_value.py"):
        hc(f"stress distinct_values distinct_values/{solver} --cases 8 --size 1..9 --seed 1")
        plans.append([each[2:] for each in outcomes()])
    assert plans[0] == plans[1]


@pytest.mark.slow
def test_a_slow_case_is_tried_with_other_values(hc, monkeypatch):
    def chosen(target):
        start = Cases("start", [Case("least/first", "least", 40, 1)], executor=Plain(Start.FRESH))
        return [start, *(each for each in sources_for(target) if "new values" in each.name)]

    monkeypatch.setattr("pipeline.search.hunt.sources_for", chosen)
    files = {
        "format.txt": "n\nx[n]\nwhere\n1 <= n <= 500\n1 <= x <= 1e9",
        "brute.py": "print(0)",
        "sol.py": "import time\nn, *x = map(int, open(0).read().split())\n"
        "while max(x) == 1 and time.process_time() < 0.3: pass\nprint(int(min(x) > 999e6))",
    }
    write_files(Path(), files)
    hc(f"stress . sol.py {FLAGS}", code=1)
    assert failures()[0]["input"].startswith("40\n")
