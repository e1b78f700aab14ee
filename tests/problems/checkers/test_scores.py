"""How a checker's score is read."""

from dataclasses import replace

import pytest

from pipeline.layouts.folder import load
from pipeline.model.errors import JudgeError
from pipeline.problems.checkers.scores import printed_score, written_score
from pipeline.settings.request import ProblemOptions
from tests.problems.files import LANGUAGES, write

OBEDIENT = """
import sys
code, _, words = open(sys.argv[2]).read().partition(" ")
print(words, file=sys.stderr)
sys.exit(int(code))
"""


@pytest.fixture
def scored(tmp_path, machine):
    def open_scored(checker, direction):
        options = ProblemOptions(convention="testlib")
        loaded = load(write(tmp_path, {"checker.py": checker}), options, LANGUAGES)
        return replace(loaded.definition, score=direction).open(machine)

    return open_scored


@pytest.mark.parametrize(
    ("said", "score"),
    [
        (b"Score = 12\n", 12),
        (b"fine\r\nscore=-1.5e3\r\n", -1500),
        (b"ok Score = 0, well done", 0),
        (b"Score = 1\nScore = 2\n", 2),
        (b"Score for ground truth = 7", None),
    ],
)
def test_a_score_line_is_read(said, score):
    assert printed_score("it", b"", said) == score


@pytest.mark.parametrize("text", [b"nan", b"1e999", b"1,234", b"many"])
def test_a_score_that_is_no_finite_number_is_the_checkers_fault(text):
    with pytest.raises(JudgeError, match="not a finite number"):
        printed_score("it", b"Score = " + text)
    with pytest.raises(JudgeError, match="not a finite number"):
        written_score("it", {"feedback/score.txt": text})


def test_a_multiplier_is_a_share():
    assert written_score("it", {"feedback/score_multiplier.txt": b"0.5\n"}) == (0.5, True)
    with pytest.raises(JudgeError, match=r"not in 0\.\.1"):
        written_score("it", {"feedback/score_multiplier.txt": b"2"})


def test_points_are_accepted_once_the_direction_is_known(scored):
    problem = scored(OBEDIENT, "max")
    outputs = b"7 points -2.5", b"0 ok Score = 3", b"7 no number", b"1 Score = 9"
    findings = [problem.check(problem.load(b"", b"0 ok"), output) for output in outputs]
    assert [(each.reason, each.score) for each in findings] == [
        ("", -2.5),
        ("", 3),
        ("partial", None),
        ("wrong_answer", None),
    ]


def test_a_checker_that_only_scores_is_stopped_if_garbage_would_win(scored):
    problem = scored("print('Score = 0')", "max")
    assert "rejects nothing" in problem.self_test(problem.load(b"1"))[0]
    problem = scored("print('Score = 0')", "min")
    with pytest.raises(JudgeError, match="accepts both"):
        problem.self_test(problem.load(b"1"))
