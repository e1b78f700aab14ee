"""A written validator accepts just what hardcase does, and only in the strict spelling."""

import ast
import re
import subprocess
import sys
from contextlib import suppress
from random import Random

import pytest

from generators.chance import seeded
from generators.formats.codec.reading import read_input
from generators.formats.codec.writing import write_input
from generators.formats.drawing.families import families_of
from generators.formats.drawing.inputs import draw_input
from generators.formats.errors import FormatError, Mismatch
from generators.formats.roles import Roles
from generators.formats.rules import RULES
from generators.formats.standalone.tidying import strictly_spelled
from generators.formats.standalone.validator import validator_of
from generators.formats.syntax.parsing import parse_format
from tests.benchmarks.drawing import FORMATS as BENCHMARKS
from tests.generators.formats.positional import RULED
from tests.generators.formats.samples import FORMATS
from tests.generators.formats.test_new_rule import TEXT, Mirrored
from tests.generators.formats.test_round_trip import WITH_EMPTY_PARTS
from tests.needs import needs

BENCHMARK = {path.stem: path.read_text() for path in sorted(BENCHMARKS.glob("*.txt"))}
OPERATIONS = "q\nrepeat q:\n either:\n  1 x\n  put {} x in p\n or:\n  2 x\n  take x from p\n or:\n"
OPERATIONS += "  3\n  take {} from p\nwhere\n1 <= q <= 99\n1 <= x <= 3"
EDGES = "l r m\nrepeat m:\n u v\ns\nwhere\n1 <= l, r, s <= 9\n0 <= m <= 30\n1 <= u <= l\n"
POINTS = "t\nrepeat t:\n n\n repeat n:\n  x y\nwhere\n1 <= t <= 2\nn <= 9\n0 <= x, y <= 4\n"
LIST = "n k\na[n]\nwhere\n1 <= n <= 9\n0 <= k, a <= 9\n"
OTHERS = [
    *(OPERATIONS.format("", end) for end in ("oldest", "newest", "least", "greatest")),
    OPERATIONS.format("new", ""),
    "t\nrepeat t:\n n\n a[n]\n put new a in p\n b\n pick b from p\nwhere\n1 <= t, n, a, b <= 4",
    EDGES + "1 <= v <= r\nbipartite(u, v)\nconnected(u, v)",
    EDGES + "1 <= v, s <= l\nreachable(u, v, s)",
    POINTS + 'convex(x, y, "collinear", "either")',
    POINTS + 'polygon(x, y, "strict", "clockwise")',
    LIST + "n * a <= sum(a) + k",
    LIST + "max(a) - min(a) <= k or count(a, 0) >= 1",
    LIST + "gcd(a, k) != 2 and a ^ k >= a / 2 - a // k and not a - (k - 1) in {3}",
    LIST + "count(a, c) <= 2 for c = 1..k",
    "n\np[n]\nwhere\n1 <= n <= 5\n0 <= p <= 1\ndecimals(p) <= 2\nsum(p) == 1\np[i] <= p[i + 1]",
    'n\ns[n]\nwhere\n1 <= n <= 9\ns in {"R", "L"}\nsorted(s)',
    "repeat t until 0 0:\n n\n a[n]\nwhere\n1 <= t <= 9\n1 <= n <= 3\n0 <= a <= 1",
    "repeat t until 0.0:\n x\nwhere\n1 <= t <= 9\n-1.5 <= x <= 1.5",
    "n\n({x},{y})[n]\n+{s}\nwhere\n1 <= n <= 9\n-9 <= x, y <= 9\n"
    "decimals(y) <= 1\ns in [ab]\nlen(s) < 4",
    "sum text\nlambda[sum]\nwhere\n1 <= sum, text <= 9\n1 <= lambda <= text",
    "s k\nwhere\ns in [a-c]\nlen(s) <= 4\n1 <= k <= 9\nsubtask a 1:\n s in [ab]\n k in {1, 2}",
    *WITH_EMPTY_PARTS,
]


def judge(text):
    """The validator as a function, in this process."""
    names = {"__name__": "validator"}
    exec(validator_of(text), names)

    def accepts(data, subtask=""):
        try:
            names["validate"](names["Text"](data.decode()), subtask)
        except (names["Invalid"], ArithmeticError):
            return False
        return True

    return accepts


