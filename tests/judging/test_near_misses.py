"""Pasted characters, exit codes and answers in another order."""

from pathlib import Path

import pytest

from pipeline.files.lookalikes import first_lookalike, in_ascii, is_surely_pasted
from pipeline.problems.comparison.hints import near_miss
from pipeline.problems.comparison.tokens import Spacing, TokenComparison
from tests.execution.programs import write
from tests.harness import failures, rows, tanks_solver, verdicts
from tests.needs import needs

SUBTRACT = "a, b = map(int, open(0, 'rb').read().split()); print(a - b)"


def problem(given, wanted, solvers):
    write(Path(), {"p/tests/1.in": given, "p/tests/1.ans": wanted} | solvers)


@pytest.mark.parametrize(
    ("text", "name", "plain", "pasted"),
    [
        ("\u22121", "U+2212 MINUS SIGN", "-1", True),
        ("2 \u20133", "EN DASH", "2 -3", True),
        ("2\u00a0\u22123", "NO-BREAK SPACE", "2 -3", True),
        ("YES\u200b", "ZERO WIDTH SPACE, which cannot be seen", "YES", True),
        ("a\u00a0b", "NO-BREAK SPACE", "a b", False),
        ("1\u20132", "EN DASH", "1-2", False),
        ("\u201ca\u201d", "LEFT DOUBLE QUOTATION MARK", '"a"', False),
        ("\uff11", "FULLWIDTH DIGIT ONE, which looks like '1'", "1", False),
    ],
)
def test_a_lookalike_is_named_with_its_line(text, name, plain, pasted):
    data = f"0\n{text}\n".encode()
    assert first_lookalike(data).startswith("line 2 has")
    assert name in first_lookalike(data)
    assert (in_ascii(data), is_surely_pasted(data)) == (f"0\n{plain}\n".encode(), pasted)


@pytest.mark.parametrize(
    ("given", "wanted", "said"),
    [("2 3", "\u22121", "1.ans: line 1 has U+2212"), ("2\u00a03", "-1", "1.in: line 1 has U+00A0")],
)
def test_a_pasted_character_is_the_tests_fault(hc, given, wanted, said):
    problem(given, wanted, {"right.py": SUBTRACT, "wrong.py": "print(7)"})
    result = hc("grade p right.py wrong.py -j 1", code=None)
    assert said in result.out + result.err
    assert verdicts() == {"right.py": {"JE"}, "wrong.py": {"WA"}}


@pytest.mark.parametrize(
    ("given", "wanted", "more"),
    [('"a"', "\u201ca\u201d", {}), ("-1", "\u22121", {"p/brute.py": "print('\u22121')"})],
)
def test_a_problem_may_really_hold_such_characters(hc, given, wanted, more):
    problem(given, wanted, {"right.py": f"print({wanted!r})", "wrong.py": "print(input())"} | more)
    hc("grade p right.py wrong.py -j 1", code=1)
    assert verdicts() == {"right.py": {"AC"}, "wrong.py": {"WA"}}
    assert "in the test's answer, line 1 has U+2" in failures()[0]["message"]


@pytest.mark.parametrize(
    ("output", "answer", "said"),
    [
        ("3 1 2", "1 2 3", "tokens in another order"),
        ("3 4\n1  2\n", "1 2\n3 4", "lines in another order"),
        ("1 3\n2 4", "1 2\n3 4", "tokens in another order"),
        ("\u22121", "-1", "in the output, line 1 has U+2212"),
        ("1 1 2", "1 2 2", ""),
        ("1\n2", "1 2", ""),
    ],
)
def test_a_near_miss_is_named_only_if_it_is_one(output, answer, said):
    hint = near_miss(TokenComparison(spacing=Spacing.LINES), output.encode(), answer.encode())
    assert said in hint
    assert bool(hint) == bool(said)


def test_another_order_and_an_exit_code_are_hinted_at_only_where_the_rest_is_right(hc):
    codes = {"order": "print(2, 1)", "exit": "print(1, 2); exit(3)", "both": "print(1); exit(3)"}
    problem("0", "1 2", {f"s/{name}.py": code for name, code in codes.items()})
    hc("grade p s -j 1", code=1)
    hints = {each["solver"]: each["hint"] for each in failures()}
    assert "use --compare any-order" in hints["order.py"]
    assert "the output is right, but" in hints["exit.py"]
    assert hints["both.py"] == ""
    mistakes = {row["submission"]: row["mistakes"] for row in rows(name="gradebook.csv")}
    assert "exit code" in mistakes["exit.py"]
    assert mistakes["both.py"] == ""


@needs("gcc")
def test_void_main_is_named(hc):
    problem("0", "5", {"a.c": '#include <stdio.h>\nvoid main() { printf("%d\\n", 5); }'})
    assert "`void main`" in hc("grade p a.c -j 1", code=1).out


def test_no_hint_is_drawn_from_a_case_whose_answer_may_be_empty(hc):
    problem("0", "", {"a.py": "print(int(open('in.txt').read()))"})
    write(Path(), {"q/1.in": "0", "q/1.ans": "0"})
    assert "hint:" not in hc("grade p a.py -j 1", code=1).out
    assert "hint: it reads in.txt" in hc("grade q a.py -j 1", code=1).out


def test_a_solved_board_borrows_its_hint_from_a_case_that_tells(hc):
    codes = {"a.py": tanks_solver("print(*moves); exit()"), "b.py": "pass"}
    write(Path(), codes | {"t/1.in": "5\n1 1\n2 2\n3 3\n4 4\n5 5\n", "empty.txt": ""})
    hc("grade tanks a.py b.py --tests t -j 1", code=1)
    hints = {each["solver"]: each["hint"] for each in failures()}
    assert hints["a.py"].startswith("on another case, perhaps the first line")
    assert hints["b.py"] == ""
    assert hc("check tanks t/1.in empty.txt --json", code=1).json["hint"] == ""
