"""Reads from a Java file what `javac` and `java` must be told."""

import re
from dataclasses import dataclass

from pipeline.files.text import decode

# Whatever opens is matched to its end or to the text's, so nothing is scanned twice.
NOISE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|"""(?:[^\\]|\\.?)*?(?:"""|\Z)'
    r"""|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?""",
    re.DOTALL,
)
_NAME = r"(?:[\w$]|[^\x00-\x7f\s])+"
MAIN = r"void\s++main\s*+\(\s*+(?:\)|[^()]*String)"
_DEEPEST_MAIN = 16
_LONGEST_NAME = 255  # A class is a file.
_LANDMARK = re.compile(
    rf"(?<![\w$.])(?:(?P<public>public)\b|(?:class|interface|enum|record)\s+(?P<type>{_NAME})"
    rf"|(?P<main>{MAIN})|(?P<static>static)\b)|(?P<mark>[{{}};])"
)


@dataclass(frozen=True, slots=True)
class Outline:
    """`main_class` is as `java` wants it, and `names` are those used but not declared here."""

    package: str
    public_type: str | None
    main_class: str | None
    imports: tuple[str, ...]
    names: frozenset[str]
    types: frozenset[str]


def outline(data: bytes) -> Outline:
    text = re.sub(r"(?<!\\)\\u+([0-9a-fA-F]{4})", _unescape, decode(data))
    code = NOISE.sub(" ", text)
    package = next(iter(_dotted("package", code)), "")
    public_type = opening = None
    modifiers: set[str | None] = set()
    scopes: list[str | None] = []
    declared, mains = set(), []
    for found in _LANDMARK.finditer(code):
        if found["type"]:
            opening = found["type"]
            declared.add(opening)
            if "public" in modifiers and not scopes:
                public_type = public_type or opening
        elif found["main"] and 0 < len(scopes) <= _DEEPEST_MAIN and all(scopes):
            rank = "static" not in modifiers, len(scopes), scopes[0] != public_type
            mains.append((rank, "$".join(scope[:_LONGEST_NAME] for scope in scopes if scope)))
        elif found["mark"]:
            if found["mark"] == "{":
                scopes.append(opening)
            elif found["mark"] == "}":
                del scopes[-1:]
            opening = None
            modifiers.clear()
        else:
            modifiers.add(found.lastgroup)
    main_class = f"{package}.{min(mains)[1]}".lstrip(".") if mains else None
    names = frozenset(re.findall(_NAME, code)) - declared
    imports = _dotted(r"import(?:\s+static)?", code)
    return Outline(package, public_type, main_class, imports, names, frozenset(declared))


def _unescape(found: re.Match[str]) -> str:
    code = int(found[1], 16)
    return found[0] if 0xD800 <= code < 0xE000 else chr(code)


def _dotted(keyword: str, code: str) -> tuple[str, ...]:
    found = re.findall(rf"\b{keyword}\s++([^;{{}}/]*+)(;?)", code)
    names = ("".join(name.split()) for name, ended in found if ended)
    return tuple(dict.fromkeys(name for name in names if 0 < len(name) <= _LONGEST_NAME))
