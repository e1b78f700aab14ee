"""Every pattern in the product: those that it names, and those written into a call of `re`."""

import ast
import importlib
import re
from pathlib import Path

from pipeline.programs.languages import load_languages
from pipeline.programs.syntax import SYNTAXES, Syntax

ROOT = Path(__file__).parents[2]
ANCHORED = ("match", "fullmatch")
SEARCHING = ("search", "finditer", "findall", "sub", "split")
# They read a command's argument and a problem's own script, and never a solver's text.
EXEMPT = ("pipeline.planning.versions._NAMED", "pipeline.problems.validators.ctd.syntax._WORD")


def _within(value, depth=0):
    if isinstance(value, re.Pattern):
        yield value
    elif isinstance(value, tuple | list | dict) and depth < 3:
        for item in value.values() if isinstance(value, dict) else value:
            yield from _within(item, depth + 1)


def _of_module(path):
    text = path.read_text()
    if not re.search(r"^import re$", text, re.M):
        return
    name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    names = vars(importlib.import_module(name))
    for key, value in names.items():
        uses = set(re.findall(rf"\b{re.escape(key)}\.(\w+)", text)) & {*ANCHORED, *SEARCHING}
        for pattern in _within(value):
            yield f"{name}.{key}", pattern, bool(uses) and uses <= set(ANCHORED)
    for node in ast.walk(ast.parse(text)):
        match node:
            case ast.Call(ast.Attribute(ast.Name("re"), use), [ast.Constant(source), *_]):
                if use in ANCHORED + SEARCHING:
                    flags = re.M if re.search(r"re\.M", ast.unparse(node)) else 0
                    yield f"{name}:{node.lineno}", re.compile(source, flags), use in ANCHORED


def all_patterns():
    """Each with where it is, and whether it is only ever tried at the start of a text."""
    for package in ("pipeline", "reports", "generators"):
        for path in sorted((ROOT / package).rglob("*.py")):
            yield from (each for each in _of_module(path) if each[0] not in EXEMPT)
    for name, language in load_languages().items():
        yield f"{name}.out_of_memory", re.compile(language.out_of_memory or "x", re.M), False
    for name, syntax in {"other": Syntax(), **SYNTAXES}.items():
        yield f"{name}.noise", re.compile(syntax.noise), False
        yield f"{name}.main", re.compile(f"{syntax.main}|{syntax.action}", re.M), False
        for cell in syntax.imports.__closure__ or ():
            yield f"{name}.imports", re.compile(cell.cell_contents), False
