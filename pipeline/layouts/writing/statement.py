"""A package's statement: the problem's own, in Markdown or LaTeX, with its pictures."""

import re
from pathlib import Path
from typing import NamedTuple

from pipeline.files.text import read_file
from pipeline.layouts.statements import StatementFile, find_statement
from pipeline.layouts.writing.records import Files
from pipeline.problems.loaded import LoadedProblem

_PICTURES = (".png", ".jpg", ".jpeg", ".pdf", ".svg", ".eps")
_HEADING = re.compile(
    r"\A\s*+# ++(?!(?:input|constraints|statement|problem statement)\b)(.++)", re.I
)
_NAME = re.compile(r"\\problemname\{([^{}\\\n]*+)\}")
_POLYGON = {
    r"\\begin\{problem\}\{([^{}]*+)\}(?:\{[^{}]*+\}){4}": r"\\problemname{\1}",
    r"\\(Input|Output)File\b": r"\\section*{\1}",
    r"\\(Interaction|Scoring|Notes?)\b": r"\\section*{\1}",
    r"\\Examples?\b|\\(?:begin|end)\{example\}|\\end\{problem\}|\\exmpfile.*+": "",
}
_SPECIAL = {
    "\\": r"\textbackslash{}",
    "^": r"\^{}",
    "~": r"\~{}",
    **{c: f"\\{c}" for c in "#$%&_{}"},
}


class Statement(NamedTuple):
    name: str
    language: str
    files: Files
    is_own: bool = True


def statement_of(loaded: LoadedProblem) -> Statement:
    """Judges refuse a package without one, so the format stands in for it."""
    name = loaded.name.replace("_", " ")
    if found := find_statement(Path(loaded.identity)):
        return _own(found, name)
    written = loaded.definition.format
    text = written.text.strip().replace(r"\end{verbatim}", "") if written else ""
    layout = (
        f"\\section*{{Input}}\n\\begin{{verbatim}}\n{text}\n\\end{{verbatim}}\n" if text else ""
    )
    files: Files = {"statement/problem.en.tex": _named(layout, name).encode()}
    return Statement(name, "en", files, is_own=False)


def _own(found: StatementFile, name: str) -> Statement:
    text, suffix = found.text(), found.path.suffix
    if suffix == ".txt":
        text, suffix = _as_latex(text), ".tex"
    elif suffix != ".tex":  # Markdown may hold HTML.
        suffix = ".md"
    elif r"\begin{problem}" in text:
        for pattern, replacement in _POLYGON.items():
            text = re.sub(pattern, replacement, text)
    if suffix == ".tex":
        name = (given[1].strip() if (given := _NAME.search(text)) else "") or name
        text = text if r"\problemname" in text else _named(text, name)
    elif heading := _HEADING.match(text):  # A judge prints the name itself.
        name, text = heading[1].strip(), text[heading.end() :].lstrip("\n")
    code = re.fullmatch(r"\w+\.([a-z]{2,3})", found.path.stem)
    language = code[1] if code else "en"
    files: Files = {f"statement/problem.{language}{suffix}": text.encode()}
    folder = found.path.parent
    for path in sorted([*folder.glob("*"), *folder.glob("*/*")]):
        own = path.relative_to(folder)
        shown = re.search(rf"[({{\"']\s?(?:\./)?{re.escape(str(own.with_suffix('')))}[.}}]", text)
        if path.suffix.lower() in _PICTURES and shown and path.is_file():
            files[f"statement/{own}"] = read_file(path)
    return Statement(name, language, files)


def _named(text: str, name: str) -> str:
    return f"\\problemname{{{_escaped(name)}}}\n\n{text}"


def _as_latex(text: str) -> str:
    """Plain text keeps its lines, and what stands between dollars stays a formula."""
    pieces = re.split(r"(\$[^$\n]++\$)", text.strip())
    text = "".join(each if at % 2 else _escaped(each) for at, each in enumerate(pieces))
    text = "\n".join(line.strip() for line in text.splitlines())
    return re.sub(r"(?<=.)\n(?=.)", r"\\newline\n", text) + "\n"


def _escaped(text: str) -> str:
    return text.translate(str.maketrans(_SPECIAL))
