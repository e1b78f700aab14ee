"""One task, Tanks, in every form of problem, and the options that can be added to any of them.

A form or an option says which `Part`s it brings, and a test asks for those that it needs.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Flag, auto
from pathlib import Path

PROGRAMS = Path(__file__).with_name("programs")
SAMPLES = {
    "5\n1 2\n2 2\n3 3\n4 4\n5 5\n": "1\n1 L\n",
    "6\n1 1\n2 2\n3 3\n4 4\n5 5\n5 6\n": "1\n6 D\n",
}
REFUSED = "6\n2 5\n6 1\n2 2\n4 6\n1 3\n4 1\n"
"""A legal input, which only the program of --validator refuses."""
SIGNATURE = "   "
"""Ends the first line that the program of --ref prints."""
COMPLAINT = "the flag's checker says no"


class Part(Flag):
    NONE = 0
    FAMILY = auto()
    """The form's own family of cases."""
    SEEDS = auto()
    """Cases that are named for their seeds, in order."""
    PAGES = auto()
    MUTATION = auto()
    TINY_CASES = auto()
    HINTS = auto()
    PICTURE = auto()
    """The form's own picture of a failure."""
    PARSER = auto()
    VALIDATOR = auto()
    RULES = auto()
    """They are stated in full, so no format is drafted."""
    BATCH = auto()
    """A solver reads one input and prints one output."""


def program(name, **macros):
    """The text of one of the C programs."""
    defines = "".join(f"#define {macro} {value}\n" for macro, value in macros.items())
    return defines + (PROGRAMS / "tanks.h").read_text() + (PROGRAMS / f"{name}.c").read_text()


@dataclass(frozen=True)
class Form:
    argument: str
    files: Callable[["Form"], dict[str, str]]
    parts: Part
    family: str
    tools: tuple[str, ...] = ("gcc",)
    least: int = 1
    most: int = 12
    picture: str = ""
    """Text that `show` prints as part of it."""
    macros: dict[str, object] = field(default_factory=dict)
    """For every solver and reference."""

    def solver(self, **macros):
        return program("solver", **self.macros, **macros)

    def validator(self, valid=0, **macros):
        return program("validator", LEAST=self.least, MOST=self.most, VALID=valid, **macros)


def _samples(folder):
    files = {}
    for number, (given, expected) in enumerate(SAMPLES.items(), 1):
        files |= {f"{folder}/{number}.in": given, f"{folder}/{number}.ans": expected}
    return files


def _own_checker():
    return program("checker", COMPLAINT='"not the fewest moves"')


def _folder(form):
    return _samples("p/tests") | {"p/gen.c": program("generator"), "p/brute.c": form.solver()}


def _interactive(form):
    return {
        "p/gen.c": program("generator"),
        "p/brute.c": form.solver(),
        "p/interactor.c": program("interactor"),
        "p/checker.c": _own_checker(),
    }


def _module(form):
    return _samples("p/tests") | {"p/tanks_module.py": (PROGRAMS / "module.py").read_text()}


def _icpc(form):
    """Its solvers and references crash unless they get both the test's argument and its file."""
    files = {
        "p/problem.yaml": "problem_format_version: 2025-09\nname: Tanks\nlimits: {time_limit: 5}\n",
        "p/input_validators/validator.c": form.validator(valid=42),
        "p/submissions/accepted/main.c": form.solver(),
        "p/data/secret/test_group.yaml": "output_validator_args: [case_sensitive]\n",
    }
    for number in range(1, len(SAMPLES) + 1):
        files[f"p/data/secret/{number}.yaml"] = "args: [key.txt]\n"
        files[f"p/data/secret/{number}.files/key.txt"] = "key\n"
    return files | _samples("p/data/secret")


def _polygon(form):
    def source(name):
        return f'<source path="{name}.cpp" type="cpp.g++17"/>'

    return {
        "p/problem.xml": f"""<problem short-name="p">
            <judging input-file="" output-file=""><testset name="tests">
                <time-limit>5000</time-limit><memory-limit>268435456</memory-limit>
                <input-path-pattern>tests/%02d</input-path-pattern>
                <tests><test method="manual"/><test method="generated" cmd="corner 1"/></tests>
            </testset></judging>
            <files><executables>
                <executable>{source("files/corner")}</executable>
            </executables></files>
            <assets>
                <checker type="testlib">{source("files/check")}</checker>
                <validators><validator>{source("files/validator")}</validator></validators>
                <solutions><solution tag="main">{source("solutions/main")}</solution></solutions>
            </assets></problem>""",
        "p/tests/01": next(iter(SAMPLES)),
        "p/files/corner.cpp": program("generator"),
        "p/files/check.cpp": _own_checker(),
        "p/files/validator.cpp": form.validator(),
        "p/solutions/main.cpp": form.solver(),
    }


