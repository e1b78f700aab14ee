"""A problem's own statement starts a draft, and guides a hunt where there is no validator."""

import json
import re
import shutil
from pathlib import Path

import pytest

from generators.formats.drafting.confirming import confirm_format, held_to
from generators.formats.drafting.drafter import draft_format
from generators.formats.drafting.probing import TooSlow
from pipeline.layouts.statements import find_statement
from pipeline.problems.format_parts import roles_of
from tests.generators.formats.test_drafting import complaint
from tests.harness import failures
from tests.problems.files import write

STATEMENT = """\
Print the largest number.

## Constraints

- $1 \\le N \\le 50$
- $-700 \\le A_i \\le 700$
%s

## Input

```
N
A_1 A_2 ... A_N
```
"""
READ = "n = int(input())\na = list(map(int, input().split()))\n"
RIGHT = READ + "print(max(a))\n"
WRONG = READ + "print(max(0, *a))\n"
PACKAGE = {
    "p/problem.yaml": "limits: {time_limit: 2}",
    "p/problem_statement/problem.en.md": STATEMENT % "",
    "p/data/sample/1.in": "3\n1 5 2\n",
    "p/data/sample/1.ans": "5\n",
    "p/submissions/accepted/a.py": RIGHT,
    "wrong.py": WRONG,
}
SECOND = "p/submissions/accepted/b.py"
STATED = "N\nA[N]\nwhere\n1 <= N <= 50\n-700 <= A <= 700\n"
EXAMPLES = [b"3\n1 5 2\n", b"2\n7 4\n"]


class Validator:
    def __init__(self, most_n=50, most_a=700, rule=lambda a: True):
        self.most_n, self.most_a, self.rule, self.calls = most_n, most_a, rule, 0

    def __call__(self, data):
        self.calls += 1
        try:
            (n,), a = ([*map(int, line.split())] for line in data.splitlines())
        except ValueError:
            return "bad layout"
        if not 1 <= n <= self.most_n:
            return "n is out of range"
        legal = len(a) == n and all(-700 <= x <= self.most_a for x in a) and self.rule(a)
        return None if legal else "bad list"


def conditions(text):
    return set(text.partition("where\n")[2].splitlines())


def test_a_validator_confirms_a_statement_in_far_fewer_calls_than_a_draft_takes():
    confirming, drafting = Validator(), Validator()
    assert confirm_format(STATED, EXAMPLES, confirming) == STATED
    draft_format(EXAMPLES, drafting)
    assert 0 < 10 * confirming.calls < drafting.calls


@pytest.mark.parametrize(
    ("stated", "validator", "expected"),
    [
        (STATED, Validator(most_n=20), {"1 <= N <= 20", "-700 <= A <= 700"}),
        (STATED, Validator(most_a=123), {"1 <= N <= 50", "-700 <= A <= 123"}),
        (STATED, Validator(most_n=900, most_a=9000), conditions(STATED)),
        (
            STATED,
            Validator(most_a=9000, rule=lambda a: len(set(a)) == len(a)),
            {*conditions(STATED), "distinct(A)"},
        ),
        (
            STATED.replace("-700 <= A <= 700", "1 <= A <= 10  # guessed"),
            Validator(),
            conditions(STATED),
        ),
    ],
    ids=["lower count", "lower value", "lax", "missed rule", "guessed"],
)
def test_a_validator_corrects_and_completes_a_statement_and_never_widens_it(
    stated, validator, expected
):
    assert conditions(confirm_format(stated, EXAMPLES, validator)) == expected


@pytest.mark.parametrize(
    ("stated", "lacking", "example", "size"),
    [
        (
            "N\nS\nwhere\nS in [ab]\n1 <= N <= 5000\n1 <= len(S) <= 9  # guessed\n",
            "len(S) == N\n",
            b"3\nabb\n",
            ("N", 5000),
        ),
        (
            "N\nrepeat N:\n    L R\nwhere\n1 <= N <= 50\n0 <= L <= R <= 900\n",
            "distinct(R)\n",
            b"2\n1 5\n3 8\n",
            ("L", 900),
        ),
    ],
    ids=["a length", "the start of a range"],
)
def test_a_rule_that_the_statement_lacks_lowers_no_bound(stated, lacking, example, size):
    truth = re.sub(".*# guessed\n", "", stated) + lacking
    text = confirm_format(stated, [example], lambda data: complaint(truth, data))
    assert lacking in text
    assert size in [(each.name, each.bounds.most) for each in roles_of(text).numbers]


def names_confirmed(layout, rules, example):
    """By a validator that wants a capital, and minds neither lengths nor repeats."""

    def validate(data):
        return None if re.fullmatch(rb"[0-9]+\n([A-Z][a-z]+\s)+", data) else "no"

    stated = f"N\nrepeat N:\n    {layout}\nwhere\n1 <= N <= 50\n{rules}\n"
    return confirm_format(stated, [example], validate)


