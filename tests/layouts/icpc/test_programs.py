"""How a package's submissions and validators are found, built and started."""

from dataclasses import replace

import pytest

from pipeline.execution.machine import Machine
from pipeline.model.errors import InvalidInput
from pipeline.model.facts import Limits
from pipeline.programs.source import Source, read_source
from tests.layouts.icpc.files import CURRENT, NO_TESTS
from tests.problems.files import LANGUAGES, write

AMPLE = Limits(10, 20, 1024, 8)


def test_scripts_for_the_answers_may_lie_beside_the_output_validator(package):
    files = {f"output_validators/{name}": "" for name in ("v.py", "a.ctd", "a.viva.template")}
    assert len(package(files | {"problem.yaml": "validation: custom"}).definition.checkers) == 1


def test_what_a_compiler_left_is_no_submission(package):
    left = {"double": b"\x7fELF", "a.out": b"\xcf\xfa\xed\xfe", "double.dSYM/x": "", "b.c++": ""}
    loaded = package({f"submissions/accepted/{name}": data for name, data in left.items()})
    assert [each.name for each in loaded.submissions] == ["accepted/b.c++", "accepted/double.py"]


@pytest.mark.parametrize(
    ("text", "old"),
    [
        ("print 2 * input()", True),
        ("print(2 * int(raw_input()))", True),
        ("#!/usr/bin/env python3\nprint 1", False),
        ("# print it, as raw_input would\nprint (1)", False),
        ("xrange = range\nxrange(1)", False),
        ("try: raw_input()\nexcept NameError: input()", False),
        ("# print it\nprint(1", False),
    ],
)
def test_python_2_that_does_not_say_so_is_not_failed(package, text, old):
    found, _ = package({"submissions/accepted/a.py": text}).submissions
    assert found.unsupported.endswith("python2") == old


def test_a_test_is_not_tidied_to_please_its_validator(package, machine):
    problem = package({"input_validators/v.ctd": "INT(1,9) NEWLINE"}).definition.open(machine)
    assert problem.load(b"1\r\n", b"2", "secret/1").data == problem.load(b"1 \n", b"2").data
    with pytest.raises(InvalidInput, match="found ' '"):
        problem.load(b"1 \n", b"2", "secret/1")


def test_the_validation_limits_are_not_for_input_validators(package):
    files = {"problem.yaml": CURRENT + "limits: {validation_time: 1}"}
    files |= {"input_validators/v.py": "", "output_validator/v.py": ""}
    definition = package(files).definition
    assert definition.checkers[0].limits.cpu_s == 1 < definition.validators[0].limits.cpu_s


def test_the_judges_standard_and_working_folder_are_part_of_a_program(package, tmp_path):
    files = {"submissions/accepted/z/a.cpp": "int main() {}", "submissions/accepted/z/t.txt": ""}
    source = package(files).submissions[-1].source
    assert (source.flags, source.among_its_files) == (("-std=gnu++2b",), True)
    assert (
        source.digest != read_source(tmp_path / "double/submissions/accepted/z", LANGUAGES).digest
    )
    assert Source.from_bytes(source.to_bytes()) == source


def test_a_submission_starts_among_the_included_files(package, machine: Machine):
    files = {"include/default/k.txt": "7", "submissions/accepted/z.py": "print(*open('k.txt'))"}
    runs = machine.run_many(package(files).submissions[-1].source, [b"", b""], AMPLE, within_s=9)
    assert {run.stdout for run in runs} == {b"7\n"}


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("judgemessage", "'x' * 9000 + 'odd'", True),
        ("teammessage", "'odd'", False),
        ("judgemessage", "'Odd'", False),
    ],
)
def test_a_message_is_sought_in_all_of_the_judges_file_alone(package, machine, name, text, found):
    loaded = package(
        {
            "problem.yaml": CURRENT,
            "submissions/submissions.yaml": "accepted/*: {message: odd}",
            "output_validator/v.py": f"open('feedback/{name}.txt', 'w').write({text}); exit(43)",
        }
    )
    problem = loaded.definition.open(machine)
    message = problem.check(problem.load(b"1", b"2", "secret/1"), b"3").message
    assert loaded.submissions[0].expectations[-1].is_said_in(message[:2000]) == found


def test_a_test_gives_its_arguments_and_files_to_every_program(hc, tmp_path):
    files = NO_TESTS | {
        "problem.yaml": CURRENT + "limits: {time_limit: 5}",
        "data/secret/test_group.yaml": "args: ['2']",
        "data/secret/1.in": "1\n",
        "data/secret/1.ans": "12\n",
        "data/secret/1.files/k": "10",
        "data/secret/2.in": "1\n",
        "data/secret/2.ans": "23\n",
        "data/secret/2.yaml": "args: ['3']",
        "data/secret/2.files/k": "20",
        "input_validators/v.py": "import sys; open('k'); int(sys.argv[1]); exit(42)",
        "submissions/accepted/a.py": "import sys; print(int(sys.argv[1]) + int(*open('k')))",
    }
    write(tmp_path / "p", files)
    assert "2 AC" in hc("grade", "p", "-j", "1").out


def test_a_compiler_that_lacks_the_judges_standard_uses_its_own(package, machine):
    source = package({"submissions/accepted/z.cpp": "int main() {}"}).submissions[-1].source
    future = replace(source, standard="", flags=()).by_standard("gnu++97")
    assert machine.run(future, b"", AMPLE).status == 0
