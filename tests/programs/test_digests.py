"""A program's digest follows the user's changes, and not ours to the table of languages."""

import json
from dataclasses import replace

import pytest

from pipeline.programs import languages
from pipeline.programs.languages import load_languages
from pipeline.programs.source import Source, source_from_files

AWK = {"suffixes": [".awk"], "run": ["awk", "-f", "{entry}"]}


def program(name, overrides):
    return source_from_files({name: b"x"}, load_languages(overrides))


@pytest.mark.parametrize(
    ("name", "overrides", "stored"),
    [
        ("a.java", {}, {"name": "java", "run": ["java", "-older"], "syntax": "java"}),
        ("a.awk", {"awk": AWK}, {"name": "awk", **AWK}),
    ],
)
def test_a_program_that_an_older_release_stored_is_still_the_same(name, overrides, stored):
    head = {"format": 1, "language": stored, "entry": name, "flags": [], "files": [[name, 2]]}
    source = Source.from_bytes(json.dumps(head).encode() + b"\nx\n")
    assert source.digest == program(name, overrides).digest
    assert source.language.run == tuple(stored["run"])


def test_every_change_of_the_users_gives_another_digest_which_is_stored():
    plain = program("a.cpp", {})
    changed = [
        plain,
        plain.by_standard("gnu++17"),
        replace(plain, files={"a.cpp": b"y"}),
        replace(plain, env=("A=1",)),
        replace(plain, among_its_files=True),
        program("a.cpp", {"cpp": {"static": []}}),
        program("a.cpp", {"cpp": {"static": ["-static"]}}),
    ]
    assert len({source.digest for source in changed}) == len(changed)
    assert [Source.from_bytes(source.to_bytes()) for source in changed] == changed
    assert program("a.cpp", {"cpp": {"start": "reused"}}).digest == plain.digest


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
