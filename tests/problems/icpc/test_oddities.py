"""Packages as contests publish them."""

import zipfile
from dataclasses import replace

import pytest

from pipeline.execution.machine import Machine
from pipeline.layouts import icpc, load_path
from pipeline.model.errors import InvalidInput, UserError
from pipeline.model.facts import Limits
from pipeline.programs.source import Source, read_source
from pipeline.settings.request import ProblemOptions
from tests.problems.external.files import LANGUAGES, write
from tests.problems.icpc.files import CURRENT, DOUBLE, NO_TESTS, SMALLEST, cases

INI = "domjudge-problem.ini"
AMPLE = Limits(10, 20, 1024, 8)


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"problem.yaml": None}, "problem.yaml is missing"),
        ({"problem.yaml": "difficulty: 3"}, "unknown key 'difficulty'"),
        ({"problem.yaml": "name: a\nname: b"}, "gives 'name' twice"),
        ({"output_validators/v.py": "exit(43)"}, "output_validators/v.py is not used"),
        ({".timelimit": "1", INI: "timelimit='3' ; slow"}, "3 s, and .timelimit gives 1 s"),
        ({"data/testdata.yaml": "grader_flags: no_errors fancy"}, "grader flag 'fancy'"),
        ({"data/testdata.yaml": "accept_score: 5"}, "only a scoring problem uses"),
        ({"data/secret/test_group.yaml": ""}, "is read as testdata.yaml"),
        ({"data/secret/1.ans": None, "data/secret/1.out": "2\n"}, ".out files are the answers"),
        ({"data/secret/1.ans": None}, "the reference answers"),
        ({"data/testdata.yaml": "input_validator_flags: {v: x}"}, "'v', which is no input"),
        ({"data/testdata.yaml": "grader_flags: ignore_sample"} | cases("sample/1"), "ignores it"),
        ({"static_validator/v.py": ""}, "no group has a `static_validation_score`"),
        ({"output_validators/v.ctd.template": ""}, "no program that can judge an output"),
        ({"input_validators/v.ctd": "SPACE\nINT("}, "v.ctd: line 2: expected a value"),
        ({"submissions/partially_accepted/a.py": DOUBLE}, "needs `type: scoring`"),
    ],
)
def test_what_is_odd_but_clear_is_noted(package, files, words):
    loaded = package(files)
    (note,) = loaded.notes
    assert words in note
    assert ([test.name for test in loaded.tests], loaded.definition.checkers) == (["secret/1"], ())


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"problem.yaml": "validaton: custom"}, "did you mean 'validation'"),
        ({INI: "name=x\nspecial_compare='any'"}, "line 2: the special_compare program 'any'"),
        ({INI: "special_run=guess"}, "the special_run program 'guess' is missing"),
        ({INI: "special_run=a\nspecial_compare=b", "a/run": "", "b/run": ""}, "unless it has a"),
        ({INI: "special_run=a", "a/run": '# No runjury.\n"$@" > $PROGOUT'}, "unless it has a"),
    ],
)
def test_what_would_change_a_verdict_is_refused(package, files, words):
    with pytest.raises(UserError, match=words):
        package(files)


@pytest.mark.parametrize(
    "files",
    [
        {"secret/1.in": "1", "secret/1.ans": "2"},
        {"1.in": "1", "1.out": "2", INI: "timelimit=1"},
        {"data/1.in": "1", "data/1.ans": "2", "problem.yaml": ""},
    ],
)
def test_tests_are_found_in_other_places_in_folders_and_zips(tmp_path, files):
    for path in (write(tmp_path / "p", files), zipped(tmp_path / "p.zip", files)):
        (test,) = load_path(path, ProblemOptions(), LANGUAGES).tests
        assert (test.name, test.answer.read_text()) == ("secret/1", "2")


def test_a_folder_of_programs_with_secret_tests_is_no_package(tmp_path):
    assert not icpc.recognises(write(tmp_path, {"secret/1.in": "1", "gen.py": ""}))


