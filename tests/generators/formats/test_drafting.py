"""Drafts from examples, with another format standing in for the validator."""

import re
from itertools import count

import pytest

from generators.formats.codec.reading import read_input
from generators.formats.drafting.conditions import Relations
from generators.formats.drafting.draft import Draft, guessed_lines
from generators.formats.drafting.drafter import draft_format
from generators.formats.drafting.probing import NoMoreQuestions, furthest
from generators.formats.drafting.survey import Survey
from generators.formats.drawing.families import families_of
from generators.formats.errors import Mismatch
from generators.formats.syntax.parsing import parse_format
from pipeline.problems.validators.ctd.as_format import draft_of_ctd
from tests.generators.formats.samples import drawn, roles_of


def complaint(text, data):
    try:
        read_input(roles_of(text).format, data)
    except Mismatch as error:
        return error.cause
    return None


def drafted(examples, truth=None):
    validate = truth and (lambda data: complaint(truth, data))
    return draft_format([each.encode() for each in examples], validate)


@pytest.mark.parametrize(
    ("examples", "layout"),
    [
        (["3\n5 1 4\n", "2\n9 9\n"], "n\na[n]"),
        (["3\n1 2\n2 3\n", "4\n1 2\n1 3\n1 4\n"], "n\nrepeat n - 1:\n    x y"),
        (["2\n3\n7 8 9\n1\n4\n", "1\n2\n5 6\n"], "t\nrepeat t:\n    n\n    a[n]"),
        (["2 3\n.#.\n..#\n", "1 4\n#..#\n"], "n m\nrepeat n:\n    s"),
        (
            ["3\n+ 5 6\n? 4\n+ 7 1\n", "2\n? 9\n+ 2 2\n"],
            'n\nrepeat n:\n    either:\n        "+" x y\n    or:\n        "?" z',
        ),
        (["2\n7 8\n3\n4 5 6\n0\n", "1\n9\n0\n"], "repeat t until 0:\n    n\n    a[n]"),
        (["70 80\n35 90\n", "11 12\n13 14\n15 16\n"], "repeat t until end:\n    x y"),
        (
            ["2\n09:15 1/2\n23:05 3/14\n", "1\n10:00 7/5\n"],
            "n\nrepeat n:\n    {x:02}:{y:02} {z}/{u}",
        ),
    ],
    ids=["list", "tree", "tests", "grid", "queries", "sentinel", "end", "parts"],
)
def test_examples_alone_give_the_layout_and_marked_bounds(examples, layout):
    text = drafted(examples)
    assert text.partition("\n")[2].partition("\nwhere")[0] == layout
    assert guessed_lines(text)
    assert [complaint(text, each.encode()) for each in examples] == [None] * len(examples)


def test_letters_and_decimals_are_guesses_too_without_a_validator():
    text = drafted(["MOVIE\n0.25\n"])
    assert "s in [A-Z]  # guessed" in text
    assert ") <= 2  # guessed" in text


def test_examples_that_share_no_layout_give_no_draft():
    assert drafted(["1 2 3\n", "a\nb c\nd\n"]) is None


