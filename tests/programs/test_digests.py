"""A program's digest follows the user's changes, and not ours to the table of languages."""

from dataclasses import replace

import pytest

from pipeline.programs import languages
from pipeline.programs.languages import load_languages
from pipeline.programs.source import Source, source_from_files

PERL = {"suffixes": [".pl"], "run": ["perl", "{entry}"]}
# As the release d07f0aa gave them.
RELEASED = [
    ("a.py", {}, "dde9efeedc3a7e80"),
    ("a.c", {}, "2bea8915d22411b3"),
    ("a.cpp", {}, "e14a7c55c08678f5"),
    ("a.java", {}, "93e1c1847ef33174"),
    ("a.rs", {}, "61053220a10be32c"),
    ("a.js", {}, "b9611135e96a0b92"),
    ("a.sh", {}, "61e7eadda9edcbe9"),
    ("a.java", {"java": {"runtime_mib": 9}}, "f476c3ef14af1129"),
    ("a.cpp", {"cpp": {"build": ["cc"]}}, "ea0cef9bcd1ea607"),
    ("a.pl", {"perl": PERL}, "400cb305ccb24be3"),
]


def program(name, overrides):
    return source_from_files({name: b"x"}, load_languages(overrides))


@pytest.mark.parametrize(("name", "overrides", "digest"), RELEASED)
def test_a_program_keeps_its_released_digest(name, overrides, digest):
    assert program(name, overrides).digest[:16] == digest


def test_our_change_to_a_language_shows_only_in_the_exact_digest(monkeypatch):
    before = program("a.java", {})
    stored, digest = before.to_bytes(), before.digest
    edited = replace(before.language, run=("java", "-new"), env=("A=1",), version=())
    monkeypatch.setattr(languages, "_built_in", lambda: {"java": edited})
    after = program("a.java", {})
    assert (after.language, after.digest) == (edited, digest)
    assert after.exact_digest != before.exact_digest
    assert Source.from_bytes(stored).language == before.language
    assert program("a.java", {"java": {"run": ["mine"]}}).digest != digest
