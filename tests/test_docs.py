"""The docs cannot drift from the product unnoticed."""

import re
import shlex
import tomllib
from dataclasses import fields
from pathlib import Path

import click
import pytest

from pipeline import config
from pipeline.cli.app import hardcase
from tests.harness import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def commands(page):
    lines = "".join(blocks(page, "(?:sh|console)")).replace("\\\n", " ").splitlines()
    typed = (line.removeprefix("$ ") for line in lines)
    return [shlex.split(line, comments=True)[1:] for line in typed if line.startswith("hardcase ")]


def test_every_command_in_the_docs_parses():
    found = [words for page in PAGES for words in commands(page)]
    assert len(found) > 20
    for name, *arguments in found:
        hardcase.commands[name].make_context(name, arguments)


def test_every_command_flag_and_key_is_documented():
    text = "".join(page.read_text() for page in PAGES)
    options = [each for command in hardcase.commands.values() for each in command.params]
    names = {each.opts[0] for each in options if isinstance(each, click.Option)}
    tables = (
        config.Config,
        config.Suite,
        config.SolverTable,
        config.ProblemTable,
        config.CompareTable,
    )
    names |= {each.name for table in tables for each in fields(table)} | set(hardcase.commands)
    assert [name for name in names if not re.search(rf"[`\[ ]{name}\b", text)] == []


@each_page
def test_links_lead_somewhere_and_configuration_examples_load(page, tmp_path):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", path.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
    for example in blocks(page, "toml"):
        (tmp_path / "config.toml").write_text(example)
        values = config.load_config(tmp_path / "config.toml").values
        assert all(getattr(values, key) for key in tomllib.loads(example))


def test_the_architecture_page_names_every_package_of_the_engine_and_nothing_that_is_gone():
    text = (ROOT / "docs/architecture.md").read_text()
    assert [
        each.name for each in ROOT.glob("pipeline/[a-z]*/") if f"{each.name}/`" not in text
    ] == []
    named = re.findall(r"`([\w/]+\.(?:py|sql|toml))`", text)
    files = [
        str(path) for top in ("pipeline", "reports", "tests") for path in (ROOT / top).rglob("*")
    ]
    files += map(str, ROOT.iterdir())
    assert [n for n in named if "PROBLEM" not in n and not any(f.endswith(n) for f in files)] == []


def test_the_readmes_tour_gives_what_it_shows(hc):
    readme = ROOT / "README.md"
    Path("sol.py").write_text(blocks(readme, "python")[0])
    typed, *shown = blocks(readme, "console")[0].splitlines()
    said = hc(typed.removeprefix("$ hardcase "), code=1).out
    # The board differs with the hunt's fresh seed.
    for words in ("WA (illegal_move)  sol.py on tanks, size 5", "Before move 1 (tank"):
        assert words in said
        assert any(words in line for line in shown)
    hc("grade tanks sol.py --family samples")
