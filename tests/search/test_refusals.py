"""A hunt where the validator has a rule that drawn inputs break."""

from collections import Counter
from pathlib import Path

import pytest

from pipeline.search.sources.choice import sources_for
from tests.files import write_files
from tests.harness import failures, rows

PAIRED = {
    "format.txt": "n\na[n]\nwhere\n2 <= n <= 400\n1 <= a <= n",
    "validator.py": (
        "n, *a = map(int, open(0).read().split())\n"
        "assert all(a[x - 1] == i != x for i, x in enumerate(a, 1))\n"
        "assert all(abs(x - i) < 4 for i, x in enumerate(a, 1)) and a[0] == 3"
    ),
    "brute.py": "print(int(input()) // 2)",
    "1.in": "4\n3 4 1 2\n",
}


@pytest.mark.slow
def test_a_large_valid_input_is_grown_from_a_sample(hc):
    write_files(Path("p"), PAIRED)
    Path("sol.py").write_text("print(min(int(input()), 200) // 2)")
    hc("stress ./p sol.py --seed 1 --shrink-time 0", code=1)
    assert failures()[0]["family"] == "variant"


@pytest.mark.slow
def test_many_copies_of_a_sample_make_a_large_valid_input_at_once(hc, monkeypatch):
    def chosen(target):
        return [each for each in sources_for(target) if each.name in ("small sizes", "many copies")]

    monkeypatch.setattr("pipeline.search.hunt.sources_for", chosen)
    write_files(Path("p"), PAIRED)
    Path("sol.py").write_text("print(min(int(input()), 200) // 2)")
    hc("stress ./p sol.py --seed 1 --shrink-time 0", code=1)
    assert failures()[0]["input"].startswith("256\n3 4 1 2 7 8 5 6 ")


FRIENDS = {
    "format.txt": "n m\nrepeat m:\n    u v\nwhere\n1 <= n <= 90\n0 <= m <= 300\n"
    "1 <= u, v <= n\nsimple(u, v)",
    "validator.py": (
        "(n, m), *pairs = ([*map(int, line.split())] for line in open(0))\n"
        "group = [{v} for v in range(n + 1)]\n"
        "for u, v in pairs: group[u].add(v); group[v].add(u)\n"
        "assert all(group[u] == group[v] for u, v in pairs)"
    ),
    "brute.py": "print(1)",
}


@pytest.mark.slow
def test_the_families_that_keep_the_rule_get_most_of_the_draws(hc):
    write_files(Path("p"), FRIENDS)
    tried = hc("stress ./p p/brute.py --seed 1 --time 8s --json").json["efforts"]
    assert "families that get through" in [each["strategy"] for each in tried]
    larger = Counter(row["family"] for row in rows() if 9 < int(row["size"]) < 65)
    assert larger["cliques"] + larger["dense_graph"] > 4 * larger["random_graph"]


@pytest.mark.slow
def test_a_validator_that_never_ends_on_an_illegal_input_gets_less_and_less_time(hc):
    validator = "n = int(open(0).read())\nassert 1 <= n <= 1000\nwhile n % 3 == 0: pass"
    files = {"validator.py": validator, "1.in": "1\n"}
    statement = "## Constraints\n\n- $1 \\le N \\le 1000$\n\n## Input\n\n```\nN\n```\n"
    write_files(Path("p"), files | {"brute.py": "print(input())", "statement.md": statement})
    Path("sol.py").write_text("n = int(input())\nprint(n + (200 < n < 230))")
    summary = hc("stress ./p sol.py --seed 1 --shrink-time 0 --time 60s --json", code=1).json
    assert "gave up" not in " ".join(summary["notes"])
    assert [each["verdict"] for each in failures()] == ["WA"]


@pytest.mark.slow
def test_the_tiniest_inputs_are_multiplied_too(hc, monkeypatch):
    def chosen(target):
        return [each for each in sources_for(target) if each.name in ("small sizes", "many copies")]

    monkeypatch.setattr("pipeline.search.hunt.sources_for", chosen)
    read = "n, t, *a = map(int, open(0).read().split())\n"
    files = {
        "format.txt": "n t\na[t]\nwhere\n1 <= n, t <= 300\n1 <= a <= n",
        "validator.py": f"{read}assert a == sorted(a) and len({{*a}}) == n and len(a) == t",
        "brute.py": "print(0)",
        "1.in": "2 2\n1 2\n",
    }
    write_files(Path("p"), files)
    Path("sol.py").write_text(f"{read}print(int(n > 20 and all(a.count(x) == 3 for x in a)))")
    hc("stress ./p sol.py --seed 1 --shrink-time 0", code=1)
    assert "\n1 1 1 2 2 2 3 3 3 " in failures()[0]["input"]
