from textwrap import dedent

import pytest

from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.model.facts import Limits
from pipeline.problems.mutators import mutators_of
from pipeline.programs.source import read_source
from pipeline.programs.submission import Submission
from tests.layouts.icpc.files import CURRENT, DOUBLE, NO_TESTS, cases
from tests.needs import needs
from tests.problems.files import LANGUAGES, SEEDED, write

AT_MOST = """
    import sys
    assert int(input()) <= int(sys.argv[1]), "too large"
    sys.exit(42)
"""
TELLS_ITS_FLAGS = """
    import sys
    open(sys.argv[3] + "judgemessage.txt", "w").write(" ".join(sys.argv[4:]))
    sys.exit(42 if sys.stdin.read().split() == open(sys.argv[2]).read().split() else 43)
"""


def accepted(problem, case, answer, output):
    return not problem.check(problem.load(b"1\n", answer, case), output).reason


def output_of(machine, source, data=b"21\n"):
    return machine.run(source, data, Limits(10, 30, 1024, 1)).stdout


def test_the_default_validator_follows_the_flags_of_each_group(package, machine):
    files = cases("secret/strict/1", "secret/strict/deep/1") | {
        "problem.yaml": "validator_flags: float_absolute_tolerance 0.5",
        "data/secret/strict/testdata.yaml": "output_validator_flags: case_sensitive",
    }
    problem = package(files).definition.open(machine)
    assert accepted(problem, "secret/1", b"Yes 1", b"yes 1.5")
    assert not accepted(problem, "secret/1", b"Yes 100", b"Yes 101")
    assert accepted(problem, "secret/strict/deep/1", b"Yes 1", b"Yes 1.5")
    assert not accepted(problem, "secret/strict/deep/1", b"Yes 1", b"yes 1")


def test_a_tests_own_settings_beat_its_groups(package, machine):
    files = cases("secret/2") | {
        "problem.yaml": CURRENT + "constants: {eps: 1e-1}",
        "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, {{eps}}]",
        "data/secret/2.yaml": "output_validator_args: [space_change_sensitive]",
    }
    problem = package(files).definition.open(machine)
    assert accepted(problem, "secret/1", b"1 1\n", b"1  1.1")
    assert not accepted(problem, "secret/2", b"1 1\n", b"1 1.1\n")
    assert not accepted(problem, "secret/2", b"1 1\n", b"1  1\n")


def test_a_custom_validator_gets_the_problems_flags_and_then_the_groups(package, machine):
    files = {
        "problem.yaml": "validation: custom\nvalidator_flags: a 010",
        "data/testdata.yaml": "output_validator_flags: yes",
        "output_validators/check/check.py": TELLS_ITS_FLAGS,
    }
    problem = package(files).definition.open(machine)
    input = problem.load(b"1", b"2", "secret/1")
    findings = [problem.check(input, output) for output in (b"2", b"3")]
    assert [each.reason for each in findings] == ["", "wrong_answer"]
    assert {each.message for each in findings} == {"a 010 yes"}


def test_every_output_validator_must_accept(package, machine):
    files = {
        "problem.yaml": "validation: custom",
        "output_validators/a.py": TELLS_ITS_FLAGS,
        "output_validators/b.py": "exit(43 if input() == '7' else 42)",
    }
    problem = package(files).definition.open(machine)
    assert [accepted(problem, "secret/1", out, out) for out in (b"2", b"7")] == [True, False]


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("pass", "exited with 0, and not with 42 or 43"),
        ("import sys; open(sys.argv[3] + 'score.txt', 'w').write('x'); exit(42)", "score.txt"),
    ],
)
def test_a_validator_that_gives_no_plain_verdict_is_a_judge_error(package, machine, script, words):
    loaded = package({"problem.yaml": CURRENT, "output_validator/v.py": script})
    with pytest.raises(JudgeError, match=words):
        accepted(loaded.definition.open(machine), "secret/1", b"2", b"2")


def test_a_validator_may_be_made_by_a_build_script(package, machine):
    files = {
        "problem.yaml": CURRENT + "constants: {code: {value: 42, no: 43}}",
        "output_validator/build": "#!/bin/sh\ncp judge.txt run; chmod +x run\n",
        "output_validator/judge.txt": '#!/bin/sh\ncmp "$2" - && exit {{code}}\nexit {{code.no}}',
    }
    problem = package(files).definition.open(machine)
    assert [accepted(problem, "secret/1", b"2", out) for out in (b"2\n", b"3\n")] == [True, False]


@pytest.mark.parametrize(
    ("version", "name", "setting"),
    [
        ("", "testdata.yaml", "input_validator_flags: {}"),
        ("", "testdata.yaml", "input_validator_flags: {{name: limit, flags: {}}}"),
        (CURRENT, "test_group.yaml", "input_validator_args: {{limit: [{}]}}"),
    ],
)
def test_input_validators_get_the_arguments_of_each_group(package, machine, version, name, setting):
    files = NO_TESTS | cases("secret/a/1", "secret/b/1") | {"problem.yaml": version}
    files |= {f"data/secret/{group}/{name}": setting.format(n) for group, n in (("a", 5), ("b", 9))}
    loaded = package(
        files | {"input_validators/limit.py": AT_MOST, "input_validators/a.viva": "INT"}
    )
    problem = loaded.definition.open(machine)
    (note,) = loaded.notes
    assert note.text == "input_validators/a.viva is not run: no language is configured for .viva"
    assert not mutators_of(problem)  # The validator that is not run might refuse a mutant.
    assert problem.load(b"7", b"", "secret/b/1").data == problem.load(b"7", b"", "saved").data
    for data, case in ((b"7", "secret/a/1"), (b"10", "saved")):
        with pytest.raises(InvalidInput, match=r"input validator limit\.py refuses it.*too large"):
            problem.load(data, b"", case)