def test_a_capital_is_drafted_and_the_statement_still_holds():
    rules = "S in [A-Za-z]\n3 <= len(S) <= 9\ndistinct(S)"
    text = names_confirmed("S", rules, b"2\nAnna\nBob\n")
    assert conditions(text) >= {"S_first in [A-Z]", "S in [a-z]"}
    legal = [b"Zoe Zoy", b"Abcdefghi Bob"]
    for names in *legal, b"Abcdefghij Bob", b"Al Bob", b"Bob Bob", b"zoe Bob":
        assert (complaint(text, b"2\n%b\n" % names.replace(b" ", b"\n")) is None) == (
            names in legal
        )


def test_a_word_stays_whole_if_its_parts_could_not_keep_a_stated_rule():
    rules = "S, T in [A-Za-z]\n3 <= len(S), len(T) <= 9\nS != T"
    text = names_confirmed("S T", rules, b"1\nAnna Bob\n")
    assert text is None or complaint(text, b"1\nBob Bob\n")


def test_a_count_with_too_few_words_after_it_is_left_to_the_validator():
    stated = "N\nrepeat N:\n    S\nwhere\nS in [ab]\n1 <= N <= 50\n1 <= len(S) <= 9  # guessed\n"
    assert held_to(stated, lambda data: "its own words")(b"900\nab\n") == "its own words"


def test_a_format_whose_values_have_no_room_still_has_a_size_to_probe():
    text = "n m\nrepeat m:\n    x y\nwhere\nn == 0\n0 <= m <= n\n1 <= x <= n - 1\nx < y <= n\n"
    assert roles_of(text).all_sizes


def test_a_validator_finds_the_letters_that_were_guessed():
    def validate(data):
        word = data.strip()
        return None if 1 <= len(word) <= 9 and not word.strip(b"abcx") else "no"

    stated = "S\nwhere\nS in [ab]  # guessed\n1 <= len(S) <= 9\n"
    assert conditions(confirm_format(stated, [b"ab\n"], validate)) == {
        "S in [abcx]",
        "1 <= len(S) <= 9",
    }


@pytest.mark.parametrize(
    ("names", "in_english"),
    [
        (["statement.txt"], True),
        (["problem_statement/problem.en.tex", "problem_statement/problem.da.tex"], True),
        (["problem_statement/problem.tex", "problem_statement/solution.tex"], True),
        (["statement/problem.en.md", "statement/problem.de.tex"], True),
        (["statements/english/problem.tex", "statements/russian/problem.tex"], True),
        (["task.md", "info.toml"], True),
        (["statement/problem.sv.tex"], False),
        (["statements/russian/problem.tex"], False),
    ],
)
@pytest.mark.parametrize("zipped", [False, True])
def test_each_layout_has_its_statement_found(tmp_path, names, in_english, zipped):
    write(problem := tmp_path / "p", dict.fromkeys(names, ""))
    if zipped and "/" in names[0]:
        problem = Path(shutil.make_archive(problem, "zip", problem))
    found = find_statement(problem)
    assert (found.title, found.in_english) == (names[0], in_english)


def test_a_library_checker_task_gets_its_bounds_and_its_english(tmp_path):
    task = "## @{keyword.input}\n@{lang.en}\nUp to @{param.N_MAX}.\n@{lang.ja}\n入力\n@{lang.end}\n"
    write(tmp_path, {"task.md": task, "info.toml": "[params]\nN_MAX = 500_000\n"})
    assert find_statement(tmp_path).text().split() == ["##", "Input", "Up", "to", "500000."]


def test_init_format_starts_from_the_statement_as_it_is_now(hc):
    validator = {"p/input_validators/v.sh": "grep -q garbage && exit 43; exit 42"}
    write(Path(), PACKAGE | validator)
    assert "1 <= N <= 50\n" in hc("init format p").out
    Path("p/format.txt").unlink()
    Path("p/problem_statement/problem.en.md").write_text(STATEMENT.replace("50", "60") % "")
    assert "1 <= N <= 60\n" in hc("init format p").out


@pytest.mark.parametrize(("most", "name"), [(700, "x"), (900, "A")])
def test_a_script_gives_the_format_unless_it_allows_more_than_the_statement(hc, most, name):
    script = f"INT(1,50,n) NEWLINE REP(n,SPACE) INT(-700,{most},x) END NEWLINE EOF"
    write(Path(), PACKAGE | {"p/input_validators/v.ctd": script})
    assert f"-700 <= {name} <= 700\n" in hc("init format p").out


@pytest.mark.slow
def test_no_edit_goes_beyond_the_statement_where_the_validator_would_let_it(hc):
    script = "INT(1,50,n) NEWLINE REP(n,SPACE) INT(-99999,99999) END NEWLINE EOF"
    within = READ + "print(max(min(x, 700) for x in a if x >= -700))"
    write(Path(), PACKAGE | {"p/input_validators/v.ctd": script, "within.py": within})
    summary = hc("stress ./p within.py --seed 1 --time 6s --json").json
    assert "variants" in [each["strategy"] for each in summary["efforts"]]


@pytest.mark.slow
def test_a_validator_that_is_too_slow_for_the_largest_input_does_not_lower_the_bound(hc):
    slow = "import sys\nif int(input()) == 50:\n    while True: pass\nsys.exit(42)\n"
    write(Path(), PACKAGE | {"p/input_validators/v.py": slow})
    assert "1 <= N <= 50\n" in hc("init format p").out


