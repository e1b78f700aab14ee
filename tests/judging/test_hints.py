from types import SimpleNamespace

import pytest

from pipeline.judging.hints import Hints, Judged
from pipeline.judging.trial import Prepared, Trial
from pipeline.model.cases import EARLIER
from pipeline.model.facts import Execution, Usage
from pipeline.model.verdict import Finding, Verdict
from pipeline.problems.interface import Family

SOLVER = SimpleNamespace(problem_hash="p", source_hash="s", sizes=None)


def judged(size, output, name=b"shown"):
    """The output is the hint that the problem gives for it, or None if it is accepted."""
    verdict = Verdict.AC if output is None else Verdict.WA
    execution = Execution(0, None, Usage(0, 0, 0), (output or "").encode(), b"")
    return Judged(Prepared(None, name, size), Trial(verdict, Finding("wrong"), execution))


def explain(original, others, family="random"):
    """The hint for a case of size 2, given what the solver prints on other cases."""
    problem = SimpleNamespace(
        families={"random": Family("random", "", range(1, 99))},
        tiny_cases={1: None, 2: None},
        generate=lambda family, size, seed: seed,
        hint=lambda instance, output: output.decode(),
    )
    judge = SimpleNamespace(
        problem=lambda _: problem,
        prepare=lambda _, seed, family: Prepared(seed, b"%d" % seed, 12),
        evaluate=lambda _, case: judged(12, dict(enumerate(others)).get(case.instance)).trial,
    )
    return Hints(judge).explain(SOLVER, judged(2, "off by 1"), original, family)


@pytest.mark.parametrize(
    ("original", "others"),
    [
        (judged(50, "off by 7"), []),
        (judged(50, ""), ["off by 2", "", "off by 3", "off by 4"]),
        (judged(2, "off by 1"), ["off by 2"] * 3),
    ],
)
def test_a_hint_is_shown_if_it_explains_the_original_or_several_other_cases(original, others):
    assert explain(original, others) == "off by 1"


@pytest.mark.parametrize(
    ("original", "others", "family"),
    [
        (judged(50, ""), [], "random"),
        (judged(50, "another slip"), ["off by 2"], "random"),
        (judged(2, "off by 1"), [], "random"),
        (judged(5, "off by 1"), [], EARLIER),
        (judged(5, "off by 1"), ["", ""], "random"),
    ],
)
def test_a_hint_that_only_chance_speaks_for_is_not_shown(original, others, family):
    assert explain(original, others, family) == ""
