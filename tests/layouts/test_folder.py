import codecs
import pickle
import shutil
import subprocess
import sys

import pytest

from pipeline.layouts import load_path
from pipeline.layouts.folder import load as load_folder
from pipeline.layouts.icpc.layout import SIGNS, WEAK_SIGNS
from pipeline.model.errors import NoReference, UserError
from pipeline.settings.request import ProblemOptions
from tests.problems.files import BRUTE, GEN, LANGUAGES, VALIDATOR, write


def load(path, files, **options):
    return load_folder(write(path, files), ProblemOptions(**options), LANGUAGES)


def test_a_generator_and_a_brute_force_are_a_whole_problem(folder):
    problem = folder({"gen.py": GEN, "brute.py": BRUTE})
    assert [(name, f.sizes) for name, f in problem.generators.items()] == [("gen", None)]
    input = problem.load(b"3\n-4 -2 -7\n")
    assert problem.self_test(input) == []
    assert problem.check(input, b"-2").reason == ""
    assert problem.check(input, b"0\n").message == "token 1: expected '-2', found '0'"


def test_tests_come_from_the_tests_folder_and_from_beside_the_programs(tmp_path):
    files = {"1.in": "", "1.out": "", "tests/1.in": "", "tests/1.ans": "", "tests/big/2.in": ""}
    loaded = load(tmp_path, files | {"venv/x.in": "", "a.in": "", "a.out": b"\x7fELF"})
    assert [(test.name, test.group, test.answer and test.answer.name) for test in loaded.tests] == [
        ("samples/1", "samples", "1.out"),
        ("a", "samples", None),
        ("1", "tests", "1.ans"),
        ("big/2", "big", None),
    ]
    assert (loaded.cpu_s, loaded.memory_mib, loaded.output_mib) == (2, 1024, 64)


def test_a_source_wins_over_what_was_built_from_it(tmp_path):
    files = {"Gen.java": "class Gen {}", "Gen.class": "", "brute.py": "", "brute": "#!/bin/sh"}
    loaded = load(tmp_path, files | {"brute.py~": "", "checker.txt": ""})
    assert loaded.reference.entry == "brute.py"
    assert loaded.definition.generators[0].program.source.entry == "Gen.java"
    assert loaded.definition.checkers == ()


@pytest.mark.parametrize(
    ("files", "options", "words"),
    [
        ({"1.in": "1"}, {}, "no test has an .ans or .out file"),
        ({"brute.py": "", "brute.c": ""}, {}, "brute.c and brute.py could each be.*--ref"),
        ({"brute.py": "", "checker.adb": "begin end."}, {}, "checker.adb: not an executable"),
        ({}, {"ref": "slow.py"}, "--ref: there is no file 'slow.py'"),
        ({"g.py": ""}, {"gen": ("python3 g.py",)}, "leave out 'python3'"),
        ({}, {"gen": ("'g.py",)}, "quotes closed"),
        ({"brute.py": ""}, {"float_tolerance": float("nan")}, "give a number"),
    ],
)
def test_a_gap_in_the_folder_is_explained(tmp_path, files, options, words):
    with pytest.raises(UserError, match=words):
        load(tmp_path, files, **options)


def test_an_empty_folder_can_still_judge_tests_from_elsewhere(tmp_path):
    assert "has no gen.*" in load(tmp_path, {}).notes[0].text


def test_one_test_without_an_answer_is_a_bad_test(folder):
    problem = folder({"1.in": "1", "1.ans": "1", "2.in": "2"})
    input = problem.load(b"2\n")
    assert problem.oracle.lacks_answer(input)
    with pytest.raises(NoReference, match="no answer"):
        problem.check(input, b"2")


def test_empty_inputs_and_answers_are_legal(folder):
    problem = folder({"1.in": "", "1.ans": ""})
    input = problem.load(b"", b"")
    assert (input.data, problem.size(input)) == (b"", 0)
    assert [problem.check(input, out).reason for out in (b"\n", b"0")] == ["", "wrong_answer"]


def test_options_set_the_comparison(folder):
    problem = folder({"brute.py": "print('YES 0.5')"}, ignore_case=True, float_tolerance=0.01)
    assert problem.check(problem.load(b""), b"yes 0.51").reason == ""


def test_flags_name_programs_with_spaces_and_arguments(folder):
    files = {"my ref.py": "print(7)", "made here.py": "import sys; print(*sys.argv[1:])"}
    problem = folder(files, ref="my ref.py", gen=("'made here.py' -n={size} {seed}",), max_size=50)
    assert problem.generators["gen"].sizes == range(1, 51)
    input = problem.generate("gen", 12, 34)
    assert (input.data, problem.oracle.answer(input)) == (b"-n=12 34\n", b"7\n")


@pytest.mark.parametrize(
    "saved",
    [
        b"2\r\n1 -2\r\n",
        codecs.BOM_UTF8 + b"2\n1 -2",
        "2\r\n1 -2\r\n".encode("utf-16"),
        b"2 \n1 -2 \n\n",
        b"\n2\n\n1\t-2\n",
    ],
)
def test_a_file_as_people_save_it_reaches_the_solver_clean(folder, saved):
    problem = folder({"brute.py": BRUTE, "validator.py": VALIDATOR})
    input = problem.load(saved, "1\r\n".encode("utf-16"))
    assert (input.data, problem.oracle.answer(input)) == (b"2\n1 -2\n", b"1\n")


def test_the_definition_travels_without_the_users_files(tmp_path):
    files = {"gen.py": GEN, "brute.py": "import lib", "lib.py": "print(7)\n"}
    here, there = (load(tmp_path / name, files).definition for name in "ab")
    packed = pickle.dumps(here)
    shutil.rmtree(tmp_path / "a")
    source = pickle.loads(packed).reference.source
    assert source.files["lib.py"] == b"print(7)\n"
    assert source.exact_digest == there.reference.source.exact_digest


def test_a_folder_with_a_format_alone_imports_no_reader_of_packages_and_sorts_no_names(tmp_path):
    write(tmp_path, {"format.txt": "n\nwhere\n1 <= n <= 9\n"})
    script = (
        "import sys; from pipeline.cli.app import run_command;"
        "assert not run_command(['gen', '.', 'mixed']); print(*sys.modules)"
    )
    command = [sys.executable, "-c", script]
    loaded = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert {"natsort", "pipeline.layouts.icpc"}.isdisjoint(loaded.stdout.split())


@pytest.mark.parametrize("sign", SIGNS + WEAK_SIGNS)
def test_each_sign_of_a_package_gets_its_reader_tried(tmp_path, monkeypatch, sign):
    write(tmp_path, {f"{sign}/1.in": "1\n"})
    monkeypatch.setattr("pipeline.layouts.icpc.load", lambda *_: "a package")
    assert load_path(tmp_path, ProblemOptions(), LANGUAGES) == "a package"
