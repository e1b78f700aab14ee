"""Follows every link of real reports in a browser."""

import shlex
from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import OUT, failures, rows, summary
from tests.needs import needs

pytestmark = needs("chromium")

PROBLEM = """\
from hardcase import Problem, Reject
problem = Problem()

@problem.check
def check(text, output):
    if output.integer() != 2 * int(text):
        raise Reject("not twice the number")

@problem.size
def size(text):
    return int(text)

@problem.family(sizes=range(1, 10))
def small(n, rng):
    return f"{n}\\n"

@problem.family(sizes=range(10, 20))
def large(n, rng):
    return f"{n}\\n"
"""
SOLVERS = {
    "reference.py": "print(2 * int(input()))",
    "old.py": "n = int(input())\nprint(2 * n + (n < 10))",
    "new.py": "n = int(input())\nprint(2 * n + 1)",
    "crashes.py": "n = int(input())\nassert n < 10\nprint(n)",
    "unbuilt.py": "def (",
}
PLAN = "--cases 4 --seed 1"

IN_VIEW = """() => {
  const target = document.querySelector(location.hash || "h1");
  const shown = target?.matches(".failure") ? target.querySelector(".lines") : target;
  const box = shown?.getBoundingClientRect();
  const folded = target?.matches("tr") && target.querySelector("details:not([open])");
  return shown?.checkVisibility() && box.top >= 0 && box.top < innerHeight - 20 && !folded;
}"""
HIDE_ALL = """() => {
  for (const fold of document.querySelectorAll("details")) fold.open = false;
}"""


@pytest.fixture
def page(browser, hc):
    Path("twice.py").write_text(PROBLEM)
    for name, source in SOLVERS.items():
        Path(name).write_text(source + "\n")
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    yield page
    page.close()
    assert errors == []


def follow_every_link(page, path):
    """Each place that the page links to must then be open and in view. Returns those places."""
    start = path.absolute().as_uri()
    page.goto(start)
    hrefs = page.locator("a[href]").evaluate_all("all => all.map(a => a.getAttribute('href'))")
    for href in dict.fromkeys(hrefs):
        if page.url.partition("#")[0] != start:
            page.goto(start, wait_until="domcontentloaded")
        page.evaluate(HIDE_ALL)
        with page.expect_navigation(wait_until="domcontentloaded"):
            page.locator(f"a[href='{href}']").first.evaluate("link => link.click()")
        page.wait_for_function(IN_VIEW, timeout=20_000)
        assert "does not hold that failure" not in page.inner_text("main"), href
    page.goto(start)
    return hrefs


def opened_by(page, link):
    """The text of what the link leads to, which must be in view."""
    with page.expect_navigation(wait_until="domcontentloaded"):
        link.click()
    page.wait_for_function(IN_VIEW)
    return page.inner_text(":target")


def assert_each_row_opens_its_own_case(hc, page, path):
    unsaved = 0
    for row in range(4):
        page.goto(path.absolute().as_uri())
        link = page.locator(
            "tr:has(.prose) td.name a[href*='#failure-'], td.name a[href^='#case-']"
        )
        case = link.nth(row).inner_text()
        text = opened_by(page, link.nth(row))
        assert f" on {case}" in text
        if "was not saved" in text:
            unsaved += 1
            _, *words = shlex.split(page.text_content(":target code"))
            size = next(each["size"] for each in rows() if each["case"] == case)
            assert hc(*words, "--json", code=1).json["size"] == int(size)
    assert unsaved == 3


def unlinked(page, selector):
    return page.locator(selector).evaluate_all(
        "all => all.filter(e => !e.closest('a[href]') && !e.querySelector('a[href]')).length"
    )


