"""Statements that describe their input in sentences."""

import tomllib
from pathlib import Path

import pytest

from generators.formats.statements.drafter import format_from_statement

STATEMENTS = tomllib.loads(Path(__file__).with_name("prose.toml").read_text())
LIST = (
    r"The first line has $n$ ($1 \le n \le 9$). "
    r"The second line has $n$ integers $a_i$ ($1 \le a_i \le 50$). "
)
GRAPH = (
    r"The first line has $n$ and $m$ ($2 \le n, m \le 9$). "
    r"Then $m$ lines have $u$ and $v$ ($1 \le u, v \le n$). "
)
WORD = r"The only line has a string $s$ ($1 \le |s| \le 9$). "
SAMPLES = {LIST: b"3\n2 4 6\n", GRAPH: b"3 2\n1 2\n2 3\n", WORD: b"abba\n"}


def rules_in(text):
    return [line for line in text.splitlines() if not line.startswith("#")]


def added_by(sentence, described):
    """The conditions that one more sentence gives, and the rules that are then unread."""
    before, after = (
        format_from_statement(f"Input\n{described}{more}\n", [SAMPLES[described]])
        for more in ("", sentence)
    )
    return [
        each for each in rules_in(after.text) if each not in rules_in(before.text)
    ], after.unread


@pytest.mark.parametrize("name", STATEMENTS)
def test_a_statement_gives_its_format(name):
    case = STATEMENTS[name]
    found = format_from_statement(case["statement"], [case["sample"].encode() + b"\n"])
    assert rules_in(found.text) == case["format"].splitlines()
    assert not found.unread


@pytest.mark.parametrize(
    ("described", "sentence", "conditions"),
    [
        (LIST, "All $a_i$ are distinct.", ["distinct(a)"]),
        (LIST, "No two values are the same.", ["distinct(a)"]),
        (LIST, "It is guaranteed that no two peaks have the same $a$ value.", ["distinct(a)"]),
        (LIST, "The numbers are given in non-decreasing order.", ["sorted(a)"]),
        (LIST, "Each $a_i$ is even.", ["a % 2 == 0"]),
        (LIST, "$n$ is at least two.", ["2 <= n"]),
        (LIST, "The sum of all $a_i$ is at most $100$.", ["sum(a) <= 100"]),
        (LIST, "Each $a_i$ is either $2$, $4$ or $6$.", ["a in {2, 4, 6}"]),
        (GRAPH, "The graph is connected.", ["connected(u, v)"]),
        (GRAPH, "There are no self-loops.", ["u != v"]),
        (GRAPH, "There are no loops or multiple edges.", ["simple(u, v)"]),
        (
            GRAPH,
            "The edges are directed. There are no loops or multiple edges.",
            ["u != v", "distinct(u, v)"],
        ),
        (WORD, "It consists of the characters `a`, `b` and `#`.", ["s in [#ab]"]),
        (WORD, "$s$ contains only lowercase letters and digits.", ["s in [0-9a-z]"]),
        (WORD, "The length of $s$ is at least $2$.", ["2 <= len(s)"]),
    ],
)
def test_a_phrase_becomes_its_conditions(described, sentence, conditions):
    assert added_by(sentence, described) == (conditions, ())


@pytest.mark.parametrize(
    ("described", "sentence"),
    [
        (LIST, "The $a_i$ are not necessarily distinct."),
        (LIST, "It is not guaranteed that the values are distinct."),
        (LIST, "The values may be given in increasing order."),
        (LIST, "\n\nSubtask 1 (30 points):\n\n$n \\le 3$"),
        (LIST, "\n\nScoring\n\n$n \\le 3$. All $a_i$ are distinct."),
        (GRAPH, "The graph may contain loops and multiple edges."),
        (GRAPH, "The graph is not necessarily connected."),
    ],
)
def test_what_is_only_allowed_or_holds_in_a_subtask_is_no_rule(described, sentence):
    assert added_by(sentence, described) == ([], ())


@pytest.mark.parametrize(
    ("described", "sentence"),
    [
        (LIST, "If $n$ is odd, all $a_i$ are distinct."),
        (LIST, "All $a_i$ are distinct, except for the last."),
        (LIST, "Adjacent values are distinct."),
        (LIST, "The product of all $a_i$ is at most $100$."),
        (LIST, "The number of distinct values is at most $5$."),
        (LIST, "Each $a_i$ is at most $3$ times $n$."),
        (LIST, "At least one of the $a_i$ is even."),
        (LIST, r"In tests worth 30 points, $n \le 3$."),
        (LIST, "In 40% of the tests, $n$ is at most $5$."),
        (GRAPH, "The distance between $u$ and $v$ is at most $5$."),
        (GRAPH, "The roads are one-way. It is guaranteed that the graph is connected."),
        (WORD, "It is guaranteed that $s$ consists of lowercase letters and punctuation."),
    ],
)
def test_a_rule_that_cannot_be_placed_is_handed_back(described, sentence):
    conditions, unread = added_by(sentence, described)
    assert conditions == []
    assert len(unread) == 1
    assert sentence.endswith(unread[0])


def test_the_samples_overrule_a_statement_and_the_layout_is_then_marked():
    found = format_from_statement(f"Input\n{LIST}", [b"3 7\n2 4 6\n", b"1 8\n5\n"])
    assert rules_in(found.text)[:2] == ["n x  # guessed", "a[n]  # guessed"]


def test_real_numbers_that_the_samples_show_as_whole_get_guessed_decimals():
    statement = "Input\nA line has $n$. The next line has $n$ real numbers, the $y$ coordinates."
    found = format_from_statement(statement, [b"2\n4 6\n"])
    name = rules_in(found.text)[1].removesuffix("[n]")
    assert f"decimals({name}) <= 9  # guessed" in rules_in(found.text)


def test_a_long_run_of_formulas_is_read_to_its_end():
    names = ", ".join(f"$x_{{{at}}} + 1234567890$" for at in range(30))
    conditions, _ = added_by(f"Then integers {names} matter, and $n$ is odd.", LIST)
    assert "n % 2 == 1" in conditions
