import pytest

from pipeline.model.errors import UserError
from tests.layouts.icpc.files import CURRENT, DOUBLE, cases
from tests.problems.files import write

ANY = "AC MLE OLE RE TLE WA"


def rules(submission):
    return [
        (" ".join(sorted(rule.permitted)), " ".join(sorted(rule.required)), rule.bounds_time)
        for rule in submission.expectations
    ]


def named(loaded):
    return {submission.name: submission for submission in loaded.submissions}


def with_yaml(text, *names):
    files = {"problem.yaml": CURRENT, "submissions/submissions.yaml": text}
    return files | {f"submissions/{name}": DOUBLE for name in names}


@pytest.mark.parametrize(
    ("version", "folder", "rule"),
    [
        ("", "accepted", ("AC", "", "lower")),
        ("", "wrong_answer", ("AC OLE WA", "WA", None)),
        ("", "time_limit_exceeded", ("AC OLE TLE WA", "TLE", "upper")),
        ("", "run_time_error", (ANY, "MLE RE", None)),
        (CURRENT, "accepted", ("AC", "", "lower")),
        (CURRENT, "wrong_answer", ("AC WA", "WA", "lower")),
        (CURRENT, "time_limit_exceeded", ("AC TLE", "TLE", "upper")),
        (CURRENT, "run_time_error", ("AC MLE RE", "MLE RE", "lower")),
        (CURRENT, "rejected", (ANY, "MLE OLE RE TLE WA", None)),
        (CURRENT, "brute_force", ("AC MLE RE TLE", "MLE RE TLE", None)),
    ],
)
def test_each_folder_permits_what_its_version_says(package, version, folder, rule):
    loaded = package({"problem.yaml": version, f"submissions/{folder}/a.py": DOUBLE})
    assert rules(named(loaded)[f"{folder}/a.py"]) == [rule]


def test_a_folders_name_replaces_its_rule_and_a_pattern_adds_one(package):
    text = """
        time_limit_exceeded:
          permitted: [AC, WA, TLE]
        wrong_answer/*:
          message: too small
          use_for_time_limit: false
    """
    found = named(package(with_yaml(text, "time_limit_exceeded/a.py", "wrong_answer/a.py")))
    assert rules(found["time_limit_exceeded/a.py"]) == [("AC TLE WA", "TLE", "upper")]
    assert rules(found["wrong_answer/a.py"]) == [("AC WA", "WA", "lower"), (ANY, "", None)]
    assert found["wrong_answer/a.py"].expectations[1].message == "too small"


def test_rules_apply_to_the_groups_and_tests_that_a_pattern_matches(package):
    text = """
        "*/{a,b}.py":
          sample: {use_for_time_limit: lower}
          secret/*-hard: {permitted: [AC, TLE], required: [TLE]}
    """
    tests = cases("sample/1", "secret/2-hard", "secret/3-hard/1", "secret/x/4-hard")
    loaded = package(with_yaml(text, "mixed/b.py", "mixed/c.py") | tests)
    submission = named(loaded)["mixed/b.py"]
    assert rules(submission)[1:] == [("AC MLE RE WA", "", "lower"), ("AC TLE", "TLE", "upper")]
    assert [rule.cases for rule in submission.expectations] == [
        None,
        {"sample/1"},
        {"secret/2-hard", "secret/3-hard/1"},
    ]
    assert "mixed/c.py" not in named(loaded)
    assert loaded.notes[0].text.startswith("submissions/mixed/c.py is not run")


@pytest.mark.parametrize(
    ("pattern", "names"), [("{a}.py", "a"), ("{a,{b,c}}.py", "a b c"), ("a{,b}.py", "a ab")]
)
def test_braces_give_choices(package, pattern, names):
    files = [f"mixed/{name}.py" for name in ("a", "ab", "b", "c")]
    loaded = package(with_yaml(f"mixed/{pattern}: {{permitted:[AC]}}", *files))
    assert list(named(loaded))[1:] == [f"mixed/{name}.py" for name in names.split()]


def test_a_pattern_that_matches_nothing_is_mentioned(package):
    (note,) = package(with_yaml("accepted/gone.py: {permitted: [AC]}")).notes
    assert "'accepted/gone.py', which matches no submission" in note.text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("accepted:\n  permited: [AC]", "line 2: .*did you mean 'permitted'"),
        ("accepted:\n  permitted: [RE]", "line 2: unknown verdict 'RE'; did you mean 'RTE'"),
        ("accepted:\n  score: 5", "needs `type: scoring`"),
        ("accepted/**: {}", "neither"),
        ("a" + "{a,b}" * 20 + ": {}", "limit of 1000 choices"),
    ],
)
def test_a_mistake_in_submissions_yaml_is_explained(package, text, words):
    with pytest.raises(UserError, match=words):
        package(with_yaml(text))


def test_a_language_that_is_not_configured_is_not_run_and_not_failed(package):
    files = {"a.jl": "main", "b.py": "#!/usr/bin/env python2\nprint 1", "c.lua": "#!/usr/bin/lua"}
    files |= {"README.md": "", ".gitkeep": ""}
    loaded = package({f"submissions/accepted/{name}": text for name, text in files.items()})
    assert [
        (each.unsupported.rpartition(" ")[2], each.unreadable) for each in loaded.submissions
    ] == [
        (".jl", ""),
        ("python2", ""),
        (".lua", ""),
        ("", ""),
    ]
    assert loaded.reference.entry == "double.py"


def test_language_and_entry_point_may_be_declared(package):
    text = "accepted/two: {entrypoint: b.py}\naccepted/a.c: {language: cpp}"
    found = named(
        package(with_yaml(text, "accepted/two/a.py", "accepted/two/b.py", "accepted/a.c"))
    )
    assert found["accepted/two"].source.entry == "b.py"
    assert found["accepted/a.c"].source.language.name == "cpp"


@pytest.mark.parametrize(
    ("setting", "words"), [("languages: [cpp]", "allows cpp"), ("limits: {code: 1}", "code limit")]
)
def test_a_submission_that_the_problem_forbids_is_its_own_fault(package, tmp_path, setting, words):
    files = {"problem.yaml": CURRENT + setting, "submissions/accepted/double.py": "#" * 1025}
    (tmp_path / "mine.py").write_text("#" * 1025)
    (mine,) = package(files).read_solvers(None, str(tmp_path / "mine.py"))
    assert words in mine.unreadable
    # The package's own shows what its authors meant, so it is run.
    assert package(files).submissions[0].source
    assert words in package(files).notes[0].text


def test_the_users_own_files_replace_the_packages_and_keep_its_claims(package, tmp_path):
    mine = write(tmp_path, {"mine.py": "import lib", "lib.py": ""}) / "mine.py"
    inside = tmp_path / "double/submissions"
    paths = [mine, inside / "wrong_answer/a.py", inside / "accepted"]
    loaded = package({"submissions/wrong_answer/a.py": "print(0)"})
    own = [each for path in paths for each in loaded.read_solvers(None, str(path))]
    assert [(each.name, rules(each)) for each in own] == [
        (str(mine), []),
        (str(paths[1]), [("AC OLE WA", "WA", None)]),
        (str(paths[2] / "double.py"), [("AC", "", "lower")]),
    ]
    assert set(own[0].source.files) == {"mine.py", "lib.py"}
    assert loaded.reference.entry == "double.py"
