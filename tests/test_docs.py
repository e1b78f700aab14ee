"""The docs cannot drift from the product unnoticed."""

import re
import shlex
import tomllib
from dataclasses import astuple, is_dataclass
from pathlib import Path
from typing import get_args, get_origin

import click
import pytest

from pipeline.cli.app import hardcase
from pipeline.programs.language_table import LanguageTable
from pipeline.settings import config
from tests.files import write_files
from tests.harness import ROOT
from tests.needs import needs

README, REFERENCE = ROOT / "README.md", ROOT / "docs/reference"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def commands(page):
    lines = "".join(blocks(page, "(?:sh|console)")).replace("\\\n", " ").splitlines()
    typed = (line.removeprefix("$ ") for line in lines)
    return [shlex.split(line, comments=True)[1:] for line in typed if line.startswith("hardcase ")]


def links(page):
    found = re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text())
    return [((page.parent / (target or page.name)).resolve(), anchor) for target, anchor in found]


def rows(page, heading):
    """The names that open a code span in the first cell of a table row, in one section."""
    text = (REFERENCE / page).read_text()
    section = text.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    cells = re.findall(r"^\| (`.*?) \| \S", section, re.M)
    return {name for cell in cells for name in re.findall(r"(?:^|, )`([\w-]+)", cell)}


def test_every_command_in_the_docs_parses():
    found = [words for page in PAGES for words in commands(page)]
    assert len(found) > 20
    for name, *arguments in found:
        hardcase.commands[name].make_context(name, arguments)


def test_every_command_has_a_row_and_every_row_a_command():
    assert rows("commands.md", "Commands") == set(hardcase.commands)


def test_every_flag_has_a_row_and_every_row_a_flag():
    options = [each for command in hardcase.commands.values() for each in command.params]
    flags = {name for each in options if isinstance(each, click.Option) for name in each.opts}
    assert rows("commands.md", "Flags") == flags


def keys_by_heading():
    """The keys of each table of the configuration, under the heading that it has in the docs."""
    found = {"Top-level keys": set()}
    for key, kind in config.keys_of(config.Config).items():
        if key == "languages":
            found["`[languages.NAME]`"] = {*LanguageTable.model_fields, "time_multiplier"}
        elif get_origin(kind) is dict:
            found[f"`[{key}.NAME]`"] = set(config.keys_of(get_args(kind)[1]))
        elif is_dataclass(kind):
            found[f"`[{key}]`"] = set(config.keys_of(kind))
        else:
            found["Top-level keys"].add(key)
    return found


@pytest.mark.parametrize("heading", keys_by_heading())
def test_every_key_has_a_row_under_its_own_table_and_every_row_a_key(heading):
    assert rows("configuration.md", heading) == keys_by_heading()[heading]


def test_the_readme_or_the_references_index_links_to_every_page():
    linked = {path for index in (README, REFERENCE / "README.md") for path, _ in links(index)}
    assert set(PAGES) - linked == {README}


@each_page
def test_links_lead_somewhere_and_configuration_examples_load(page, tmp_path):
    for path, anchor in links(page):
        assert path.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", path.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
    for example in blocks(page, "toml"):
        (tmp_path / "config.toml").write_text(example)
        values = config.load_config(tmp_path / "config.toml").values
        by_key = dict(zip(config.keys_of(values), astuple(values), strict=True))
        assert all(by_key[key] for key in tomllib.loads(example))


def test_the_architecture_page_names_every_package_of_the_engine_and_nothing_that_is_gone():
    text = (ROOT / "docs/architecture.md").read_text()
    assert [
        each.name for each in ROOT.glob("pipeline/[a-z]*/") if f"{each.name}/`" not in text
    ] == []
    named = re.findall(r"`([\w/]+\.(?:py|sql|toml))`", text)
    tops = ("pipeline", "generators", "reports", "tests")
    files = [str(path) for top in tops for path in (ROOT / top).rglob("*")]
    files += map(str, ROOT.iterdir())
    assert [n for n in named if "PROBLEM" not in n and not any(f.endswith(n) for f in files)] == []


def assert_shows(hc, session, code=0):
    typed, *shown = session.splitlines()
    said = hc(typed.removeprefix("$ hardcase "), code=code).out
    for excerpt in "\n".join(shown).split("…"):
        assert excerpt.strip("\n") in said


def test_the_guides_statement_gives_the_format_that_it_shows(hc):
    guide = ROOT / "docs/guide/describe-the-input.md"
    Path("pasted.txt").write_text(blocks(guide, "text")[0])
    assert_shows(hc, blocks(guide, "console")[0])


@pytest.mark.slow
@needs("g++")
def test_the_readmes_own_problem_gives_what_it_shows(hc):
    kinds = {"pasted.txt": "text", "subarray/brute.py": "python", "sol.cpp": "cpp"}
    write_files(Path(), {name: blocks(README, kind)[0] for name, kind in kinds.items()})
    init, stress = blocks(README, "console")[:2]
    assert_shows(hc, init)
    assert_shows(hc, stress, code=1)
    hc("init folder by_hand")
    hc("stress ./by_hand sol.cpp --cases 200 --sanitize off")


def test_the_readmes_tour_gives_what_it_shows(hc):
    Path("sol.py").write_text(blocks(README, "python")[1])
    typed, *shown = blocks(README, "console")[2].splitlines()
    said = hc(typed.removeprefix("$ hardcase "), code=1).out
    # The board differs with the hunt's fresh seed.
    for words in ("WA (illegal_move)  sol.py on tanks, size 5", "Before move 1 (tank"):
        assert words in said
        assert any(words in line for line in shown)
    hc("grade tanks sol.py --family samples")
