"""The limits on settings and folders."""

import tomllib
from pathlib import Path
from typing import Any

from pipeline.model.errors import UserError

MAX_SETTINGS_MIB = 1
MAX_NESTING = 32
MAX_PATH_DEPTH = 40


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
    try:
        table = tomllib.loads(text)
        repr(table)  # Messages quote values, and some that can be read cannot be printed.
    except tomllib.TOMLDecodeError:
        raise
    except RecursionError:
        raise UserError(f"{path}: its lists or tables are nested too deeply") from None
    except ValueError:
        raise UserError(f"{path}: a number in it has too many digits") from None
    return table