def spoilt(text, random):
    """Mostly with other values in the same layout, which is what tells the rules apart."""
    lines = text.splitlines(keepends=True)
    tokens = list(re.finditer(r"-?[0-9]+|[a-z]+|\S", text))
    if not tokens:
        return text + "1\n"
    at, other = random.choice(tokens), random.choice(tokens)[0]
    a, b = random.randrange(len(lines)), random.randrange(len(lines))
    match random.randrange(10):
        case 0:
            lines[a], lines[b] = lines[b], lines[a]
        case 1:
            lines[a] = random.choice([lines[b], "", lines[a] * 2, lines[a][:-1], "\n"])
        case 2:
            cut = random.choice([at.start(), at.end()])
            return text[:cut] + random.choice([*" \t\n\r0+-_.", ".0", "\u0663"]) + text[cut:]
        case way:
            if way > 5 and at[0][-1].isdigit():
                other = str(random.choice([int(at[0]) + 1, int(at[0]) - 1, 0, 1, 2]))
            return text[: at.start()] + other + text[at.end() :]
    return "".join(lines)


def is_strictly_valid(parsed, data):
    with suppress(Mismatch):
        read_input(parsed, data)
        return strictly_spelled(parsed, data) == data
    return False


def compare(text, draws, seed=0):
    """Gives how many inputs both accept, and how many both refuse."""
    accepts, random, rng, counts = judge(text), Random(seed), seeded(seed), [0, 0]
    subtasks = ["", *(each.name for each in parse_format(text).subtasks)]
    formats = {name: parse_format(text, name) for name in subtasks}
    for roles in map(Roles, formats.values()):
        families = [each for each in families_of(roles).values() if each.sized]
        for _ in range(draws):
            size = random.choice(roles.all_sizes[:8])
            with suppress(Mismatch):
                values = draw_input(roles, random.choice(families), size, rng)
                made = write_input(roles.format, values).decode()
                for data in (made, *(spoilt(made, random) for _ in range(12))):
                    for name, parsed in formats.items() if len(data) < 3000 else ():
                        valid = is_strictly_valid(parsed, data.encode())
                        assert accepts(data.encode(), name) == valid, (text, name, data)
                        counts[not valid] += 1
    return counts


@pytest.mark.parametrize("text", [*BENCHMARK.values(), *OTHERS], ids=[*BENCHMARK, *OTHERS])
def test_it_agrees_with_hardcase(text):
    assert all(compare(text, draws=4))


@pytest.mark.slow
def test_it_agrees_on_everyday_layouts_and_on_positions():
    positional = [text for each in RULED.values() for text in (each.text, each.in_tests)]
    for text in (*FORMATS.values(), *positional):
        assert all(compare(text, draws=4)), text


@pytest.mark.parametrize(
    ("given", "strict"),
    [
        ("007 1.5\n", "7 1.5\n"),
        ("-0 -0.0\n", "0 0.00\n"),
        ("1  -0.5", "1 -0.5\n"),
        ("1 01.5\r\n\n", "1 1.50\n"),
    ],
)
def test_a_loose_spelling_is_refused_and_can_be_tidied(given, strict):
    text = "n x\nwhere\n-9 <= n, x <= 9\ndecimals(x) <= 2"
    assert strictly_spelled(parse_format(text), given.encode()) == strict.encode()
    assert (judge(text)(given.encode()), judge(text)(strict.encode())) == (False, True)


def test_it_imports_only_the_standard_library_and_holds_only_what_it_needs():
    written = validator_of(BENCHMARK["polygon"])
    nodes = ast.walk(ast.parse(written, feature_version=(3, 9)))
    imports = [each for each in nodes if isinstance(each, ast.Import | ast.ImportFrom)]
    modules = {getattr(each, "module", each.names[0].name).split(".")[0] for each in imports}
    assert modules <= sys.stdlib_module_names
    assert "def crossing" in written
    assert "class Pool" not in written


@pytest.mark.parametrize("python", [sys.executable, pytest.param("pypy3", marks=needs("pypy3"))])
def test_as_a_program_it_gives_its_verdict_and_the_cause(tmp_path, python):
    (path := tmp_path / "v.py").write_text(validator_of(BENCHMARK["subtask"]))

    def run(data, *args):
        done = subprocess.run([python, "-I", path, *args], input=data, capture_output=True)
        return done.returncode, done.stderr.decode().strip()

    assert run(b"2\n5 5\n") == (42, "")
    assert run(b"2\n5 5\n", "--subtask", "distinct") == (43, "`distinct(a)` does not hold")
    assert run(b"2\n5 0\n") == (43, "`1 <= a <= 1e9` does not hold at [2]")
    assert run(b"2\n5 05\n") == (43, "line 2: expected a whole number, found '05'")


def test_a_new_rule_with_no_function_in_the_library_is_refused():
    RULES.append(Mirrored)
    try:
        with pytest.raises(FormatError, match="cannot be written into a validator"):
            validator_of(TEXT)
    finally:
        RULES.remove(Mirrored)
