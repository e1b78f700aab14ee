"""The inspector and the panes beside it, in a browser."""

import pytest

from pipeline.cli.starters import write_starter
from tests.needs import needs
from tests.reports.pages import TANKS, drawn, failed_run, large_matrix, replay_matrix
from tests.reports.samples import failure, run, solver

pytestmark = needs("chromium")

SEEN = """(selector) => [...document.querySelectorAll(selector)].map((node) => {
  const [inner, outer] = [node, node.closest(".lines, .stage")].map(n => n.getBoundingClientRect());
  return inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1 && inner.left < outer.right;
})"""


def opened(written, visit, found):
    return visit(written(run(solvers=[solver()], failures=[found], exit_code=1)) / "report.html")


@pytest.mark.slow
def test_the_view_and_the_output_follow_every_move(written, visit):
    table, moves = large_matrix()
    page = visit(written(failed_run("corrupted_order", table, moves)) / "report.html")
    steps = int(page.get_by_role("slider").get_attribute("max")) + 1
    for move in range(len(moves), len(moves) - steps, -1):
        assert page.evaluate(SEEN, ".ring, .current") == [True] * 3
        if move % 10 == 0:
            cells, expected = drawn(page), replay_matrix(table, moves[: move - 1])
            assert cells.items() <= expected.items()
            assert {moves[move - 1][:2], moves[move - 1][2:]} <= cells.keys()
            assert page.get_attribute(".current", "data-line") == str(move + 1)
        page.keyboard.press("ArrowLeft")


def test_a_bad_first_move_is_said_to_be_that_and_has_no_buttons(written, visit):
    page = visit(written(failed_run("tanks", TANKS, [(2, "D")])) / "report.html")
    assert "The first move is already the bad one" in page.inner_text(".inspector")
    assert page.locator(".inspector :is(button, input)").count() == 0


def test_a_modules_states_are_stepped_through(hc, tmp_path, visit):
    write_starter("module", tmp_path)
    (tmp_path / "stack.in").write_text("3\n3 1 2\n")
    (tmp_path / "flips.sh").write_text("printf '3\\n2\\n3\\n9\\n'\n")
    hc("stress pancakes.py flips.sh --input stack.in --shrink-time 0 -j 1", code=1)
    page = visit(tmp_path / "hardcase-out/latest/report.html")
    for stack in ("231", "132", "312"):
        assert "".join(page.locator(".cell").all_text_contents()) == stack
        page.keyboard.press("ArrowLeft")
    assert page.inner_text(".caption").strip() == "Move 1 (line 2): flip the top 2"
    assert page.locator(".ring").count() == 2


def test_both_panes_show_where_a_long_output_ends_early(written, visit):
    answer = b"".join(b"%d\n" % i for i in range(1, 500))
    page = opened(written, visit, failure(output=answer[: answer.index(b"301")], answer=answer))
    assert page.locator(".fault").all_inner_texts() == ["300ends here", "301"]
    assert page.evaluate(SEEN, "mark") == [True, True]
