"""Subtasks of a format, and `--subtask`."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generators.chance import seeded
from pipeline.model.errors import InvalidInput
from pipeline.model.format_text import FormatText
from pipeline.problems.definition import Definition
from tests.harness import failures, rows, summary

FORMAT = """\
n m
s
repeat m:
    u v
where
2 <= n <= 300
1 <= m <= 600
s in [a-z]
len(s) == n
1 <= u, v <= n
subtask small 30:
    n <= 10
subtask chain 45.5:
    m == n - 1
    tree(u, v)
    s in [ab]
subtask rest:
"""


def subtasks_of(data):
    """A validator of the format that knows nothing of the engine."""
    first, word, *lines = data.decode().splitlines()
    n, m = map(int, first.split())
    edges = [tuple(map(int, line.split())) for line in lines]
    assert 2 <= n <= 300
    assert 1 <= m == len(edges) <= 600
    assert (len(word), word.islower()) == (n, True)
    part = list(range(n + 1))
    for u, v in edges:
        assert 1 <= min(u, v) <= max(u, v) <= n
        part = [part[u] if each == part[v] else each for each in part]
    chain = m == n - 1 and len(set(part[1:])) == 1 and set(word) <= set("ab")
    return {"rest", *["small"] * (n <= 10), *["chain"] * chain}


def opened(subtask="", text=FORMAT):
    return Definition(format=FormatText(text, "format.txt", subtask=subtask)).open(None)


@pytest.mark.parametrize("subtask", ["small", "chain"])
@given(data=st.data(), seed=st.integers(0, 1000))
def test_drawn_mutated_and_shrunk_inputs_stay_in_the_subtask(subtask, data, seed):
    problem = opened(subtask)
    family = data.draw(st.sampled_from(sorted(problem.generators)))
    drawn = problem.generate(family, data.draw(st.integers(2, 10)), seed)
    assert subtask in subtasks_of(drawn.data)
    try:
        mutant = problem.mutators[-1].mutate(drawn, seeded(seed), [])
    except InvalidInput:
        return
    assert subtask in subtasks_of(mutant.data)


@pytest.mark.parametrize(("name", "size"), [("small", 10), ("chain", 300)])
def test_each_subtask_is_a_family_up_to_its_own_largest_size(name, size):
    problem = opened()
    assert problem.generators[f"subtask_{name}"].sizes[-1] == size
    drawn = problem.generate(f"subtask_{name}", size, 0)
    assert problem.size(drawn) == size
    assert name in subtasks_of(drawn.data)
    assert {each.name for each in problem.subtasks if each.holds(drawn)} == subtasks_of(drawn.data)


MAZE = """\
h w
repeat h:
    row
where
2 <= h, w <= 50
row in [.#ST]
len(row) == w
count(row, "S") == 1
count(row, "T") == 1
count(row, "#") <= 90
row[1][2] != "#"
reachable(row, "S", "T")
subtask open 10:
    row in [.ST]
subtask flat 10:
    h == 2
"""


def test_conditions_may_name_a_letter_that_a_subtask_takes_away():
    grid = b"".join(opened("open", MAZE).generate("mixed", 40, 0).data.split()[2:])
    assert grid.replace(b".", b"") in (b"ST", b"TS")
    assert len(grid) >= 80


def test_tiny_cases_have_the_size_that_a_subtask_fixes():
    problem = opened("flat", MAZE)
    assert list(problem.tiny_cases) == [2]
    assert problem.size(problem.tiny(2, 0)) == 2


def test_a_name_that_a_subtask_keeps_to_a_set_still_bounds_the_others():
    text = "n k\na[n]\nwhere\n1 <= k <= n <= 99\n0 <= a <= 9\nsubtask few 1:\n  k in {3, 50}"
    assert opened("few", text).generate("mixed", 3, 0).data.startswith(b"3 3\n")
    assert opened("few", text).generators["mixed"].sizes == range(3, 100)


def test_a_polygon_that_a_subtask_makes_convex_is_drawn_so():
    text = "n\nrepeat n:\n  x y\nwhere\n3 <= n <= 99\n0 <= x, y <= 1e6\npolygon(x, y)\n"
    problem = opened("convex", text + "subtask convex 1:\n  convex(x, y)")
    assert "star_polygon" not in problem.generators
    assert {problem.size(problem.generate("mixed", 99, seed)) for seed in range(8)} == {99}


@pytest.fixture
def folder(hc):
    Path("format.txt").write_text(FORMAT)
    Path("brute.py").write_text("print(input().split()[0])")
    Path("sol.sh").write_text("read n m; echo $((n > 10 ? 0 : n))")
    Path("1.in").write_text(f"11 1\n{'z' * 11}\n1 1\n")


@pytest.mark.usefixtures("folder")
def test_the_flag_keeps_tests_and_generators_to_the_subtask(hc):
    Path("gen.py").write_text(
        "import sys\nn = 8 + int(sys.argv[1]) % 5\nprint(n, 1, '\\n' + 'a' * n + '\\n1 2')"
    )
    hc("grade . sol.sh --subtask small --cases 9 --family gen --family samples")
    assert 0 < len(rows()) < 9
    assert max(int(row["size"]) for row in rows()) <= 10
    assert "outside the subtask small" in str(summary()["notes"])


@pytest.mark.usefixtures("folder")
@pytest.mark.slow
def test_a_failure_is_found_shrunk_and_replayed_within_the_subtask(hc):
    hc("stress . sol.sh --subtask chain --seed 1", code=1)
    (failure,) = failures()
    assert failure["size"] == 11
    assert "chain" in subtasks_of(failure["input"].encode())
    (report,) = Path("hardcase-out").glob("runs/*/report.html")
    commands = re.findall(r'hardcase gen [^<"]*', report.read_text())
    assert commands
    assert all(each.endswith(" --subtask chain") for each in commands)
    hc("replay latest", code=1)
    assert "chain" in subtasks_of(hc("gen . mixed --subtask chain --size 40").out.encode())
    assert "subtasks: small (30 points), chain (45.5 points), rest (0" in hc("list .").out


@pytest.mark.parametrize(
    ("text", "flags", "said"),
    [
        (FORMAT, "--subtask smal", "no subtask is called 'smal'; did you mean 'small'?"),
        (FORMAT + "    n > 500\n", "", "in the subtask rest, no input satisfies"),
        (FORMAT + "    s in [01]\n", "", "'0' is not among the letters that s has on line 8"),
        (FORMAT + "    k > 5\n", "", "line 18"),
        (FORMAT + "n > 5\n", "", "line 18: indent this if it belongs to the subtask rest"),
        (FORMAT + "subtask small 5:\n", "", "line 18: line 11 has a subtask of this name"),
        (FORMAT + "subtask two words\n", "", "line 18: expected a name, the points and a colon"),
        (None, "--subtask small", "--subtask has no effect"),
    ],
    ids=["name", "impossible", "letters", "unknown", "indent", "twice", "heading", "no format"],
)
def test_mistakes_are_named(hc, text, flags, said):
    Path("sol.sh").write_text("true")
    Path("format.txt" if text else "gen.py").write_text(text or "print(1)")
    assert said in hc(f"stress . sol.sh {flags}", code=2).err
