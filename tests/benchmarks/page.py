"""The size of a large run's report, and how soon it opens."""

import shutil
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks.timing import PROGRAMS, hardcase


def measure():
    """a C++ solver that miscounts on about a tenth of its cases; a small run is the baseline"""
    source = (PROGRAMS / "solver.cpp").read_text()
    Path("sol.cpp").write_text(source.replace("<< count <<", "<< count + (count % 9 == 4) <<"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for cases in (100, 100_000):
            _, summary = hardcase(f"stress tanks sol.cpp --keep-going --cases {cases} --size 5..20")
            report, page = Path("hardcase-out/latest/report.html").resolve(), browser.new_page()
            start = time.monotonic()
            page.goto(report.as_uri())
            page.wait_for_selector("body[data-charts]")
            print(
                f"{cases:,} cases, {summary['verdicts']['WA']:,} failures: "
                f"{report.stat().st_size / 1e6:.1f} MB, drawn in {time.monotonic() - start:.1f} s",
                flush=True,
            )
