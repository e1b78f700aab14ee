"""The faulty solvers say what they are. Exposing them is the hunt's test."""

import re

import pytest

from pipeline.problems.builtin import NAMES
from tests.solvers.running import ROOT

DECLARATION = re.compile(r"^(#|//) hardcase: expect (WA|RE|TLE|MLE)(, (WA|RE|TLE|MLE))*$", re.M)


@pytest.mark.parametrize("name", NAMES)
def test_at_least_eight_declare_a_verdict_a_mistake_and_what_exposes_it(name):
    paths = list((ROOT / name / "faulty").glob("[a-z]*.*"))
    assert len(paths) >= 8
    for path in paths:
        header = "\n".join(path.read_text(encoding="utf-8").splitlines()[:8])
        assert DECLARATION.search(header), path
        assert "Mistake: " in header, path
        assert "Exposed by: " in header, path
