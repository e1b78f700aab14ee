"""Which formats may name what is pictured."""

import pytest

from pipeline.model.format_text import FormatText
from pipeline.problems.definition import Definition
from pipeline.problems.input import Input

PAIRS = "n\nrepeat n:\n  x y\nwhere\n1 <= n <= 9\n-99 <= x, y <= 99"


@pytest.mark.parametrize(("drafted", "kinds"), [(False, ["points"]), (True, [])])
def test_the_made_up_names_of_a_draft_make_no_points(drafted, kinds):
    (viewer,) = Definition(format=FormatText(PAIRS, "format.txt", drafted)).open(None).viewers
    assert [figure.kind for figure in viewer.figures(Input(b"1\n2 3\n"))] == kinds