def test_a_ctd_script_validates_beside_programs(package, machine):
    files = {"input_validators/limit.py": AT_MOST}
    files |= {"data/testdata.yaml": "input_validator_flags: 5"}
    loaded = package(files | {"input_validators/a.ctd": "INT(1,9) NEWLINE"})
    problem = loaded.definition.open(machine)
    assert (loaded.notes, len(mutators_of(problem))) == ((), 1)
    for data, cause in ((b"0", "a.ctd refuses it"), (b"7", "too large")):
        with pytest.raises(InvalidInput, match=cause):
            problem.load(data, b"")


def test_a_package_with_only_samples_runs_those(package):
    loaded = package(NO_TESTS | cases("sample/1"))
    assert [test.name for test in loaded.tests] == ["sample/1"]
    assert [note.text for note in loaded.notes] == [
        "data/secret has no tests, so only the samples are run"
    ]


@pytest.mark.parametrize(
    ("settings", "most", "says_so"),
    [
        ({"secret/a": 7, "secret/b": 9}, 9, False),
        ({"secret/a": 7, "secret/b": None}, 20, False),
        ({"secret": 8}, 8, False),
        ({".": 6}, 6, False),
        ({}, 3, True),
    ],
)
def test_groups_that_await_their_tests_say_what_is_valid(package, machine, settings, most, says_so):
    files = NO_TESTS | cases("sample/1")
    files["input_validators/limit.py"] = f"import sys; sys.argv.append('20')\n{dedent(AT_MOST)}"
    for folder, n in (settings | {"sample": 3}).items():
        files[f"data/{folder}/testdata.yaml"] = f"input_validator_flags: {n}" if n else ""
    loaded = package(files)
    problem = loaded.definition.open(machine)
    assert problem.load(b"%d" % most).flags == problem.validity.flags[0]
    with pytest.raises(InvalidInput, match="too large"):
        problem.load(b"%d" % (most + 1))
    assert ("only what they allow of a sample" in loaded.notes[0].text) == says_so


def test_an_input_validator_has_its_own_files_and_must_exit_with_42(package, machine):
    files = {
        "input_validators/v/__main__.py": "exit(42 if input() in open('known.txt').read() else 0)",
        "input_validators/v/known.txt": "1",
    }
    problem = package(files).definition.open(machine)
    with pytest.raises(InvalidInput, match="exit code 0"):
        problem.load(b"2", b"")
    assert problem.load(b"1", b"").data == b"1\n"


def test_a_generated_case_gets_its_answer_from_the_model_solution(package, machine, tmp_path):
    write(tmp_path, {"gen.py": SEEDED + "print(random.randint(21, 21))"})
    files = {
        "problem.yaml": CURRENT,
        "submissions/accepted/a.py": "print('first')",
        "submissions/submissions.yaml": "accepted/double.py: {model_solution: true}",
    }
    loaded = package(files, gen=(str(tmp_path / "gen.py"),))
    problem = loaded.definition.open(machine)
    assert problem.oracle.answer(problem.generate("gen", None, 1)) == b"42\n"
    assert loaded.reference.entry == "double.py"


def test_included_files_and_constants_reach_every_submission(package, machine, tmp_path):
    solution = "def solve(n): return {{times}} * n  # {{unknown}}"
    files = {
        "problem.yaml": CURRENT + "constants: {times: 2, k: 1_000}",
        "include/python3/__main__.py": "import double; print(double.solve(int(input())) + {{k}})",
        "include/default/__main__.py": "print('not for Python')",
        "submissions/accepted/double.py": solution,
    }
    (packaged,) = package(files).submissions
    assert output_of(machine, packaged.source) == b"1042\n"
    assert b"{{unknown}}" in packaged.source.files["double.py"]
    write(tmp_path, {"double.py": "def solve(n): return -n"})
    (own,) = package(files).read_solvers(None, str(tmp_path / "double.py"))
    assert output_of(machine, own.source) == b"979\n"
    found = Submission("Ada", read_source(tmp_path / "double.py", LANGUAGES))
    admitted = package(files).read_solvers(lambda _: [found], "class.zip")
    assert admitted == [Submission("Ada", own.source)]


def test_an_included_library_leaves_the_submission_as_the_main_file(package, machine):
    files = {"include/default/main_library.py": "", "submissions/accepted/double.py": DOUBLE}
    assert output_of(machine, package(files).submissions[0].source) == b"42\n"


@needs("gcc")
def test_an_included_c_driver_is_linked_in(package, machine):
    files = {
        "include/c/grader.c": '#include <stdio.h>\nint f(int);\nint main() { printf("%d", f(4)); }',
        "submissions/accepted/a.c": "int f(int n) { return 2 * n; }",
    }
    assert output_of(machine, package(files).submissions[0].source) == b"8"
