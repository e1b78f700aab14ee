"""Drafted formats, through the commands."""

from pathlib import Path

from tests.files import write_files
from tests.harness import failures

SUM = "input()\nprint(sum(map(int, input().split())))"
SCRIPT = "INT(1, 50, n) NEWLINE REP(n, SPACE) INT(1, 1000) END NEWLINE"
DRAFT = """\
# Check the lines that are marked against the statement, and then delete the marks.
n
a[n]
where
1 <= n <= 20  # guessed
-100 <= a <= 100  # guessed
"""


def test_the_draft_that_init_writes_waits_to_be_checked(hc):
    hc("init folder subarray")
    hc("init format subarray")
    assert Path("subarray/format.txt").read_text() == DRAFT
    assert "already there" in hc("init format subarray", code=2).err
    assert "guessed" in hc("grade ./subarray subarray/brute.py --cases 1").out


def test_nothing_is_drafted_from_nothing(hc):
    write_files(Path(), {"p/brute.py": SUM, "p/gen.py": "print()"})
    assert "found no layout" in hc("init format p", code=2).err
    assert not Path("p/format.txt").exists()


def test_a_package_with_one_sample_is_hunted_as_it_is(hc):
    package = {
        "problem.yaml": "limits: {time_limit: 2}",
        "data/sample/1.in": "2\n3 4\n",
        "data/sample/1.ans": "7\n",
        "input_validators/v.ctd": SCRIPT,
        "input_validators/v.py.old": "it is switched off",
        "submissions/accepted/a.py": SUM,
    }
    write_files(Path("p"), package)
    Path("sol.py").write_text(SUM.replace("int,", "lambda a: int(a[:3]),"))
    hc("stress ./p sol.py --seed 1", code=1)
    assert failures()[0]["input"] == "1\n1000\n"


def test_a_large_input_is_drawn_with_little_else_where_the_validator_refuses_the_rest(hc):
    validator = "n, m = map(int, input().split()); assert m < 2"
    layout = "n m\na[n]\nb[m]\nwhere\n1 <= n <= 5000\n0 <= m <= 5000\n1 <= a, b <= 9"
    write_files(Path("p"), {"validator.py": validator, "format.txt": layout, "brute.py": ""})
    assert hc("gen ./p uniform --size 5000").out.split()[:2] in (["5000", "0"], ["5000", "1"])