@pytest.mark.slow
def test_every_mark_of_a_grade_report_opens_its_evidence_every_time(hc, page):
    hc(f"grade twice.py {' '.join(SOLVERS)} {PLAN}", code=1)
    hrefs = follow_every_link(page, OUT / "latest/report.html")
    assert {f"#failure-{each['id']}" for each in failures()} < set(hrefs)
    assert "../index.html" in hrefs
    assert page.locator(".grid td.bad").count() == 5
    assert unlinked(page, ".grid td.bad, #solvers .badge.bad") == 0

    large, small = page.locator(".grid tr", has_text="new.py").get_by_role("link", name="WA").all()
    assert "Found on small" in opened_by(page, small)
    assert "new.py on large" in opened_by(page, large)
    _, *words = shlex.split(page.text_content(":target code"))
    assert hc(*words, "--json", code=1).json["size"] >= 10
    assert "has no case 'other'" in hc(*words, "--case=other", code=2).err
    Path("twice.py").write_text(PROBLEM.replace("{n}", "{n + 1}"))
    assert "its generator has changed" in hc(*words, code=2).err

    cell = page.locator(".grid tr", has_text="crashes.py").get_by_role("link", name="RE")
    for _ in range(2):
        page.evaluate(HIDE_ALL)
        cell.last.click()
        page.wait_for_function(IN_VIEW)
        assert "AssertionError" in page.inner_text(".failure[open]")


@pytest.mark.slow
def test_a_regressed_comparison_shows_a_newly_broken_case_and_links_each_case(hc, page):
    hc(f"compare twice.py old.py new.py {PLAN}", code=1)
    (shown,) = [each for each in failures() if each["solver"] == "new.py"]
    assert (shown["family"], shown["label"]) == ("large", "new")
    assert "new.py on" in hc("show").out
    follow_every_link(page, OUT / "runs" / summary()["run"] / "report.html")
    assert "new.py (new) against old.py (old)" in page.title()
    assert page.locator("#comparison tbody tr").count() == 4
    assert unlinked(page, "#comparison td.name") == 0
    assert_each_row_opens_its_own_case(hc, page, OUT / "latest/report.html")


@pytest.mark.slow
def test_each_case_of_a_diff_opens_itself_and_a_test_file_can_be_run_again(hc, page):
    Path("tests").mkdir()
    for n in 1, 2, 3, 4:
        Path(f"tests/it's {n}.in").write_text(f"{n}\n")
    runs = []
    for source, code in ("reference.py", 0), ("new.py", 1):
        Path("sol.py").write_text(SOLVERS[source] + "\n")
        hc("grade twice.py sol.py --tests tests", code=code)
        runs.append(summary()["run"])
    hc("diff", *runs, code=1)
    assert_each_row_opens_its_own_case(hc, page, OUT / "runs" / runs[1] / f"diff-{runs[0]}.html")


@pytest.mark.slow
def test_a_diff_and_the_history_lead_to_the_run_that_holds_the_evidence(hc, page):
    runs = []
    for source, code in ("old.py", 1), ("old.py", 0), ("crashes.py", 1), ("unbuilt.py", 1):
        Path("sol.py").write_text(SOLVERS[source] + "\n")
        hc(f"grade twice.py sol.py {PLAN} --fail-on new", code=code)
        runs.append(summary()["run"])
    hc("diff", runs[0], runs[2], code=1)
    hrefs = follow_every_link(page, OUT / "runs" / runs[2] / f"diff-{runs[0]}.html")
    assert any(f"{runs[0]}/report.html#failure-" in href for href in hrefs)
    follow_every_link(page, OUT / "index.html")
    counts = [(run["new_failures"], run["known_failures"]) for run in hc("history --json").json]
    assert counts == [(1, 0), (0, 1), (1, 1), (1, 0)]
    page.goto((OUT / "index.html").absolute().as_uri())
    page.locator("a.tile").nth(2).click()
    page.wait_for_function(IN_VIEW)
    page.get_by_text("known since").first.click()
    page.get_by_role("link", name=f"run {runs[0]}").click()
    page.wait_for_url(f"**/{runs[0]}/report.html#failure-*")
    page.wait_for_function(IN_VIEW)


@pytest.mark.slow
def test_a_student_can_download_a_shown_test(hc, page):
    test = {"p/big.in": "12345 " * 100_000 + "\n", "p/big.ans": "1\n"}
    write_files(Path(), test | {"class/ana.py": "print(0)"})
    hc("grade p class", code=1)
    page.goto((OUT / "latest/feedback/ana.py.html").absolute().as_uri())
    with page.expect_download() as saved:
        page.get_by_role("link", name="input").click()
    assert saved.value.suggested_filename == "big.in"
    assert saved.value.path().read_text() == test["p/big.in"]
