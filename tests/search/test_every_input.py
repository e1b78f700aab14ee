"""A hunt stops once it has run every input of a problem that has few."""

from pathlib import Path

import pytest

from generators.chance import seeded
from generators.formats.codec.writing import write_input
from generators.formats.drawing.families import families_of
from generators.formats.drawing.inputs import draw_input
from generators.formats.drawing.tiny import every_input, one_of
from generators.formats.roles import Roles
from generators.formats.syntax.parsing import parse_format
from tests.files import write_files
from tests.harness import failures, rows, summary
from tests.needs import needs

PAIR = "a b\nwhere\n1 <= a <= b <= 40\n"
FEW_PAIRS = PAIR.replace("40", "15")
"""120 inputs: just too many to start each fresh."""
SUM = "print(sum(map(int, input().split())))"
EVERY = "Every possible input has passed"


def listed(text):
    roles = Roles(parse_format(text))
    if (many := every_input(roles)) is None:
        return roles, None
    count = many.rows(roles.format.tables[0])
    return roles, [write_input(roles.format, one_of(roles, many, at)) for at in range(count)]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (PAIR, 820),
        ("n\na[n]\nwhere\n1 <= n <= 3\n-2 <= a <= 2\n", 5 + 25 + 125),
        ("s\nwhere\ns in [abc]\n1 <= len(s) <= 4\n", 3 + 9 + 27 + 81),
        ("x\nwhere\ndecimals(x) == 1\n0 <= x <= 2\n", 21),
        ("n\np[n]\nwhere\n1 <= n <= 4\n1 <= p <= n\ndistinct(p)\n", 1 + 2 + 6 + 24),
        ("t\nrepeat t:\n  x\nwhere\n1 <= t <= 3\n0 <= x <= 3\n", 4 + 16 + 64),
    ],
)
def test_the_list_has_each_valid_input_once(text, count):
    roles, inputs = listed(text)
    assert len(inputs) == len(set(inputs)) == count
    for seed, family in enumerate(families_of(roles).values()):
        size = roles.all_sizes[-1 - seed % len(roles.all_sizes)]
        assert write_input(roles.format, draw_input(roles, family, size, seeded(seed))) in inputs


@pytest.mark.parametrize(
    "text",
    [
        "n\nwhere\n1 <= n <= 10^18\n",
        "n\nwhere\n-9 * 10^18 <= n <= 9 * 10^18\n",
        "n\na[n]\nwhere\n1 <= n <= 2000\n1 <= a <= 2\n",
    ],
)
def test_too_many_inputs_are_not_listed(text):
    assert listed(text)[1] is None


@pytest.mark.slow
def test_a_hunt_of_an_hour_ends_when_all_have_passed(hc):
    validator = "a, b = map(int, input().split())\nassert a % 2"
    files = {"format.txt": FEW_PAIRS, "validator.py": validator, "brute.py": SUM, "sol.py": SUM}
    write_files(Path(), files)
    assert hc("stress . sol.py --time 1h").out.splitlines()[-1].startswith(EVERY)
    every = [row for row in rows() if row["family"] == "every"]
    assert len({row["seed"] for row in every}) == 64
    assert int(hc("gen . every --seed", every[0]["seed"]).out.split()[1]) == int(every[0]["size"])


def test_the_one_wrong_answer_is_found(hc):
    wrong = "a, b = map(int, input().split())\nprint(a + b + (a * b == 7 * 13))"
    write_files(Path(), {"format.txt": FEW_PAIRS, "brute.py": SUM, "sol.py": wrong})
    assert EVERY not in hc("stress . sol.py --time 1h", code=1).out
    assert failures()[0]["input"] == "7 13\n"


@pytest.mark.parametrize(
    ("files", "flags"),
    [({}, ""), ({"brute.py": "print(1)"}, "--size 1..2")],
    ids=["nothing checks the answers", "only some sizes"],
)
def test_no_more_is_claimed_than_was_checked(hc, files, flags):
    write_files(Path(), {"format.txt": "n\nwhere\n1 <= n <= 3\n", "sol.py": "print(1)", **files})
    assert EVERY not in hc(f"stress . sol.py --time 0.7s {flags}").out


@pytest.mark.slow
@needs("g++")
def test_the_sanitizers_still_have_their_turn(hc):
    source = '#include <cstdio>\nint main() { int n; scanf("%d", &n); puts("1");'
    source += " volatile int big = 2147483647; big = big + n; }"
    files = {"format.txt": "n\nwhere\n1 <= n <= 3\n", "brute.py": "print(1)", "sol.cpp": source}
    write_files(Path(), files)
    hc("stress . sol.cpp --time 1h")
    assert any("undefined behaviour" in note for note in summary()["notes"])


@pytest.mark.parametrize("folder", ["sample", "secret"])
def test_a_pass_says_when_it_knew_only_the_samples_validator_arguments(hc, folder):
    validator = "import sys\nassert int(input().split()[1]) <= int(sys.argv[-1])\nexit(42)"
    files = {
        "problem.yaml": "limits: {time_limit: 5}",
        "format.txt": PAIR.replace("40", "3"),
        "input_validators/v.py": validator,
        "submissions/accepted/a.py": SUM,
        "data/sample/1.in": "1 2\n",
        "data/sample/1.ans": "3\n",
    }
    for each in {"sample", folder}:
        files[f"data/{each}/testdata.yaml"] = "input_validator_flags: 3"
    write_files(Path("p"), files)
    Path("sol.py").write_text(SUM)
    last = hc("stress ./p sol.py").out.splitlines()[-1]
    assert last.startswith(EVERY)
    assert ("the statement may allow more" in last) == (folder == "sample")