@pytest.mark.parametrize(
    ("files", "place"),
    [({INI: "special_compare=any"}, "any.zip"), ({"problem.yaml": None}, "double/a_compare.zip")],
)
def test_a_comparison_program_packed_for_domjudge_judges(package, machine, tmp_path, files, place):
    (tmp_path / "double").mkdir()
    zipped(tmp_path / place, {"run": "#!/bin/sh\ngrep -q two && exit 42\nexit 43\n"})
    problem = package(files).definition.open(machine)
    instance = problem.load(b"1\n", b"2\n", "secret/1")
    assert [bool(problem.check(instance, out).reason) for out in (b"two", b"2")] == [False, True]


def test_a_run_program_that_domjudge_names_is_the_interactor(package):
    definition = package(
        {INI: "special_run=guess", "executables/guess/run": "#!/bin/sh"}
    ).definition
    assert (definition.way, definition.interactor.title) == ("interactive", "the run program")


def test_what_a_jury_program_writes_is_compared_with_the_answer(hc, tmp_path):
    jury = '#!/bin/sh\ncat "$1"\nread reply\necho "$reply" > "$2"\n'
    zipped(tmp_path / "double_run.zip", {"run": "runpipe runjury", "runjury": jury})
    files = SMALLEST | {INI: "timelimit=5", "submissions/wrong_answer/a.py": "print(input())"}
    del files["problem.yaml"]
    out = hc("grade", zipped(tmp_path / "double_main.zip", files)).out
    assert "double_run.zip is taken for the run program" in out
    assert "Both submissions did as expected" in out


def test_the_score_of_a_part_of_a_group_is_not_checked(package):
    files = {"submissions/submissions.yaml": "accepted: {secret/1: {score: 5}}"}
    (note,) = package(files | {"problem.yaml": CURRENT + "type: scoring"}).notes
    assert "`score` for secret/1, which is not checked" in note


def test_domjudges_float_program_is_a_tolerance_unless_the_package_has_its_own(package):
    (flags,) = package({INI: "special_compare=float"}).definition.flags
    assert (flags.comparison.absolute, flags.comparison.relative) == (1e-7, 1e-7)
    definition = package({INI: "special_compare=float", "float/run": "#!/bin/sh"}).definition
    assert (len(definition.checkers), definition.flags[0].checker_args) == (1, ())


def test_an_input_with_no_answer_is_no_test_in_domjudges_flat_layout(tmp_path):
    root = write(tmp_path, {"1.in": "1", "1.out": "2", "2.in": "1", INI: ""})
    loaded = load_path(root, ProblemOptions(), LANGUAGES)
    assert [test.name for test in loaded.tests] == ["secret/1"]
    assert "2.in is passed over: it has no answer" in loaded.notes


def test_scripts_for_the_answers_may_lie_beside_the_output_validator(package):
    files = {f"output_validators/{name}": "" for name in ("v.py", "a.ctd", "a.viva.template")}
    assert len(package(files | {"problem.yaml": "validation: custom"}).definition.checkers) == 1


def test_with_no_problem_yaml_a_validator_that_is_there_judges(package):
    files = {"problem.yaml": None, "output_validators/v.py": ""}
    assert len(package(files).definition.checkers) == 1
    assert package(files | {"data/sample/1.interaction": ""}).definition.way == "interactive"


def test_with_no_problem_yaml_groups_with_scores_earn_points(package):
    files = cases("sample/1", "secret/a/1", "secret/b/1") | {
        "problem.yaml": None,
        "data/secret/testdata.yaml": "on_reject: continue\ngrader_flags: accept_if_any_accepted",
        "data/secret/a/testdata.yaml": "accept_score: 30\ngrader_flags: min",
        "data/secret/b/testdata.yaml": "accept_score: 70\ngrader_flags: min",
    }
    loaded = package(NO_TESTS | files)
    assert {name: each.points for name, each in loaded.groups.items()} == {
        "secret/a": 30,
        "secret/b": 70,
    }
    assert loaded.points_rule is None


def test_what_a_compiler_left_is_no_submission(package):
    left = {"double": b"\x7fELF", "a.out": b"\xcf\xfa\xed\xfe", "double.dSYM/x": "", "b.c++": ""}
    loaded = package({f"submissions/accepted/{name}": data for name, data in left.items()})
    assert [each.name for each in loaded.submissions] == ["accepted/b.c++", "accepted/double.py"]


@pytest.mark.parametrize(("version", "count"), [(None, 2), (CURRENT, 1)])
def test_with_no_problem_yaml_a_test_may_have_any_name(package, version, count):
    assert len(package(cases("secret/a+b (2)") | {"problem.yaml": version}).tests) == count


