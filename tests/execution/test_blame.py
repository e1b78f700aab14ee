"""A right program is not blamed for the machine, and a wrong one cannot blame the machine."""

import os
import resource
import subprocess
import sys
from dataclasses import replace

import pytest

from pipeline.execution.launching.process_limits import AddressLimit
from pipeline.execution.launching.sandbox import choose_isolation, remedy
from pipeline.execution.machine import BuildError, Machine
from pipeline.execution.observers.crash import explain_crash
from pipeline.model.errors import JudgeError
from pipeline.model.facts import Execution, Start, Stop, Usage
from pipeline.programs.languages import load_languages
from pipeline.programs.source import source_from_files
from tests.execution.programs import LANGUAGES, LIMITS, program, write
from tests.needs import needs

OFF = choose_isolation("off")


@pytest.mark.parametrize("start", [Start.FRESH, Start.FORKED])
def test_a_program_may_raise_its_stack_limit(machine, start):
    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    source = program(f"import resource as r; r.setrlimit(r.RLIMIT_STACK, ({hard}, {hard}))")
    assert machine.run(source, b"", LIMITS, start=start).status == 0


def test_a_fork_has_the_frames_of_a_fresh_interpreter_under_any_limit(machine):
    source = program("""
        import sys
        def dive(depth):
            try: return dive(depth + 1)
            except RecursionError: return depth
        for limit in (sys.getrecursionlimit(), 20, 3000):
            sys.setrecursionlimit(limit)
            print(sys.getrecursionlimit(), dive(0))
        sys.setrecursionlimit(2**31 - 1)""")
    fresh = machine.run(source, b"", LIMITS)
    forks = machine.run_many(source, [b""] * 20, LIMITS, start=Start.FORKED, within_s=60)
    assert {(run.stdout, run.status) for run in forks} == {(fresh.stdout, 0)}


@pytest.mark.slow
@needs("javac")
def test_garbage_leaves_java_room_for_a_deep_stack(machine):
    code = """class A { static int f(int n) { return n == 0 ? 0 : 1 + f(n - 1); }
        public static void main(String[] a) { int[][] k = new int[20][];
            for (int i = 0; i < 400; i++) k[i % 20] = new int[1 << 19];
            System.out.println(f(2000000) + k[3][3]); } }"""
    run = machine.run(program(code, "A.java"), b"", LIMITS)
    assert (run.stop, run.stdout) == (None, b"2000000\n")
    assert run.usage.memory_mib < LIMITS.memory_mib


@pytest.mark.parametrize(
    "code",
    [
        "# сумма\nimport lib; print(lib.N)".encode("cp1251"),
        "# coding: utf-8\nimport lib; print(lib.N) # 두 수의 합".encode("cp949"),
        "# coding: cp1251\nprint(ord('ж') - 1075)".encode("cp1251"),
    ],
)
def test_python_may_have_text_in_a_legacy_encoding(machine, code):
    files = {"a.py": code, "lib.py": "N = 3 # résumé".encode("latin1")}
    source = source_from_files(files, LANGUAGES, entry="a.py")
    assert machine.run(source, b"", LIMITS).stdout == b"3\n"


@needs("gcc")
def test_a_source_cannot_forge_a_full_disk(machine):
    with pytest.raises(BuildError, match="No space left on device"):
        machine.build(program("#error No space  left on device\nint main(){}", "a.c"))


def toy(**keys):
    table = {"suffixes": [".toy"], "run": ["sh", "{entry}"], "sample": "exit 0"} | keys
    return source_from_files({"a.toy": b"echo full >&2; exit 1"}, load_languages({"toy": table}))


@pytest.mark.parametrize(
    ("compiler", "error", "words"),
    [
        ("echo no back end >&2; exit 1", JudgeError, "no toy program can be built: no back end"),
        ('sh "$0"', BuildError, "full"),
        ('sh "$0" && echo no solve function >&2 && exit 1', BuildError, "full"),
    ],
)
def test_an_error_that_any_source_gets_is_the_compilers_own(machine, compiler, error, words):
    with pytest.raises(error, match=words):
        machine.build(toy(build=["sh", "-c", compiler, "{entry}"]))


