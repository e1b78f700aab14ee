import shutil

import pytest

from pipeline.files.cache import cache_folder
from reports.files import write_run


@pytest.fixture(scope="session")
def cache():
    return cache_folder()


@pytest.fixture
def written(tmp_path, cache):
    """Writes the files of a run, and returns their folder."""

    def write(run):
        write_run(run, tmp_path / run.id, cache)
        return tmp_path / run.id

    return write


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails if the page logs anything or asks for anything else."""
    page = browser.new_page()
    trouble, visited = [], set()
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(str(error)))
    page.on("request", lambda request: request.url in visited or trouble.append(request.url))

    def open_file(path):
        visited.add(path.as_uri())
        page.goto(path.as_uri())
        if page.locator(".chart").count():
            page.wait_for_selector("body[data-charts=drawn]", timeout=120_000)
        return page

    yield open_file
    page.close()
    assert trouble == []