def test_settings_that_are_misplaced_in_problem_yaml_still_count(package):
    text = "name: Steed 2: Cruise\noutput_validator_flags: float_tolerance 1e-6\ntime_limit: 3"
    loaded = package({"problem.yaml": text})
    assert (loaded.definition.flags[0].comparison.absolute, loaded.cpu_s) == (1e-6, 3)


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


@pytest.mark.parametrize("folder", ["", "submissions/"])
def test_a_submission_in_no_folder_is_run_if_a_comment_gives_its_verdict(tmp_path, folder):
    files = {"1.in": "1", "1.out": "2", INI: "", f"{folder}gen.py": ""}
    root = write(tmp_path, files | {f"{folder}a.py": "# @EXPECTED_RESULTS@: TIMELIMIT"})
    (found,) = load_path(root, ProblemOptions(), LANGUAGES).submissions
    assert (found.name, found.expectations[0].required) == ("a.py", {"TLE"})


def test_a_comment_may_give_the_points(package):
    files = {"problem.yaml": "type: scoring", "submissions/accepted/a.py": "# @EXPECTED_SCORE@: 20"}
    loaded = package(files)
    assert ([each.points for each in loaded.submissions], loaded.notes) == ([(20, 20), None], ())


def test_a_link_may_lead_to_an_ordinary_file_of_the_repository(tmp_path):
    files = {f"a/b/p/{name}": text for name, text in cases("secret/1").items()}
    write(tmp_path / "repo", files | {".git/config": "", "shared/in": "1\n", "../private": ""})
    link = tmp_path / "repo/a/b/p/data/secret/1.in"

    def load(target):
        link.unlink()
        link.symlink_to(target)
        return load_path(link.parents[2], ProblemOptions(), LANGUAGES)

    assert load("../../../../../shared/in").tests[0].input.read_text() == "1\n"
    for target in ("../../../../../.git/config", "../../../../../../private"):
        with pytest.raises(UserError, match="outside the package"):
            load(target)


@pytest.mark.parametrize(
    ("folder", "tag", "permitted", "required"),
    [
        ("wrong_answer", "WRONG-ANSWER, RUN-ERROR", "AC WA OLE RE MLE", "WA RE MLE"),
        ("accepted", "correct,TIME_LIMIT_EXCEEDED */", "AC TLE", ""),
        ("time_limit_exceeded", "CORRECT, TIMELIMIT", "AC WA TLE OLE", ""),
        ("other", "TIMELIMIT", "AC TLE", "TLE"),
    ],
)
def test_a_comment_widens_what_a_folder_expects(package, folder, tag, permitted, required):
    loaded = package({f"submissions/{folder}/z.py": f"# @EXPECTED_RESULTS@: {tag}\n{DOUBLE}"})
    (rule,) = loaded.submissions[-1].expectations
    assert (rule.permitted, rule.required) == ({*permitted.split()}, {*required.split()})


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


def test_the_judges_standard_and_working_folder_leave_the_digest_alone(package, tmp_path):
    files = {"submissions/accepted/z/a.cpp": "int main() {}", "submissions/accepted/z/t.txt": ""}
    source = package(files).submissions[-1].source
    assert (source.flags, source.among_its_files) == (("-std=gnu++2b",), True)
    assert (
        source.digest == read_source(tmp_path / "double/submissions/accepted/z", LANGUAGES).digest
    )
    assert Source.from_bytes(source.to_bytes()) == source


def test_a_submission_starts_among_the_included_files(package, machine: Machine):
    files = {"include/default/k.txt": "7", "submissions/accepted/z.py": "print(*open('k.txt'))"}
    runs = machine.run_many(package(files).submissions[-1].source, [b"", b""], AMPLE, within_s=9)
    assert {run.stdout for run in runs} == {b"7\n"}


def test_nothing_is_required_of_a_submission_on_the_samples_alone(package):
    files = {"submissions/wrong_answer/z.py": DOUBLE}
    files |= {"submissions/submissions.yaml": "wrong_answer/*: {secret/big: {required: [WA]}}"}
    loaded = package(NO_TESTS | cases("sample/1") | files)
    assert not any(rule.required for rule in loaded.submissions[-1].expectations)
    assert "'secret/big', which matches no test" in loaded.notes[-1]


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
