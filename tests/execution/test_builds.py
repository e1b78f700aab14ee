import multiprocessing
import shutil
from dataclasses import replace

import pytest

from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import BuildError, Machine, MissingLanguage
from pipeline.model.errors import JudgeError
from pipeline.programs.flags import with_flags
from pipeline.programs.languages import load_languages
from pipeline.programs.source import script_source, source_from_files
from tests.execution.programs import LANGUAGES, LIMITS, program, write
from tests.needs import needs

OFF = choose_isolation("off")


def toy(folder, compiler='cp "$1" "$2"'):
    """A program whose compiler is a script that notes each of its starts."""
    write(folder, {"cc": f"#!/bin/sh\necho >> {folder}/starts\n{compiler}\n"})
    (folder / "cc").chmod(0o755)
    build = [str(folder / "cc"), "{entry}", "{binary}", "{flags}"]
    languages = load_languages({"toy": {"suffixes": [".toy"], "build": build, "run": ["{binary}"]}})
    return source_from_files({"a.toy": b"echo hello", "a.h": b""}, languages)


def starts(folder, source):
    with Machine(OFF, folder / "cache") as machine:
        assert machine.run(source, b"", LIMITS).stdout == b"hello\n"
    return len((folder / "starts").read_text())


def test_a_build_is_redone_only_for_a_changed_header_flag_or_compiler(tmp_path):
    source = toy(tmp_path)
    assert [starts(tmp_path, source), starts(tmp_path, source)] == [1, 1]
    assert starts(tmp_path, replace(source, files={**source.files, "a.h": b"1"})) == 2
    assert starts(tmp_path, replace(source, flags=("-g",))) == 3
    assert starts(tmp_path, toy(tmp_path, 'cat "$1" > "$2"')) == 4


def test_processes_that_build_at_once_compile_once(tmp_path):
    source = toy(tmp_path, 'sleep 0.2; cp "$1" "$2"')
    fork = multiprocessing.get_context("fork")
    workers = [fork.Process(target=starts, args=(tmp_path, source)) for _ in range(3)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert ([worker.exitcode for worker in workers], starts(tmp_path, source)) == ([0] * 3, 1)


def test_a_cache_that_is_deleted_or_damaged_is_no_crash(isolation, tmp_path):
    source = program("print(1)")
    with Machine(isolation, tmp_path) as machine:
        machine.run(source, b"", LIMITS)
        shutil.rmtree(tmp_path / "builds")
        assert machine.run(source, b"", LIMITS).stdout == b"1\n"
    next(tmp_path.rglob("sol.py")).write_bytes(b"")
    with Machine(isolation, tmp_path) as machine:
        assert machine.run(source, b"", LIMITS).stdout == b"1\n"


@pytest.mark.parametrize("compiler", ["kill -9 $$", 'cp "$1" /dev/full'])
def test_a_killed_compiler_or_a_full_disk_is_not_the_sources_fault(tmp_path, compiler):
    with Machine(OFF, tmp_path) as machine, pytest.raises(JudgeError, match=r"killed|No space"):
        machine.build(toy(tmp_path, compiler))


def test_an_unwritable_cache_and_a_missing_tool_are_named(tmp_path):
    source = toy(tmp_path)
    with pytest.raises(JudgeError, match="cannot build in"):
        Machine(OFF, tmp_path / "cc").build(source)
    (tmp_path / "cc").unlink()
    with pytest.raises(MissingLanguage, match="cc is not installed"):
        Machine(OFF, tmp_path).build(source)
    with pytest.raises(MissingLanguage, match="no-such-shell"):
        Machine(OFF, tmp_path).build(program("#!/usr/bin/env no-such-shell", "sol"))


@needs("gcc")
def test_a_failed_build_gives_the_compilers_words_whatever_they_quote(machine):
    with pytest.raises(BuildError, match=r"^my sol.c:1:2: error: #error No space"):
        machine.build(program("#error No space left on device", "my sol.c"))


@needs("gcc")
def test_c_is_linked_statically_where_that_works(machine):
    code = "#include <sys/auxv.h>\nint main() { return getauxval(AT_BASE) ? 2 : 1; }"
    source = program(code, "-풀이 1.c")
    assert machine.run(source, b"", LIMITS).status == 1
    assert machine.run(with_flags(source, ["-fsanitize=address"]), b"", LIMITS).status == 2


@needs("gcc")
def test_units_are_linked_and_headers_come_from_include_folders(machine, tmp_path):
    write(tmp_path, {"kit/all": '#include "n.h"', "kit/n.h": "#define N 4", "answer": "42"})
    main = (
        '#include <kit/all>\n#include "in.c"\nint two(); int main() { return N + one() + two(); }'
    )
    others = {"in.c": "int one() { return 1; }", "two.c": "int two() { return TWO; }"}
    source = with_flags(program(main, "a.c", others), ["-I", str(tmp_path), "-DTWO=2"])
    assert machine.run(source, b"", LIMITS).status == 7
    assert len(with_flags(program("#include <answer>", "a.c"), [f"-I{tmp_path}"]).files) == 1


@needs("javac")
def test_java_runs_with_a_package_and_a_class_unlike_its_file_name(machine):
    code = """package 과제.one; // public class Decoy {
        class Helper { static String word = "é}"; }
        public class 풀이 { public static void main(String[] args) {
            System.out.println(Helper.word); args[3] = ""; } }"""
    source = source_from_files({"my sol.java": code.encode("utf-16")}, LANGUAGES)
    run = machine.run(source, b"", LIMITS)
    assert run.stdout.decode() == "é}\n"
    assert b"(my sol.java:4)" in run.stderr


def test_scripts_build_and_run(machine):
    made = script_source({"build": b"#!/bin/sh\r\necho 'echo made' > run\r\n"})
    assert machine.run(made, b"", LIMITS).stdout == b"made\n"
    with pytest.raises(BuildError, match="no file called run"):
        machine.build(script_source({"build": b"true"}))


def test_a_damaged_executable_is_its_own_fault(machine):
    run = machine.run(source_from_files({"sol": b"\x7fELF" + bytes(60)}, LANGUAGES), b"", LIMITS)
    assert run.status == 126
    assert b"Exec format error" in run.stderr
