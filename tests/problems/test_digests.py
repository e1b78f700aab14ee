"""`digest` follows whatever can change a verdict, and `recipes` whatever can change an input."""

from dataclasses import fields, replace

import pytest

from generators.formats import drawing
from pipeline.model.facts import IoFiles
from pipeline.model.format_text import FormatText
from pipeline.model.invocation import Invocation
from pipeline.planning.catalogue import Catalogue
from pipeline.problems.definition import Definition
from pipeline.problems.input import CaseFlags
from pipeline.settings.config import load_config
from pipeline.settings.request import ProblemOptions
from tests.layouts.icpc.files import SMALLEST
from tests.problems.files import write
from tests.problems.module.texts import HEAD, LENIENT_CHECK

FORMAT = "n\nwhere\n1 <= n <= 9\n"
FOLDER = {"gen.py": "print(1)", "brute.py": "import lib", "lib.py": "x = 1"}
CHECKED = FOLDER | {"checker.py": ""}
FORMATTED = FOLDER | {"format.txt": FORMAT}
SCRIPT = "input_validators/v.ctd"


@pytest.fixture
def define(tmp_path_factory, monkeypatch):
    """Each time in a new folder."""

    def load(files, argument=".", **options):
        monkeypatch.chdir(write(tmp_path_factory.mktemp("problem"), files))
        return Catalogue(load_config(None)).load(argument, ProblemOptions(**options)).definition

    return load


def assert_all_differ(digests):
    assert [digests.index(each) for each in digests] == list(range(len(digests)))


def test_each_program_and_option_that_can_change_a_verdict_changes_the_digest(define):
    definitions = [
        define(FOLDER),
        define(FOLDER | {"gen.py": "print(2)"}),
        define(FOLDER | {"brute.py": "import lib; 1"}),
        define(FOLDER | {"lib.py": "x = 2"}),
        define(FOLDER | {"validator.py": ""}),
        define(FOLDER | {"validator.py": "1"}),
        define(FOLDER | {"interactor.py": ""}),
        define(FOLDER | {"interactor.py": "1"}),
        define(FOLDER, gen=("gen.py {seed} 5",)),
        define(FOLDER, ref="brute.py 5"),
        define(FOLDER, ignore_case=True),
        define(FOLDER, float_tolerance=1e-6),
        define(FOLDER, float_tolerance=1e-7),
        define(FOLDER, compare="lines"),
        define(FOLDER, compare="exact"),
        define(FOLDER, io_files="a.in,a.out"),
        define(FOLDER, io_files="a.in,-"),
        define(FORMATTED),
        define(FORMATTED | {"format.txt": FORMAT.replace("9", "8")}),
        define(CHECKED),
        define(CHECKED | {"checker.py": "1"}),
        define(CHECKED, convention="testlib"),
        define(CHECKED, passes=2),
        define(CHECKED, score="max"),
        define({}, "tanks"),
        define({}, "tanks", switches=("allow_collisions",)),
        define({}, "color_tubes"),
        define({"m.py": HEAD.format("") + LENIENT_CHECK}, "m.py"),
        define({"m.py": HEAD.format("") + LENIENT_CHECK.replace("integer", "word")}, "m.py"),
        define(SMALLEST),
        define(SMALLEST | {SCRIPT: "INT(1, 9) NEWLINE"}),
        define(SMALLEST | {SCRIPT: "INT(1, 8) NEWLINE"}),
        define(SMALLEST | {"data/testdata.yaml": "output_validator_flags: case_sensitive"}),
    ]
    assert_all_differ([each.digest for each in definitions])


def test_every_field_of_a_definition_is_part_of_its_digest(define):
    full = define(CHECKED | {"validator.py": "", "interactor.py": "", "format.txt": FORMAT})
    changes = {
        "base": define({}, "tanks").base,
        "answers_pass": False,
        "convention": "icpc",
        "icpc_validators": True,
        "validators_missing": True,
        "flags": (CaseFlags(checker_args=("1",)),),
        "case_flags": {"1": CaseFlags(invocation=Invocation(("-n",)))},
        "score": "max",
        "leaves_output": True,
        "passes": 2,
        "plain_passes": frozenset({2}),
        "io_files": IoFiles("a.in", ""),
    }
    each_alone = [
        Definition(**{each.name: changes.get(each.name, getattr(full, each.name))})
        for each in fields(Definition)
    ]
    assert_all_differ([each.digest for each in (Definition(), *each_alone)])


def test_nothing_else_changes_the_digest(define):
    plain = define(FOLDER)
    same = [
        define(FOLDER),
        define({name: f"\ufeff{text}\r\n".encode() for name, text in FOLDER.items()}),
        define(FOLDER | {"notes.py": "", "tests/1.in": "1"}),
        replace(plain, format=FormatText(FORMAT, "a draft", drafted=True)),
        plain.with_each_program(lambda each: replace(each, title="another")),
    ]
    assert {each.digest for each in same} == {plain.digest}
    commented = define(FOLDER | {"format.txt": "# A count.\n\n" + FORMAT.replace("9", "9  # few")})
    assert commented.digest == define(FORMATTED).digest
    sized = (define(FOLDER, gen=("gen.py {size}",), max_size=most) for most in (5, 50))
    assert len({each.digest for each in sized}) == 1


def test_recipes_change_with_what_makes_an_input_and_not_with_what_judges_it(define):
    judged = [CHECKED, FOLDER | {"brute.py": ""}, FOLDER | {"validator.py": ""}]
    assert {define(files).recipes for files in judged} == {define(FOLDER).recipes}
    assert define({"c.py": ""}, "tanks", checker="c.py").recipes == define({}, "tanks").recipes
    validated = define(FORMATTED | {"validator.py": ""})
    definitions = [
        define(FOLDER),
        define(FOLDER | {"gen.py": "print(2)"}),
        define(FOLDER, gen=("gen.py {seed} 5",)),
        define(FORMATTED),
        define(FORMATTED | {"format.txt": FORMAT.replace("9", "8")}),
        validated,
        replace(validated, flags=(CaseFlags(validator_args=(("5",),)),)),
        define({}, "tanks"),
        define(FOLDER, "tanks", gen=("gen.py",)),
    ]
    assert_all_differ([each.recipes for each in definitions])


@pytest.mark.parametrize("format", [None, *(FormatText(FORMAT, "", d) for d in (False, True))])
def test_the_version_of_drawing_changes_only_the_recipes_of_a_format(define, monkeypatch, format):
    before = replace(define(FOLDER), format=format)
    digest, recipes = before.digest, before.recipes
    monkeypatch.setattr(drawing, "DRAWING_VERSION", drawing.DRAWING_VERSION + 1)
    after = replace(before)
    assert (after.digest, after.recipes == recipes) == (digest, format is None)
