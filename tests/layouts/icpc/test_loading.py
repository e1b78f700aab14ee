import stat
import zipfile

import pytest

from pipeline.layouts.icpc import load as load_package
from pipeline.layouts.icpc import recognises as is_package
from pipeline.model.errors import UserError
from pipeline.model.expectations import TimingRule
from pipeline.settings.request import ProblemOptions
from tests.layouts.icpc.files import CURRENT, NO_TESTS, SMALLEST, cases
from tests.problems.files import LANGUAGES, write

GROUP, OLD_GROUP = "data/secret/test_group.yaml", "data/secret/testdata.yaml"
NEW = {"problem.yaml": CURRENT}


def test_tests_are_named_and_grouped_by_their_paths(package):
    strays = {"data/secret/.9.in": "", "data/secret/my test.in": "", "data/invalid_input/1.in": ""}
    loaded = package(cases("secret/b/2", "secret/10", "sample/1") | strays)
    assert [(test.name, test.group) for test in loaded.tests] == [
        ("sample/1", "sample"),
        ("secret/1", "secret"),
        ("secret/10", "secret"),
        ("secret/b/2", "secret/b"),
    ]
    assert (loaded.name, loaded.groups) == ("double", {})
    assert [note.text.split(" is ")[0] for note in loaded.notes] == [
        "data/invalid_input",
        "data/secret/my test.in",
    ]


@pytest.mark.parametrize(
    ("files", "cpu_s", "timing"),
    [
        ({}, None, (5, 2, 1)),
        ({"problem.yaml": "limits: {time_multiplier: 3, time_safety_margin: 4}"}, None, (3, 4, 1)),
        ({"problem.yaml": "limits:\n#  memory: 1\n", ".timelimit": b"2.5\r\n"}, 2.5, (5, 2, 1)),
        ({"domjudge-problem.ini": "name=x\ntimelimit='3'\n"}, 3, (5, 2, 1)),
        (NEW, None, (2, 1.5, 1)),
        ({"problem.yaml": CURRENT + "limits: {time_limit: 4}", ".timelimit": "9"}, 4, (2, 1.5, 1)),
        (
            {
                "problem.yaml": CURRENT + "limits: {time_resolution: 0.5, time_multipliers:"
                " {ac_to_time_limit: 3, time_limit_to_tle: 2}}"
            },
            None,
            (3, 2, 0.5),
        ),
    ],
)
def test_the_time_limit_is_stated_or_left_to_the_submissions(package, files, cpu_s, timing):
    loaded = package(files)
    assert (loaded.cpu_s, loaded.timing) == (cpu_s, TimingRule(*timing))
    assert (loaded.memory_mib, loaded.output_mib) == (2048, 8)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_metadata_is_read_however_it_was_saved(package, encoding):
    text = "name: Dúvida\t\r\n\r\nlimits: \r\n\tmemory:\t64\r\n\toutput: 2"
    loaded = package({"problem.yaml": text.encode(encoding)})
    assert (loaded.memory_mib, loaded.output_mib) == (64, 2)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"problem.yaml": CURRENT + "type: submit-answer"}, "submit-answer problems"),
        ({OLD_GROUP: "grading: custom"}, "custom graders"),
        (NEW | {"data/secret/test_group.yaml": "static_validation_score: 5"}, "static validator"),
        ({OLD_GROUP: "output_validator_flags: {name: a, flags: b}"}, "name one validator"),
        ({OLD_GROUP: "grader_flags: always_accept"}, "excuse failed tests"),
    ],
)
def test_what_cannot_be_graded_rightly_is_refused_by_name(package, files, words):
    with pytest.raises(UserError, match=words) as caught:
        package(files)
    assert "hardcase does not support" in str(caught.value)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (
            {"problem.yaml": "name: x\nlimit: 3"},
            "line 2: unknown key 'limit'; did you mean 'limits'",
        ),
        ({"problem.yaml": "name: x\n  y: [z"}, "line 2: not valid YAML"),
        ({"problem.yaml": 'type: a\nname: "\\UFFFFFFFF"'}, "line 2: not valid YAML"),
        ({"problem.yaml": "A title"}, "line 1: expected lines of `key: value`"),
        ({"problem.yaml": "problem_format_version: 2031-01"}, "cannot be '2031-01'"),
        ({"problem.yaml": "limits:\n  memory: 1 GB"}, "line 2: 'memory' must be a number"),
        ({"problem.yaml": "limits:\n  memory: -1"}, "line 2: 'memory' must be one number"),
        ({"problem.yaml": "validator_flags: float_tolerance"}, "needs a number"),
        ({OLD_GROUP: "output_validator_flags: case_sensitiv"}, "did you mean 'case_sensitive'"),
        ({".timelimit": "1,5"}, "line 1: expected seconds"),
        ({"problem.yaml": "validation: custom"}, "custom output validator is missing"),
        (NEW | {"output_validator/.gitkeep": ""}, "custom output validator is missing"),
        (NEW | {"output_validator/v.jl": "main"}, r"cannot run this output validator.*\.jl"),
        ({"data/secret/1.ans": None, "submissions/accepted/double.py": None}, "needs an answer"),
        (NO_TESTS, "at least one"),
        (NO_TESTS | {"data/gen.sh": ""}, "data/gen.sh may make them"),
    ],
)
def test_a_mistake_in_a_package_is_explained(package, files, words):
    with pytest.raises(UserError, match=words):
        package(files)


def test_links_stay_inside_the_package(package, tmp_path):
    package()
    secret = tmp_path / "double/data/secret"
    for suffix in (".in", ".ans"):
        (secret / f"2{suffix}").symlink_to(f"1{suffix}")
    assert len(package().tests) == 2
    for target, words in (
        ("..", "a folder that it lies in"),
        (tmp_path / "other", "outside the package"),
    ):
        (secret / "link").symlink_to(target)
        with pytest.raises(UserError, match=words):
            package()
        (secret / "link").unlink()


@pytest.mark.parametrize(("name", "prefix"), [("double.zip", "double/"), ("double.kpp", "")])
def test_a_zipped_package_is_the_same_problem(package, tmp_path, name, prefix):
    with zipfile.ZipFile(tmp_path / name, "w") as archive:
        for path, text in (SMALLEST | {"data/secret/2.ans": "2\n"}).items():
            archive.writestr(prefix + path, text)
        link = zipfile.ZipInfo(f"{prefix}data/secret/2.in")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        archive.writestr(link, "1.in")
    assert is_package(tmp_path / name)
    loaded, plain = (
        load_package(tmp_path / name, ProblemOptions(), LANGUAGES),
        package(cases("secret/2")),
    )
    assert (loaded.name, loaded.submissions) == (plain.name, plain.submissions)
    assert loaded.definition.digest == plain.definition.digest
    assert [test.input.read_bytes() for test in loaded.tests] == [b"1\n", b"1\n"]


def test_other_folders_and_files_are_not_packages(tmp_path):
    write(tmp_path, {"gen.py": "", "data/1.in": "", "broken.zip": "text"})
    assert not any(is_package(tmp_path / name) for name in (".", "gen.py", "broken.zip", "none"))
