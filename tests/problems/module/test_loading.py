import pickle
import shutil
import subprocess
import sys

import pytest

import solvers
from pipeline.layouts.module import load as load_module
from pipeline.model.errors import UserError
from pipeline.model.expectations import Group
from pipeline.programs.languages import load_languages
from pipeline.settings.request import ProblemOptions

SAYS = """
@problem.check
def check(instance, output):
    {}
    raise Reject(WORD)
"""


def says(problem):
    return problem.check(problem.load(b""), b"").message


def test_a_problem_has_the_modules_name_limits_and_tests(loaded_module):
    beside = {"tests/easy/1.in": "1", "tests/points.toml": "easy = 5"}
    loaded = loaded_module("", beside, "time_limit_s=3, memory_limit_mib=64, output_limit_mib=1")
    assert (loaded.name, loaded.cpu_s, loaded.memory_mib, loaded.output_mib) == ("mine", 3, 64, 1)
    assert ([test.name for test in loaded.tests], loaded.groups) == (["easy/1"], {"easy": Group(5)})


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("\n\nx = (", r"mine.py: line 2: .*SyntaxError"),
        ("x = 1\nimport no_such_thing", r"mine.py: line 3: .*No module named 'no_such_thing'"),
        ("import helper", r"mine.py: helper.py: line 2: .*ZeroDivisionError"),
        ("raise SystemExit(4)", r"line 2: .*sys.exit\(4\)"),
        ("n = int(input())", r"line 2: .*EOFError"),
        ("@problem.family\ndef f(n, rng): pass", r"line 2: .*sizes=range\(1, 11\)"),
        ("@problem.mutate\ndef f(n, rng): pass", r"line 2: .*no attribute 'mutate'"),
        ("problem.size(len)\nproblem.size(len)", r"line 3: .*already has"),
        ("Problem(time_limit_s='2s')", r"line 2: .*time_limit_s must be a positive number"),
        ("other = Problem()", "defines 2 problems"),
        ("del problem  # no problem.check", "defines no problems"),
        ("# no problem.check", "has no check"),
    ],
)
def test_a_module_that_does_not_load_is_a_users_error(loaded_module, body, complaint):
    with pytest.raises(UserError, match=complaint):
        loaded_module(body, {"helper.py": "\n1 / 0\n"})


def test_a_missing_module_is_a_users_error(tmp_path):
    with pytest.raises(UserError, match="no such file"):
        load_module(tmp_path / "gone.py", ProblemOptions(), load_languages())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_load(problem_of, encoding):
    beside = {"words.py": "# é\r\nWORD = 'é'".encode(encoding)}
    assert says(problem_of(SAYS.format("from words import WORD"), beside)) == "é"


def test_the_digest_follows_imported_files(loaded_module):
    digests = [
        loaded_module("import a", {"a.py": text}).definition.digest for text in ("1", "1", "2")
    ]
    assert digests[0] == digests[1] != digests[2]


@pytest.mark.parametrize(
    "statement",
    [
        "from solvers.deep.words import WORD",
        "from solvers import relative; WORD = relative.words.WORD",
        "import solvers.deep.words; WORD = solvers.deep.words.WORD",
        "import generators.words as words; WORD = words.WORD",
    ],
)
def test_a_modules_own_packages_win_in_lazy_imports_and_ours_stay(problem_of, statement):
    beside = {
        "solvers/__init__.py": "",
        "solvers/relative.py": "from .deep import words",
        "solvers/deep/words.py": "WORD = 'theirs'",
        "generators/words.py": "WORD = 'theirs'",
    }
    path = list(sys.path)
    assert says(problem_of(SAYS.format(statement), beside)) == "theirs"
    assert (sys.modules["solvers"], sys.path) == (solvers, path)
    assert not {"solvers.deep", "generators.words"} & sys.modules.keys()


def test_two_modules_of_one_name_are_open_at_once(problem_of):
    body = SAYS.format("from words import WORD")
    problems = [problem_of(body, {"words.py": f"WORD = '{word}'"}) for word in "ab"]
    assert [says(problem) for problem in problems] == ["a", "b"]


@pytest.mark.parametrize("name", ["queue.py", "two words-1.0.py"])
def test_a_module_may_have_any_name(problem_of, name):
    body = SAYS.format("from queue import Queue; WORD = Queue.__name__")
    assert says(problem_of(body, name=name)) == "Queue"


def test_a_helper_may_import_the_module_back(problem_of):
    beside = {"more.py": "from mine import problem\nproblem.size(lambda text: 7)"}
    problem = problem_of("import more", beside)
    assert problem.size(problem.load(b"1")) == 7


def test_inputs_and_the_definition_travel_without_the_files(loaded_module, tmp_path_factory):
    body = """
        from shapes import Box
        problem.parse(lambda tokens: Box(tokens.integer()))
        @problem.check
        def check(box, output):
            raise Reject(repr(box))
    """
    shapes = "from __future__ import annotations\nimport dataclasses\n"
    shapes += "@dataclasses.dataclass\nclass Box:\n    side: int\n"
    loaded = loaded_module(body, {"shapes.py": shapes, "tests/1.in": ""})
    shutil.rmtree(loaded.tests[0].input.parent.parent)
    pickled = pickle.dumps((loaded.definition.open(None).load(b"5"), loaded.definition))
    script = (
        "import pickle, sys; instance, definition = pickle.load(sys.stdin.buffer);"
        "print(definition.open(None).check(instance, b'').message)"
    )
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    output = subprocess.check_output([sys.executable, "-c", script], input=pickled, cwd=elsewhere)
    assert output == b"Box(side=5)\n"