@pytest.fixture
def limited(monkeypatch, tmp_path):
    for module in ("machine", "building.builds"):
        limit = AddressLimit("-v", 1 << 20)
        monkeypatch.setattr(f"pipeline.execution.{module}.address_limit", lambda x=limit: x)
    with Machine(OFF, tmp_path) as machine:
        yield machine


def test_under_a_ulimit_a_failure_counts_only_if_the_sample_works(limited):
    assert limited.run(toy(), b"", LIMITS).status == 1
    with pytest.raises(BuildError):
        limited.build(toy(build=["sh", "{entry}"]))
    for broken in (toy(sample="exit 1"), toy(build=["false"])):
        with pytest.raises(JudgeError, match="`ulimit -v 1048576` leaves too little"):
            limited.run(broken, b"", LIMITS)


def test_a_ulimit_below_the_memory_limit_gives_no_mle(limited):
    assert limited.run(toy(out_of_memory="full"), b"", LIMITS).stop is Stop.MEMORY
    with pytest.raises(JudgeError, match="ulimit -v unlimited"):
        limited.run(toy(out_of_memory="full"), b"", replace(LIMITS, memory_mib=2048))


@needs("gcc")
def test_a_header_on_the_cpath_is_named_with_its_flag(machine, tmp_path, monkeypatch):
    write(tmp_path, {"kit.h": ""})
    monkeypatch.setenv("CPATH", f"/nowhere:{tmp_path}")
    with pytest.raises(BuildError, match=f"kit.h: .*your CPATH, so pass --cflags=-I{tmp_path}\n"):
        machine.build(program("#include <kit.h>", "a.c"))


def test_a_module_on_the_pythonpath_is_named_with_its_key(machine, tmp_path, monkeypatch):
    write(tmp_path, {"lib/kit.py": "print(1)"})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "lib"))
    monkeypatch.chdir(tmp_path)
    said = machine.run(program("import kit"), b"", LIMITS).stderr.decode()
    assert 'put python_path = ["lib"] in config.toml' in said
    assert b"PYTHONPATH" not in machine.run(program("import other"), b"", LIMITS).stderr


def test_a_blocked_sandbox_is_given_its_remedy(tmp_path):
    words = "bwrap: setting up uid map: Permission denied"
    assert "user namespaces" in remedy(words, tmp_path)
    write(tmp_path, {"kernel/apparmor_restrict_unprivileged_userns": "1\n"})
    assert "sysctl -w kernel.apparmor_restrict_unprivileged_userns=0" in remedy(words, tmp_path)


@pytest.mark.usefixtures("sandbox")
def test_the_sandbox_works_for_an_interpreter_started_by_a_relative_path(tmp_path):
    code = "from pipeline.execution.launching.sandbox import *; choose_isolation('on')"
    command = [os.path.relpath(sys.executable, tmp_path), "-c", code]
    assert subprocess.run(command, cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("stderr", "reason", "place"),
    [
        ("panic: boom\n\ngoroutine 1 [running]:\nmain.main()\n\ta.go:2 +0x18\n", "panic", "a.go:2"),
        ("a.rb:1:in `/': divided by 0 (ZeroDivisionError)\n", "ZeroDivisionError", "a.rb:1"),
        ("Fatal error: exception Not_found\n", "Not_found", ""),
        ("Fatal error: Uncaught TypeError: no in a.php:1\n", "TypeError", ""),
        ("Unhandled Exception:\nSystem.FormatException: no\n", "FormatException", ""),
        ("Runtime error 201 at $0000000000401090\n", "runtime_error_201", ""),
        ("Illegal division by zero at a.pl line 1.\n", "die", ""),
        ("wrong answer at line 1\n", "exit_code", ""),
    ],
)
def test_each_runtimes_last_words_are_read(stderr, reason, place):
    crash = explain_crash(Execution(1, None, Usage(0, 0, 0), b"", stderr.encode()))
    assert (crash.reason, crash.place) == (reason, place)


def test_stderr_that_looks_like_ours_is_no_fault_of_ours():
    assert (
        explain_crash(Execution(-6, None, Usage(0, 0, 0), b"", b"hardcase: ")).reason == "SIGABRT"
    )
