"""Measures every kind of page at the width of a phone."""

from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import OUT, summary, tanks_solver
from tests.needs import needs

pytestmark = [needs("chromium"), pytest.mark.slow]

PHONE = {"width": 390, "height": 800}

FAULTS = r"""() => {
  const faults = [];
  const width = document.documentElement.clientWidth;
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  for (const card of document.querySelectorAll(".unsaved")) card.style.display = "block";
  if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");

  const messages = "h1, .findings, .message, .prose, .callout, pre";
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) {
    if (node.parentElement.closest("script, style, svg")) continue;
    for (const { 0: word, index } of node.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const boxes = [...range.getClientRects()].filter((box) => box.width);
      if (boxes.some((box) => box.top !== boxes[0].top)) faults.push(`${word} is broken`);
      const outside = boxes.some((box) => box.left < 0 || box.right > width);
      if (outside && node.parentElement.closest(messages)) faults.push(`${word} is out of view`);
    }
  }

  for (const pane of document.querySelectorAll(".scroll")) {
    if (pane.scrollWidth <= pane.clientWidth) continue;
    pane.scrollLeft = pane.scrollWidth;
    for (const cell of pane.querySelectorAll("td:first-child")) {
      const { left, right } = cell.getBoundingClientRect();
      if (left < 0) faults.push(`${cell.textContent} scrolls out of view`);
      if (right > 0.6 * width) faults.push(`${cell.textContent} covers the other columns`);
    }
  }
  return faults;
}"""

RIGHT = "print(2 * int(input()))"
WRONG = "n = int(input())\nassert n < 90, 'this is far larger than its author expected'\nprint(n)"
PROBLEM = {
    "doubling/tests/sample/1.in": "7\n",
    "doubling/tests/sample/1.ans": "14\n",
    "doubling/tests/large_random_numbers/1.in": "91\n",
    "doubling/tests/large_random_numbers/1.ans": "182\n",
    "doubling/tests/large_random_numbers/2.in": "95\n",
    "doubling/tests/large_random_numbers/2.ans": "190\n",
}
PACKAGE = {
    "package/problem.yaml": "name: Doubling\nlimits:\n  time_limit: 5\n",
    "package/data/sample/1.in": "7\n",
    "package/data/sample/1.ans": "14\n",
    "package/data/secret/large_random_numbers.in": "91\n",
    "package/data/secret/large_random_numbers.ans": "182\n",
    "package/submissions/accepted/straightforward_multiplication.py": RIGHT,
    "package/submissions/wrong_answer/forgets_the_multiplication.py": "print(input())",
}
CLASS = {
    "class/Konstantina Papadopoulou_4012_assignsubmission_file/doubling.py": WRONG,
    "class/Konstantina Papadopoulou_4012_assignsubmission_file/explanation.pdf": "%PDF",
    "class/Bo Ek_4013_assignsubmission_file/doubling.py": RIGHT,
    "class/Cy Ng_4014_assignsubmission_file/doubling.py": "def (",
}
TANKS = {
    "solvers/sorts_rows_and_columns.py": tanks_solver(),
    "solvers/forgets_the_last_move.py": tanks_solver("moves = moves[:-1]"),
    "config.toml": '[suites.night]\nproblems = ["tanks"]\nsolvers = ["tonight.py"]\ncases = 4\n',
}
OLD, NEW = list(TANKS)[:2]
PLAN = "--cases 4 --size 5..9 --seed 1"


def every_kind_of_page(hc):
    def run(command, code):
        hc(command, code=code)
        return (OUT / "latest").resolve()

    write_files(Path(), PROBLEM | PACKAGE | CLASS | TANKS)
    yield run(f"stress tanks {NEW} {PLAN} --shrink-time 0", 1) / "report.html"
    graded = run("grade doubling class --points large_random_numbers=10", 1)
    yield graded / "report.html"
    yield from sorted(graded.glob("feedback/*.html"))
    yield run("grade package", 0) / "report.html"
    yield run(f"compare tanks {OLD} {NEW} {PLAN}", 1) / "report.html"
    yield run(f"grade tanks {OLD} {NEW} reference {PLAN}", 1) / "leaderboard.html"
    nights = []
    for source, code in (OLD, 0), (NEW, 1):
        Path("tonight.py").write_text(TANKS[source])
        folder = run("run night", code)
        nights.append(summary()["run"])
    yield folder / "report.html"
    hc("diff", *nights, code=1)
    yield folder / f"diff-{nights[0]}.html"
    yield (OUT / "index.html").resolve()


def test_every_kind_of_page_can_be_read_on_a_phone(hc, browser):
    page, faults = browser.new_page(viewport=PHONE), []
    for path in every_kind_of_page(hc):
        page.goto(path.as_uri())
        if page.locator(".chart").count():
            page.wait_for_selector("body[data-charts=drawn]", timeout=120_000)
        faults += [f"{page.title()}: {fault}" for fault in page.evaluate(FAULTS)]
    assert faults == []