def _library_checker(form):
    return {
        "p/info.toml": "timelimit = 5.0\n"
        'tests = [{ name = "example.in", number = 1 }, { name = "corner.cpp", number = 2 }]\n',
        "p/gen/example_00.in": next(iter(SAMPLES)),
        "p/gen/corner.cpp": program("generator"),
        "p/checker.cpp": _own_checker(),
        "p/verifier.cpp": form.validator(),
        "p/sol/correct.cpp": form.solver(),
        "common/testlib.h": "",
    }


def _atcoder(form):
    return {
        "tools/Cargo.toml": '[package]\nname = "tools"\nversion = "1.0.0"\nedition = "2021"\n',
        "tools/src/bin/gen.rs": (PROGRAMS / "gen.rs").read_text(),
        "tools/src/bin/vis.rs": (PROGRAMS / "vis.rs").read_text(),
    }


_PLAIN = Part.BATCH | Part.FAMILY
_PACKAGE = Part.BATCH | Part.VALIDATOR
FORMS = {
    "builtin": Form(
        "tanks",
        lambda form: {},
        _PLAIN | Part.PARSER | Part.RULES | Part.TINY_CASES | Part.HINTS | Part.PICTURE,
        family="corner_block",
        least=5,
        most=500,
        picture="With no move made",
    ),
    "folder": Form("p", _folder, _PLAIN | Part.HINTS, family="gen"),
    "interactive": Form("p", _interactive, Part.FAMILY, family="gen"),
    "module": Form(
        "p/tanks_module.py",
        _module,
        _PLAIN | Part.PARSER | Part.MUTATION | Part.PICTURE,
        family="corner",
        picture="module's",
    ),
    "icpc": Form(
        "p", _icpc, _PACKAGE | Part.HINTS, family="", macros={"NEEDS_ARGUMENT_AND_FILE": 1}
    ),
    "polygon": Form("p", _polygon, _PACKAGE | Part.FAMILY, family="corner", tools=("gcc", "g++")),
    "library_checker": Form(
        "p", _library_checker, _PACKAGE | Part.FAMILY, family="corner", tools=("gcc", "g++")
    ),
    "atcoder": Form(
        "tools", _atcoder, _PLAIN | Part.SEEDS | Part.PAGES, family="gen", tools=("gcc", "cargo")
    ),
}


@dataclass(frozen=True)
class Option:
    flag: str
    value: str
    text: Callable[[Form], str] | None = None
    """Of the file that `value` names."""
    adds: Part = Part.NONE
    replaces: Part = Part.NONE
    needs: Part = Part.NONE
    """A form without these refuses the option."""
    macros: dict[str, object] = field(default_factory=dict)
    """For every solver."""


def _format(form):
    layout = "n\nrepeat n:\n    u v\n"
    return f"{layout}where\n{form.least} <= n <= {form.most}\n1 <= u, v <= n\ndistinct(u, v)\n"


OPTIONS = {
    "format": Option("--format", "my/format.txt", _format, adds=Part.RULES | Part.TINY_CASES),
    "files": Option(
        "--io-files", "tanks.in,tanks.out", needs=Part.BATCH, macros={"NAMED_FILES": 1}
    ),
    "gen": Option(
        "--gen",
        "my/gen.c",
        lambda form: program("generator", TANKS=8),
        replaces=Part.FAMILY | Part.SEEDS,
    ),
    "ref": Option("--ref", "my/ref.c", lambda form: form.solver(SIGNATURE=json.dumps(SIGNATURE))),
    "checker": Option(
        "--checker",
        "my/checker.c",
        lambda form: program("checker", COMPLAINT=json.dumps(COMPLAINT)),
        replaces=Part.HINTS | Part.PICTURE,
    ),
    "validator": Option(
        "--validator",
        "my/validator.c",
        lambda form: form.validator(REFUSED=json.dumps(REFUSED)),
        adds=Part.VALIDATOR,
    ),
}


@dataclass(frozen=True)
class Combination:
    """A form with some options, by their names."""

    form_name: str
    option_names: tuple[str, ...]

    def __str__(self):
        return "+".join([self.form_name, *self.option_names])

    @property
    def form(self):
        return FORMS[self.form_name]

    @property
    def options(self):
        return [OPTIONS[name] for name in self.option_names]

    @property
    def is_refused(self):
        return any(option.needs not in self.form.parts for option in self.options)

    def has(self, part):
        """Whether it has any of these."""
        parts = self.form.parts
        for option in self.options:
            parts = parts & ~option.replaces | option.adds
        return bool(parts & part)

    @property
    def is_drafted(self):
        return self.has(Part.VALIDATOR) and not self.has(Part.RULES)

    @property
    def arguments(self):
        """The problem and its flags, as a command takes them."""
        flags = (f"{option.flag} {option.value}" for option in self.options)
        return " ".join([self.form.argument, *flags])

    def files(self):
        named = {each.value: each.text(self.form) for each in self.options if each.text}
        return self.form.files(self.form) | named

    def solver(self, **macros):
        for option in self.options:
            macros |= option.macros
        return self.form.solver(**macros)
