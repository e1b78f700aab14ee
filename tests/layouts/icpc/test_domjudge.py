"""DOMjudge's settings, its programs, and verdicts in comments."""

import pytest

from pipeline.layouts import load_path
from pipeline.model.errors import UserError
from pipeline.settings.request import ProblemOptions
from tests.layouts.icpc.files import DOUBLE, INI, SMALLEST, zipped
from tests.problems.files import LANGUAGES, write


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
    ("files", "place"),
    [({INI: "special_compare=any"}, "any.zip"), ({"problem.yaml": None}, "double/a_compare.zip")],
)
def test_a_comparison_program_packed_for_domjudge_judges(package, machine, tmp_path, files, place):
    (tmp_path / "double").mkdir()
    zipped(tmp_path / place, {"run": "#!/bin/sh\ngrep -q two && exit 42\nexit 43\n"})
    problem = package(files).definition.open(machine)
    input = problem.load(b"1\n", b"2\n", "secret/1")
    assert [bool(problem.check(input, out).reason) for out in (b"two", b"2")] == [False, True]


def test_a_run_program_that_domjudge_names_is_the_interactor(package, machine):
    definition = package(
        {INI: "special_run=guess", "executables/guess/run": "#!/bin/sh"}
    ).definition
    assert (definition.open(machine).protocol.name, definition.interactor.title) == (
        "interactive",
        "the run program",
    )


def test_what_a_jury_program_writes_is_compared_with_the_answer(hc, tmp_path):
    jury = '#!/bin/sh\ncat "$1"\nread reply\necho "$reply" > "$2"\n'
    zipped(tmp_path / "double_run.zip", {"run": "runpipe runjury", "runjury": jury})
    files = SMALLEST | {INI: "timelimit=5", "submissions/wrong_answer/a.py": "print(input())"}
    del files["problem.yaml"]
    out = hc("grade", zipped(tmp_path / "double_main.zip", files)).out
    assert "double_run.zip is taken for the run program" in out
    assert "Both submissions did as expected" in out


def test_domjudges_float_program_is_a_tolerance_unless_the_package_has_its_own(package):
    (flags,) = package({INI: "special_compare=float"}).definition.flags
    assert (flags.comparison.absolute, flags.comparison.relative) == (1e-7, 1e-7)
    definition = package({INI: "special_compare=float", "float/run": "#!/bin/sh"}).definition
    assert (len(definition.checkers), definition.flags[0].checker_args) == (1, ())


def test_an_input_with_no_answer_is_no_test_in_domjudges_flat_layout(tmp_path):
    root = write(tmp_path, {"1.in": "1", "1.out": "2", "2.in": "1", INI: ""})
    loaded = load_path(root, ProblemOptions(), LANGUAGES)
    assert [test.name for test in loaded.tests] == ["secret/1"]
    assert "2.in is passed over: it has no answer" in [note.text for note in loaded.notes]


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