def test_with_no_validator_a_failure_counts_once_the_accepted_solutions_agree(hc):
    write(Path(), PACKAGE | {SECOND: READ + "print(sorted(a)[-1])\n"})
    out = hc("stress ./p wrong.py --seed 1", code=1).out
    assert "rests on hardcase's reading of the statement" in out
    assert [each["input"] for each in failures()] == ["1\n-1\n"]


@pytest.mark.parametrize(
    ("more", "why"),
    [({SECOND: WRONG + "\n"}, "accepted/b.py gets WA"), ({}, "no second accepted solution")],
    ids=["one differs", "nobody to ask"],
)
def test_without_their_agreement_it_is_disputed(hc, more, why):
    write(Path(), PACKAGE | more)
    summary = hc("stress ./p wrong.py --cases 2 --family negative --json", code=None).json
    assert not summary["failures"]
    assert why in json.dumps(summary["disputed_failures"])
    assert "hardcase init format" in json.dumps(summary["disputed_failures"])


@pytest.mark.parametrize(
    ("name", "rule", "why"),
    [
        ("problem.en.md", "- It is guaranteed that some number is a lucky one.", "lucky"),
        ("problem.sv.md", "", "not in English"),
    ],
)
def test_a_statement_that_was_not_all_read_is_not_hunted_with(hc, name, rule, why):
    write(Path(), PACKAGE)
    Path("p/problem_statement/problem.en.md").unlink()
    Path("p/problem_statement", name).write_text(STATEMENT % rule)
    summary = hc("stress ./p wrong.py --cases 5 --json").json
    (said,) = (each for each in summary["notes"] if "was not used to hunt" in each)
    assert why in said
    assert "hardcase init format" in said
    assert summary["cases"] == 1


@pytest.mark.slow
def test_the_hunt_of_a_suite_uses_the_statement(hc):
    suite = '[suites.night]\nproblems = ["./p"]\nsolvers = ["wrong.py"]\ntime = "5s"\n'
    write(Path(), PACKAGE | {SECOND: READ + "print(sorted(a)[-1])\n", "config.toml": suite})
    summary = hc("run night --json", code=1).json
    assert "reading of the statement" in json.dumps(summary["failures"])


def test_a_stated_bound_stands_where_the_validator_refuses_all_that_is_drawn_near_it():
    def validate(data):
        n, *a = data.split()
        return None if int(n) == len(a) < 4 or a == [b"7", b"5"] * 9 else "no"

    stated = "n\na[n]\nwhere\n1 <= n <= 18\n1 <= a <= 9\n"
    text = confirm_format(stated, [b"2\n1 2\n", b"18\n" + b"7 5 " * 8 + b"7 5\n"], validate)
    assert "n <= 18" in text
    assert "guessed" not in text


def test_a_count_is_not_lowered_because_long_lists_break_a_rule_that_was_not_read():
    def validate(data):
        (n, m), *pairs = ([*map(int, line.split())] for line in data.splitlines())
        known = {frozenset(each) for each in pairs}
        closed = all(a == b or not a & b or a ^ b in known for a in known for b in known)
        simple = len(known) == m and all(len(each) == 2 for each in known)
        return None if 1 <= n <= 30 and m <= 100 and simple and closed else "no"

    stated = "n m\nrepeat m:\n    u v\nwhere\n1 <= n <= 30\n0 <= m <= 100\n1 <= u, v <= n\n"
    examples = [b"5 4\n1 2\n3 2\n1 3\n5 4\n", b"4 2\n2 1\n3 4\n"]
    found = conditions(confirm_format(stated, examples, validate))
    assert "simple(u, v)" in found
    assert {each for each in found if "<=" in each} == conditions(stated)


def test_one_slow_answer_does_not_end_the_questions():
    def validate(data):
        if len(data) > 100:
            raise TooSlow
        return Validator(rule=lambda a: len(set(a)) == len(a))(data)

    found = conditions(confirm_format(STATED, EXAMPLES, validate))
    assert found == {*conditions(STATED), "distinct(A)"}


@pytest.mark.slow
def test_a_statement_that_takes_dates_for_words_still_bounds_the_draft_from_examples():
    def lax(data):
        n, *dates = data.split()
        fits = re.fullmatch(rb"\d\d?\n(?:[0-2]\d/[01]\d\n)+", data) and int(n) == len(dates)
        return None if fits else "bad"

    stated = "N\nrepeat N:\n    s\nwhere\n2 <= N <= 50\ns in [/0-9]  # guessed\n"
    stated += "5 <= len(s) <= 5  # guessed\n"
    examples = [b"2\n01/02\n15/11\n", b"3\n07/07\n21/12\n01/01\n"]
    assert confirm_format(stated, examples, lax) is None
    assert roles_of(draft_format(examples, lax)).all_sizes[0] == 1
    assert roles_of(draft_format(examples, held_to(stated, lax))).all_sizes == range(2, 51)
