"""The table of languages, and PyPy for packages."""

import tomllib

import pytest

from pipeline.programs import pypy
from pipeline.programs.languages import load_languages
from pipeline.programs.source import source_from_files
from tests.harness import ROOT

LANGUAGES = load_languages()


def test_each_language_has_a_sample_and_its_trials():
    trials = tomllib.loads((ROOT / "tests/languages/programs.toml").read_text())
    assert (
        {name for name, each in LANGUAGES.items() if each.sample} == set(trials) == set(LANGUAGES)
    )


def test_a_table_of_the_users_changes_only_the_keys_that_it_names():
    own = load_languages({"go": {"suffixes": [".go"], "run": ["mine"]}})["go"]
    assert (own.run, own.build, own.env) == (("mine",), LANGUAGES["go"].build, LANGUAGES["go"].env)


@pytest.mark.parametrize(
    ("code", "minor", "overrides", "language", "note"),
    [
        ("import sys, lib", 9, {}, "pypy", ""),
        ("print(", 9, {}, "pypy", ""),
        ("pass", None, {}, "python", "pypy3 is not installed"),
        ("import numpy.linalg", 9, {}, "python", "imports numpy"),
        ("match 1:\n case 1: pass", 9, {}, "python", "too new"),
        ("match 1:\n case 1: pass", 10, {}, "pypy", ""),
        ("pass", 9, {"python": {"run": ["mine", "{entry}"]}}, "python", ""),
        ("pass", 9, {"pypy": {"run": ["{python}", "{entry}"]}}, "python", ""),
    ],
)
def test_python_moves_to_pypy_if_that_can_run_it(
    monkeypatch, code, minor, overrides, language, note
):
    monkeypatch.setattr(pypy, "_minor_version", lambda tool: minor)
    languages = load_languages(overrides)
    source = source_from_files({"a.py": code.encode(), "lib.py": b""}, languages, entry="a.py")
    moved, said = pypy.on_pypy(source, languages)
    assert (moved.language.name, moved.files, bool(said)) == (language, source.files, bool(note))
    assert note in said
