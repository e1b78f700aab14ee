"""Outside programs as parts of a built-in or a Python problem."""

from textwrap import dedent

import pytest

from pipeline.layouts.module import load as load_module
from pipeline.model.errors import InvalidInput, JudgeError, NoSuchCase
from pipeline.problems.builtin import load_builtin
from pipeline.problems.options import replace_parts
from pipeline.problems.reducers.general import shrink_advice
from pipeline.settings.request import ProblemOptions
from tests.problems.files import LANGUAGES, SEEDED, write
from tests.problems.reducing import mutants, proposals, shrink

SWAPPED = b"2\n2 1\n3 4\n"
SQUARES = """
n = random.randint(2, 4)
values = random.sample(range(1, n * n + 1), n * n)
print(n)
for row in range(n):
    print(*values[row * n : row * n + n], sep="\\t")
"""
MODULE = """
    from hardcase import Problem, Reject
    problem = Problem()

    @problem.answer
    def answer(text):
        return "own"

    @problem.check
    def check(text, output, answer):
        if output.word() != answer.word():
            raise Reject("it differs")
"""


@pytest.fixture
def patch(tmp_path, machine, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def open_patched(loaded=None, **programs):
        write(tmp_path, {f"{option}.py": text for option, text in programs.items()})
        named = {option: f"{option}.py" for option in programs if option != "gen"}
        options = ProblemOptions(gen=("gen.py",) if "gen" in programs else (), **named)
        loaded = loaded or load_builtin("corrupted_order", ProblemOptions())
        return replace_parts(loaded, options, LANGUAGES).definition.open(machine)

    return open_patched


def test_a_generator_replaces_the_families_and_nothing_else(patch):
    problem = patch(gen=SEEDED + SQUARES)
    input = problem.generate("gen", None, 3)
    assert list(problem.generators) == ["gen"]
    assert b"\t" not in input.data
    assert problem.size(input) == int(input.data.split()[0])
    assert problem.self_test(input) == []
    assert problem.check(input, b"0\n").reason == "unsolved"
    assert problem.checker.trace(input, None, b"0\n").kind == "matrix"
    assert problem.size(problem.tiny(2, 5)) == 2
    assert {problem.size(each) for each in mutants(problem, input, 3)} == {problem.size(input)}


def test_a_generated_input_that_breaks_the_rules_is_a_judge_error(patch):
    with pytest.raises(JudgeError, match=r"gen\.py made an invalid input: line 3"):
        patch(gen="print('2\\n1 2\\n3 3')").generate("gen", None, 1)


def test_a_checker_replaces_the_rules_and_gets_the_references_answer(patch):
    checker = "import sys; sys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())"
    problem = patch(checker=checker)
    input = problem.load(SWAPPED)
    assert "uniform" in problem.generators
    assert problem.check(input, problem.oracle.answer(input)).reason == ""
    assert problem.check(input, b"1\n1 1 1 2 \n").reason == "wrong_answer"


def test_a_checker_may_be_too_strict_for_the_built_in_reference(patch):
    problem = patch(checker="import sys; sys.exit('too many moves')")
    input = problem.load(SWAPPED)
    assert problem.self_test(input) == []
    assert problem.check(input, problem.oracle.answer(input)).message == "too many moves"


def test_a_checker_may_be_too_strict_for_a_modules_answer(patch, loaded_module):
    problem = patch(loaded_module("problem.answer(str)"), checker="import sys; sys.exit('no')")
    input = problem.load(b"1\n")
    assert problem.self_test(input) == []
    assert problem.check(input, problem.oracle.answer(input)).message == "no"


def test_a_validator_narrows_every_source_of_inputs(patch):
    problem = patch(validator="import sys; sys.exit(int(input()) < 3)")
    with pytest.raises(InvalidInput, match="refuses"):
        problem.load(SWAPPED)
    with pytest.raises(JudgeError, match="family uniform made an invalid input"):
        problem.generate("uniform", 2, 1)
    input = problem.generate("uniform", 4, 1)
    smaller = proposals(problem, input)
    assert min(map(problem.size, smaller)) == 3
    assert problem.size(problem.tiny(3, 0)) == 3
    with pytest.raises(NoSuchCase, match="refuses"):
        problem.tiny(2, 0)


def test_a_wrong_reference_is_noticed(patch):
    problem = patch(ref="print(0)")
    with pytest.raises(JudgeError, match=r"rejects the reference ref\.py"):
        problem.self_test(problem.load(SWAPPED))


def test_a_reference_replaces_a_modules_answers(patch, tmp_path):
    loaded = load_module(
        write(tmp_path, {"mine.py": MODULE}) / "mine.py", ProblemOptions(), LANGUAGES
    )
    problem = patch(loaded, ref="print('outside')")
    input = problem.load(b"1\n")
    assert [bool(problem.check(input, out).reason) for out in (b"own", b"outside")] == [1, 0]
    assert problem.check(problem.load(b"1\n", b"given"), b"given").reason == ""


def test_an_outside_reference_lets_a_modules_text_be_edited(patch, tmp_path):
    text = dedent(MODULE).replace("@problem.answer", "")
    text += "problem.parse(lambda tokens: tokens.integers(tokens.integer(1), 1))"
    loaded = load_module(write(tmp_path, {"m.py": text}) / "m.py", ProblemOptions(), LANGUAGES)
    problem = patch(loaded, ref="print('outside')")
    input = problem.load(b"3\n5 77 9\n")
    assert shrink(problem, input, lambda data: b"77" in data)[0] == b"1\n77\n"
    assert shrink_advice(problem, input) == ""