@pytest.mark.parametrize(
    ("truth", "examples"),
    [
        ("n\na[n]\nwhere\n2 <= n <= 300\n-77 <= a <= 1e9", ["3\n5 1 4\n", "2\n8 9\n"]),
        ("n m k\nwhere\n1 <= n <= 1e4\n1 <= m <= 500\n1 <= k <= m", ["3 6 2\n", "4 9 9\n"]),
        (
            "n\nrepeat n - 1:\n  x y\nwhere\n2 <= n <= 200\n1 <= x, y <= n\ntree(x, y)",
            ["3\n1 2\n2 3\n", "5\n1 2\n1 3\n1 4\n4 5\n"],
        ),
        (
            "n\nrepeat n:\n  x y\nwhere\n1 <= n <= 90\n-1e6 <= x <= 1e6\n100 <= y <= 1e6",
            ["3\n5 200\n6 300\n7 400\n", "2\n1 500\n2 600\n"],
        ),
        ("s\nwhere\ns in [a-e]\n2 <= len(s) <= 150", ["abba\n", "cab\n"]),
        ("s\nwhere\ns in [a-e]\n2 <= len(s) <= 50\ns[i] != s[i + 1]", ["abab\n", "cab\n"]),
        (
            "n\nrepeat n:\n  {c}{s}\nwhere\n1 <= n <= 40\nc in [A-Z]\nlen(c) == 1\n"
            "s in [a-z]\n2 <= len(s) <= 9",
            ["2\nAnna\nBob\n", "3\nCarl\nDora\nEmily\n"],
        ),
        (
            "n\n{c}{s}[n]\nwhere\n1 <= n <= 40\nc in [+\\-]\nlen(c) == 1\n"
            "s in [a-z]\n1 <= len(s) <= 9\ndistinct(s)",
            ["2\n+salt -ham\n", "4\n-egg +olives +tuna -rice\n"],
        ),
        (
            "n m\ns\nr\nwhere\n1 <= m <= n <= 60\ns, r in [ab]\nlen(s) == n\nlen(r) == m",
            ["3 3\naba\nbba\n", "5 2\nabbab\nba\n"],
        ),
    ],
    ids=[
        *("list", "tied bounds", "tree", "rules that hold by chance", "word", "neighbours"),
        *("capitals", "signs", "lengths"),
    ],
)
def test_a_validator_gives_a_draft_that_allows_just_what_it_does(truth, examples):
    text = drafted(examples, truth)
    assert not guessed_lines(text)
    for one, other in ((truth, text), (text, truth)):
        sizes = roles_of(one).all_sizes
        for family in families_of(roles_of(one)):
            for size in (sizes[0], sizes[3], sizes[-1]):
                assert complaint(other, drawn(one, family, size).encode()) is None, text


@pytest.mark.parametrize(
    ("truth", "example", "line"),
    [
        ("n m k\nrepeat 2 * m:\n  a[k]\nwhere\n1 <= n, m, k, a <= 3", "3 1 1\n2\n3\n", "    a[k]"),
        ("n m\nrepeat m:\n  x\nwhere\n1 <= n, m <= 9\n1 <= x <= 9", "3 2\n1\n2\n", "1 <= m <= 9"),
        ("x\nwhere\ndecimals(x) <= 6\n0 <= x <= 1", "0.5\n", "decimals(n) <= 6"),
        ("s\nwhere\ns in [0-9]\n1 <= len(s) <= 1e4", "20\n", "1 <= len(s) <= 1e4"),
        ("n\na[n]\nwhere\n1 <= n <= 99\n1 <= a <= n + 1", "3\n1 3 2\n", "1 <= a <= n + 1"),
        ("s\nwhere\ns in [A-Za-z]\n1 <= len(s) <= 9", "Anna\n", "s in [A-Za-z]"),
    ],
    ids=["which count", "no tie", "decimals", "long number", "one more", "any capitals"],
)
def test_a_validator_settles_what_one_example_leaves_open(truth, example, line):
    assert line in drafted([example], truth).split("\n")


EDGES = "n m\nrepeat m:\n  x y\nwhere\n2 <= n <= 20\n1 <= m <= 30\n1 <= x, y <= n\n"
CORNERS = "n\nrepeat n:\n  x y\nwhere\n3 <= n <= 9\n0 <= x, y <= 50\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("layout", "example", "promises"),
    [
        (EDGES, "5 4\n1 2\n2 3\n3 5\n5 4\n", ["bipartite(x, y)"]),
        (EDGES, "5 4\n1 2\n2 3\n3 5\n5 4\n", ["reachable(x, y, 1, n)"]),
        (EDGES + "connected(x, y)\nsimple(x, y)\n", "5 4\n1 2\n2 3\n3 5\n5 4\n", []),
        (EDGES + "simple(x, y)\n", "5 4\n2 1\n2 3\n3 5\n5 4\n", []),
        (CORNERS, "4\n0 0\n9 1\n8 8\n1 7\n", ["convex(x, y)"]),
        (CORNERS, "4\n0 0\n9 1\n8 8\n1 7\n", ["polygon(x, y)"]),
    ],
    ids=["bipartite", "reachable", "neither", "cycles", "convex", "polygon"],
)
def test_a_validator_tells_which_promises_of_an_example_are_rules(layout, example, promises):
    text = drafted([example], layout + "\n".join(promises))
    assert re.findall(r"(?:acyclic|bipartite|reachable|convex|polygon)\(.*", text) == promises, text


