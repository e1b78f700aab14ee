"""Headers, encodings, shells and interpreters, as users have them."""

from pathlib import Path

import pytest

from pipeline.problems.comparison.tokens import TokenComparison
from pipeline.programs import pypy
from tests.execution.programs import write
from tests.harness import verdicts
from tests.needs import needs

TEST = {"p/tests/1.in": "1", "p/tests/1.ans": "1"}


@needs("gcc")
@pytest.mark.parametrize(("header", "flags"), [("kit/ok.h", "-DBAD -I kit"), ("p/ok.h", "")])
def test_a_checker_finds_a_header_beside_it_or_by_the_flags(hc, header, flags):
    checker = """#include <ok.h>
        #ifndef BAD
        int main(int n, char **v) { return fgetc(fopen(v[2], "r")) != '1'; }
        #endif"""
    write(Path(), TEST | {header: "#include <stdio.h>", "p/checker.c": checker, "a.sh": "echo 1"})
    hc("grade p a.sh -j 1 --convention testlib --cflags", flags)
    assert verdicts() == {"a.sh": {"AC"}}


def test_numpy_is_seeded_wherever_a_generator_imports_it(hc):
    draw = "def draw():\n from numpy import random as r\n return r.rand(), r.RandomState().rand()"
    write(Path(), {"p/gen.py": "import lib; print(lib.draw())", "p/lib.py": draw, "p/brute.py": ""})
    first, again, other = (hc(f"gen p gen --seed {seed}").out for seed in (1, 1, 2))
    assert first == again != other


def test_a_package_has_bash_prolog_and_python_without_pypy(hc, monkeypatch):
    monkeypatch.setattr(pypy, "_minor_version", lambda tool: None)
    accepted = {"a.sh": "read -a v; echo ${v[0]}", "b.pl": "main :- write(1).", "c.py": "print(1)"}
    files = {f"submissions/accepted/{name}": code for name, code in accepted.items()}
    files["problem.yaml"] = "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n"
    files["problem.yaml"] += "languages: [bash, prolog, python3]"
    write(Path("p"), files | {"data/secret/1.in": "1 2", "data/secret/1.ans": "1"})
    result = hc("grade p -j 1")
    assert verdicts() == {"accepted/a.sh": {"AC"}, "accepted/c.py": {"AC"}}
    assert "pypy3 is not installed" in result.out + result.err


def test_the_local_scheduler_overrides_a_configured_cluster(hc):
    write(Path(), TEST | {"a.sh": "echo 1", "config.toml": 'scheduler = "no such cluster"'})
    hc("grade p a.sh -j 1 --scheduler local")
    assert verdicts() == {"a.sh": {"AC"}}


def test_an_answer_in_a_legacy_encoding_keeps_its_bytes_and_is_named():
    answer = "café".encode("latin1")
    assert not TokenComparison().judge(answer + b"\n", answer).reason
    assert "the answer is not UTF-8" in TokenComparison().judge("café".encode(), answer).message
