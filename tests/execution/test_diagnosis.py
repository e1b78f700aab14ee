"""Crashes, sanitizers and the doctor."""

import shutil

import pytest

from pipeline.execution.doctor import examine
from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.observers.crash import explain_crash
from pipeline.execution.sanitizer import Checks, find_faults
from pipeline.model.facts import Stop
from pipeline.model.invocation import Invocation
from pipeline.programs.languages import load_languages
from tests.execution.programs import LIMITS, program
from tests.needs import needs

TOOLS = {"c": "gcc", "cpp": "g++", "java": "javac", "rust": "rustc", "javascript": "node"}
CRASHES = [
    ("a.py", "x = []\nx[0]", "IndexError", "list index out of range (a.py:2: x[0])"),
    ("a.py", "import json\njson.loads('')", "JSONDecodeError", "(a.py:2: json.loads(''))"),
    ("a.py", "exit('gave up')", "exit_code", "exit code 1: gave up"),
    ("a.c", "int *volatile p; int main() { *p = 1; }", "SIGSEGV", "killed by SIGSEGV"),
    ("a.c", "#include <assert.h>\nint main() { assert(0); }", "SIGABRT", "a.c:2: Assertion"),
    ("a.cpp", "int main() { throw 1; }", "SIGABRT", "SIGABRT: int"),
    ("a.rs", 'fn main() {\npanic!("no"); }', "panic", "no (a.rs:2)"),
    ("a.js", "\nnull.x", "TypeError", "(reading 'x') (a.js:2)"),
    (
        "A.java",
        'class A { public static void main(String[] s) {\nInteger.parseInt("x"); } }',
        "NumberFormatException",
        '"x" (A.java:2)',
    ),
]


@pytest.mark.parametrize(("name", "code", "reason", "words"), CRASHES)
def test_a_crash_is_named_with_its_place(machine, name, code, reason, words):
    source = program(code, name)
    if not shutil.which(tool := TOOLS.get(source.language.name, "sh")):
        pytest.skip(f"needs {tool}")
    crash = explain_crash(machine.run(source, b"", LIMITS))
    assert crash.reason == reason
    assert words in crash.message


@needs("g++")
def test_the_sanitizers_show_the_line_at_fault_or_nothing(machine):
    code = """#include <cstdio>
        int main() { int n, *a = new int[4](); scanf("%d", &n);
        int m = n * n;
        return a[n] * m; }"""

    def faults(source, stdin):
        return find_faults(machine, source, Checks.PLAIN, stdin, Invocation(), LIMITS, 5)

    source = program(code, "my sol.cpp")
    assert faults(source, b"1") == []
    (overflow,) = faults(source, b"4")
    assert str(overflow) == "my sol.cpp:4: heap-buffer-overflow\n    return a[n] * m; }"
    assert str(faults(source, b"99999")[0]).startswith("my sol.cpp:3: signed integer")
    assert faults(program("[][0]"), b"") is None


@pytest.mark.slow
def test_the_doctor_runs_each_language_and_tries_each_limit():
    languages = load_languages(
        {
            "absent": {"suffixes": [".a"], "run": ["no-such-runtime"]},
            "wrong": {"suffixes": [".w"], "run": ["cat"], "sample": "?"},
            "unknown": {"suffixes": [".u"], "run": ["cat"]},
        }
    )
    tried = ("python", *TOOLS, "executable", "absent", "wrong", "unknown")
    checkup = examine(choose_isolation("auto"), {name: languages[name] for name in tried})
    expected = {name: "ok" if shutil.which(tool) else "missing" for name, tool in TOOLS.items()}
    expected |= {"python": "ok", "executable": "ok"}
    expected |= {"absent": "missing", "wrong": "broken", "unknown": "untried"}
    assert {check.name: check.health for check in checkup.languages} == expected
    assert checkup.languages[0].version.startswith("Python 3")
    assert checkup.enforced == dict.fromkeys(Stop, True)
    assert checkup.timing_noise > 0
    assert not checkup.healthy