def test_a_validator_that_runs_out_of_time_leaves_guesses():
    asked = count()

    def validate(data):
        if next(asked) > 20:
            raise NoMoreQuestions
        return complaint("n\na[n]\nwhere\n1 <= n, a <= 1e5", data)

    assert len(guessed_lines(draft_format([b"2\n3 4\n"], validate))) == 2


def test_a_bound_that_the_validator_does_not_set_stays_a_guess():
    valid = re.compile(rb"-?[0-9]+ ([1-4]?[0-9]|50)\n").fullmatch
    text = draft_format([b"7 3\n"], lambda data: None if valid(data) else "no")
    assert text.endswith("1 <= n <= 10  # guessed\n0 <= m <= 50\n")


@pytest.mark.parametrize("bound", [3, 26, 999, 200_000, 10**9 + 7, 2**63 - 1])
def test_a_bound_is_found_whether_or_not_it_is_round(bound):
    assert furthest(lambda value: value <= bound, 1) == bound


def test_a_checktestdata_script_is_read():
    script = b"""SET(most = 10^5) INT(1, most, n) NEWLINE
    REPI(i, n, SPACE) INT(-5, n, a[i]) END NEWLINE ASSERT(UNIQUE(a))
    REP(n - 1) REGEX("[a-c]{1,9}") SPACE FLOATP(0, 1, 0, 3) NEWLINE END"""
    text = draft_of_ctd(script).text()
    assert text.split("\n") == [
        *("n", "a[n]", "repeat n - 1:", "    s x", "where", "s in [a-c]", "decimals(x) <= 3"),
        *("1 <= n <= 10^5", "-5 <= a <= n", "distinct(a)", "1 <= len(s) <= 9", "0 <= x <= 1", ""),
    ]
    assert parse_format(text)


@pytest.mark.parametrize(
    ("script", "valid", "invalid"),
    [
        ("WHILE(!ISEOF) INT(1, 9) NEWLINE END", "1\n2\n", "1\n0\n"),
        ('WHILE(!MATCH("0")) INT(1, 9) NEWLINE END INT(0, 0) NEWLINE', "1\n2\n0\n", "1\n2\n"),
        (
            """SET(n = 1) WHILE(n != 0) INT(0, 9, n) SPACE INT(0, 9) NEWLINE
            IF(n > 0) REP(n, SPACE) INT(1, 9) END NEWLINE END END""",
            "2 0\n3 4\n0 0\n",
            "2 0\n3\n0 0\n",
        ),
        ('INT(-9, 9) STRING("/") INT(1, 9) SPACE INT(1, 9) NEWLINE', "-1/2 3\n", "1/0 3\n"),
        (
            """INT(1, 9, n) NEWLINE REPI(i, n, SPACE) INT(1, 9, a[i]) END NEWLINE
            REP(2) INT(1, 9, x) NEWLINE ASSERT(INARRAY(x, a)) END""",
            "2\n5 7\n7\n7\n",
            "2\n5 7\n7\n6\n",
        ),
        (
            """INT(1, 9, k) NEWLINE REP(k) REPI(i, 2, SPACE) INT(1, 9, a[i]) END NEWLINE
            REP(2) INT(1, 9, x) NEWLINE ASSERT(INARRAY(x, a)) END END""",
            "2\n5 7\n7\n7\n1 2\n2\n1\n",
            "2\n5 7\n7\n7\n1 2\n2\n7\n",
        ),
    ],
    ids=["end", "sentinel after", "sentinel inside", "parts", "pool", "a pool in each test"],
)
def test_a_script_gives_ends_parts_and_pools(script, valid, invalid):
    text = draft_of_ctd(script.encode()).loose_text()
    assert complaint(text, valid.encode()) is None
    assert complaint(text, invalid.encode())


