"""The limits on settings and folders. Parsers recurse, so these are checked before they start."""

import re
import tomllib
from pathlib import Path
from typing import Any

from pipeline.model.errors import UserError

MAX_SETTINGS_MIB = 1
MAX_NESTING = 32
MAX_DIGITS = 100
MAX_PATH_DEPTH = 40

_TOML_PIECE = re.compile(
    r'''(?s:"""(?:[^\\]|\\.?)*?(?:"{3,5}|\Z)|\'\'\'.*?(?:'{3,5}|\Z))'''
    r"""|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|#.*|(?P<number>[0-9]\w*)|[\w-]+|(?P<mark>[][{}.,=\n])"""
)


def check_size(path: Path, text: str) -> None:
    if len(text) > MAX_SETTINGS_MIB << 20:
        raise UserError(f"{path}: larger than the limit of {MAX_SETTINGS_MIB} MiB for settings")


def too_nested(path: Path, line: int) -> UserError:
    return UserError(f"{path}: line {line}: nested deeper than the limit of {MAX_NESTING} levels")


def check_depth(top: Path | str, depth: int) -> None:
    if depth > MAX_PATH_DEPTH:
        raise UserError(f"{top}: its folders go deeper than the limit of {MAX_PATH_DEPTH} levels")


def load_toml(path: Path, text: str) -> dict[str, Any]:
    """Raises `UserError` past a limit, and `tomllib.TOMLDecodeError` for any other fault."""
    check_size(path, text)
    brackets = dots = 0
    for piece in _TOML_PIECE.finditer(text):
        if mark := piece["mark"]:
            brackets = max(brackets + (mark in "[{") - (mark in "]}"), 0)
            dots = dots + 1 if mark == "." else 0
        if max(brackets, dots) > MAX_NESTING or len(piece["number"] or "") > MAX_DIGITS:
            line = text.count("\n", 0, piece.start()) + 1
            if mark:
                raise too_nested(path, line)
            raise UserError(
                f"{path}: line {line}: a number is over the limit of {MAX_DIGITS} digits"
            )
    return tomllib.loads(text)
