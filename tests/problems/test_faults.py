"""A program of the problem's own that fails is a judge error, and never a solver's verdict."""

import pytest

from pipeline.layouts.folder import load as load_folder
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.programs.languages import load_languages
from pipeline.settings.request import ProblemOptions
from tests.problems.files import BRUTE, GEN, LANGUAGES, VALIDATOR, write

SOUND = {"gen.py": GEN, "brute.py": BRUTE}
ROLES = ["gen.py", "brute.py", "checker.py", "validator.py"]
LAST_WORDS = "import sys; print('last words', file=sys.stderr, flush=True)\n"


def judge_one(problem):
    return problem.check(problem.generate("gen", None, 1), b"0\n")


@pytest.mark.parametrize("name", ROLES)
def test_a_crash_names_the_program_and_keeps_its_stderr(folder, name):
    problem = folder(SOUND | {name: LAST_WORDS + "undefined"})
    with pytest.raises(JudgeError, match=f"{name} failed: NameError.*{name}:2") as caught:
        judge_one(problem)
    assert b"last words" in caught.value.stderr


@pytest.mark.parametrize("name", ROLES)
def test_a_hang_is_stopped(tmp_path, machine, name):
    files = SOUND | {name: LAST_WORDS + "while True: pass"}
    definition = load_folder(write(tmp_path, files), ProblemOptions(), LANGUAGES).definition

    def hurry(program):
        return program.within(0.3) if name in program.title else program

    with pytest.raises(JudgeError, match=f"{name} was stopped at 0.3 s of CPU") as caught:
        judge_one(definition.with_each_program(hurry).open(machine))
    assert b"last words" in caught.value.stderr


def test_a_program_that_does_not_build_gives_the_compilers_words(folder):
    with pytest.raises(JudgeError, match=r"brute\.py does not build") as caught:
        judge_one(folder(SOUND | {"brute.py": "def"}))
    assert b"SyntaxError" in caught.value.stderr


def test_a_language_that_the_machine_lacks_is_no_solvers_fault(tmp_path, machine):
    languages = load_languages(
        {"rare": {"suffixes": [".rare"], "run": ["no-such-tool", "{entry}"]}}
    )
    loaded = load_folder(
        write(tmp_path, {"gen.py": GEN, "brute.rare": "x"}), ProblemOptions(), languages
    )
    with pytest.raises(JudgeError, match=r"brute\.rare cannot run here.*no-such-tool"):
        judge_one(loaded.definition.open(machine))


def test_the_reference_runs_once_for_an_input_and_only_when_needed(folder):
    problem = folder(SOUND | {"brute.py": "import os; print(os.urandom(9).hex())"})
    input = problem.generate("gen", None, 1)
    assert problem.check(input, problem.oracle.answer(input)).reason == ""
    assert folder(SOUND | {"brute.py": "undefined"}).generate("gen", None, 1).data == input.data


def test_an_invalid_file_is_the_users_fault_and_an_invalid_generated_input_the_judges(folder):
    problem = folder(SOUND | {"gen.py": "print(3); print(1)", "validator.py": VALIDATOR})
    with pytest.raises(InvalidInput, match=r"validator\.py refuses it.*2 numbers were promised"):
        problem.load(b"2\n1\n")
    with pytest.raises(JudgeError, match=r"gen\.py made an invalid input.*3 numbers"):
        problem.generate("gen", None, 1)


def test_a_validator_may_follow_either_convention(folder):
    validator = """
        import sys
        if input() == "good":
            sys.exit({})
        print("FAIL Expected good (stdin, line 7)", file=sys.stderr)
        sys.exit({})
    """
    for codes in ((0, 3), (42, 43), (42, 0)):
        problem = folder({"brute.py": "", "validator.py": validator.format(*codes)})
        assert problem.load(b"good").data == b"good\n"
        with pytest.raises(InvalidInput, match=r"^line 7: .*refuses it: Expected good$"):
            problem.load(b"bad")