def test_a_script_with_another_loop_is_left_to_probing():
    assert draft_of_ctd(b"SET(s = 0) WHILE(s < 9) INT(1, 9, x) NEWLINE SET(s = s + x) END") is None


@pytest.mark.slow
def test_a_validator_gives_the_bounds_within_tests_that_end_at_a_sentinel():
    truth = "repeat t until 0:\n  n\n  a[n]\nwhere\n1 <= t <= 50\n1 <= n <= 100\n0 <= a <= 1000"
    text = drafted(["2\n10 20\n3\n30 4 7\n0\n", "1\n60\n0\n"], truth)
    assert {"1 <= t <= 50", "1 <= n <= 100", "0 <= a <= 1000"} <= {*text.split("\n")}


def test_a_known_layout_gets_no_more_decimals_than_the_validator_allows():
    def validate(data):
        return None if re.fullmatch(rb"[1-8](\.\d{1,2})?\n", data) else "no"

    known = Draft(["x"], ["decimals(x) <= 6"], conditions={"1 <= x <= 8": False})
    assert "decimals(x) <= 2\n" in draft_format([b"1.5\n"], validate, known)


def test_a_rule_that_a_script_spares_an_empty_list_is_read():
    script = b"""INT(0, 9, k) REPI(i, k) SPACE INT(1, 9, x[i]) END NEWLINE
    IF(k > 0) ASSERT(UNIQUE(x)) END"""
    assert "distinct(x)" in draft_of_ctd(script).conditions


def test_a_word_that_the_validator_does_not_measure_is_no_longer_than_in_the_examples():
    valid = re.compile(rb"[a-z]+\n").fullmatch
    text = draft_format([b"soylentgreen\n", b"ham\n"], lambda data: None if valid(data) else "no")
    assert "len(s) <= 12  # guessed" in text


@pytest.mark.parametrize(
    ("truth", "example"),
    [
        ("s\nwhere\ns in [ab]\n1 <= len(s) <= 1e5", "abba\n"),
        (
            "n m\nrepeat m:\n  a[n]\nwhere\n2 <= n <= 5\n1 <= m <= 1e4\n0 <= a <= 99",
            "3 2\n5 60 7\n80 9 10\n",
        ),
    ],
    ids=["a long word", "many short rows"],
)
@pytest.mark.slow
def test_only_the_search_for_a_bound_asks_about_large_inputs(truth, example, monkeypatch):
    explore, exploring, lengths = Survey._explore, [], []

    def watched(self, rules):
        exploring.append(True)
        explore(self, rules)
        exploring.clear()

    def validate(data):
        lengths.extend([len(data)] if exploring else [])
        return complaint(truth, data)

    monkeypatch.setattr(Survey, "_explore", watched)
    draft_format([example.encode()], validate)
    assert 0 < max(lengths) < 60_000


def test_of_two_bounds_that_hold_the_stated_one_is_kept_or_else_that_which_is_met_most():
    parsed = parse_format("n p\nx\nwhere\n0 <= n, p, x <= 99")
    texts = b"4 3\n3\n", b"5 9\n4\n", b"6 9\n5\n"
    *others, x = parsed.variables
    relations = Relations([read_input(parsed, each) for each in texts])
    assert relations.bounds(x, others, stated="")[1] == "n - 1"
    assert relations.bounds(x, others, stated="0 <= x <= p\n")[1] == "p"
