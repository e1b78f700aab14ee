"""A night's log and its summary.md hold the input and the faulty line."""

from pathlib import Path

from markdown_it import MarkdownIt

from reports.brief import brief_lines
from tests.files import write_files
from tests.harness import OUT
from tests.reports.samples import failure, rows, run

FINDING = "lib/sum.h:7: signed integer overflow\n    total += *next; // `a` <b>"


def test_a_suites_log_and_summary_hold_the_input_and_the_line_as_text(hc):
    text = "```\n::error::<b>@team</b>\x1b[2J\n"
    files = {"p/1.in": text, "p/1.ans": "1\n", "sol.py": "print(1 // len([]))\n"}
    suite = '[suites.night]\nproblems = ["./p"]\nsolvers = ["sol.py"]\n'
    write_files(Path(), files | {"config.toml": suite})
    log = hc("run night -j 1 --shrink-time 0", code=1).out
    shown = ["input:", "| ```", r"| ::error::<b>@team</b>\x1b[2J"]
    assert "".join(f"  {line}\n" for line in shown) in log
    assert "sol.py:1: print(1 // len([]))" in log
    page = (OUT / "latest/summary.md").read_text()
    blocks = MarkdownIt().parse(page)
    assert [each.content.splitlines() for each in blocks if each.type == "code_block"] == [shown]
    assert "sol.py:1: print(1 // len([]))" in MarkdownIt().render(page)


def test_a_summary_holds_the_sanitizers_line(written):
    failures = [failure("s", sanitizer=FINDING, input=b"2\n")]
    page = written(run(rows("s", verdict="WA"), failures=failures, exit_code=1)) / "summary.md"
    (block,) = (each for each in MarkdownIt().parse(page.read_text()) if each.type == "code_block")
    assert block.content.splitlines() == [
        "sanitizer: lib/sum.h:7: signed integer overflow",
        "| total += *next; // `a` <b>",
        "input:",
        "| 2",
    ]


def test_of_a_large_input_only_the_start_is_shown():
    tall = brief_lines(failure("s", input=b"1\n" * 13))
    assert tall == ["input (the start of 26 bytes):", *["| 1"] * 12]
    wide = brief_lines(failure("s", input=b"1" * 5000))
    assert wide == ["input (the start of 5,000 bytes):", "| " + "1" * 400]
