"""What is done about a reference that is slow on small inputs."""

import pytest
from numpy.random import default_rng

from pipeline.layouts.icpc import load as load_package
from pipeline.model.format_text import FormatText
from pipeline.problems.format_parts import with_format
from pipeline.problems.input import Input
from pipeline.problems.mutators.thresholds import threshold_finders
from pipeline.problems.references.costs import WHOLE_BUDGET
from pipeline.settings.request import ProblemOptions
from tests.problems.files import LANGUAGES, write

pytestmark = pytest.mark.slow

SLOWLY = "import time\nwhile time.process_time() < 0.15: pass\n"


def test_the_first_quick_understudy_screens_and_the_reference_has_the_last_word(tmp_path, machine):
    files = {
        "problem.yaml": "name: Echo",
        "data/sample/1.in": "1\n",
        "data/sample/1.ans": "a\n",
        "submissions/accepted/a.py": SLOWLY + "print('a')",
        "submissions/accepted/b.py": SLOWLY + "print('b')",
        "submissions/accepted/c.py": "print('c')",
    }
    loaded = load_package(write(tmp_path / "echo", files), ProblemOptions(), LANGUAGES)
    oracle = loaded.definition.open(machine).oracle

    def screened(number):
        oracle.screen([input := Input(b"%d\n" % number)])
        return input, oracle.answer_within(input, WHOLE_BUDGET)

    inputs, answers = zip(*map(screened, range(4)), strict=True)
    assert answers == (b"a\n", b"a\n", b"a\n", b"c\n")
    assert screened(10**2000)[1] == b"c\n"
    assert not oracle.confirm(inputs[-1])
    assert screened(4)[1] == b"a\n"


def test_only_a_search_that_hurries_gives_up_a_threshold_for_the_clock(folder, monkeypatch):
    monkeypatch.setattr("pipeline.problems.mutators.thresholds._HURRIED_S", 0)
    plain = folder({"brute.py": "print(int(input()) // 1000)"})
    problem = with_format(plain, FormatText("n\nwhere\n1 <= n <= 1e6", "format.txt"))

    def found(hurries):
        (finder,) = threshold_finders(problem, hurries)
        return finder.mutate(problem.load(b"500500\n"), default_rng(1), [])

    assert found(hurries=True) is None
    assert found(hurries=False).data in (b"499999\n", b"501000\n")
