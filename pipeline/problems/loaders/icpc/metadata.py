"""Reads problem.yaml, and refuses the kinds of problem that cannot be graded rightly."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from pipeline.files.text import read_text
from pipeline.model.errors import UserError
from pipeline.model.expectations import TimingRule
from pipeline.model.facts import Limits
from pipeline.problems.loaders.icpc.layout import METADATA
from pipeline.problems.loaders.icpc.table import Table, read_table


class Version(Enum):
    LEGACY = auto()
    DRAFT = auto()
    """Between the two: its packages use the file names and keys of either."""
    CURRENT = auto()


_VERSIONS = {
    "legacy": Version.LEGACY,
    "legacy-icpc": Version.LEGACY,
    "2023-07-draft": Version.DRAFT,
    "2023-07": Version.DRAFT,
    "2025-09-draft": Version.DRAFT,
    "2025-09": Version.CURRENT,
}
_KEYS = "problem_format_version type name uuid source license rights_owner limits keywords"
_LEGACY_KEYS = f"{_KEYS} author source_url validation validator_flags grading scoring".split()
_CURRENT_KEYS = (
    f"{_KEYS} version credits embargo_until languages allow_file_writing constants".split()
)
_LIMITS = (
    "time_limit memory output code compilation_time compilation_memory validation_time"
    " validation_memory validation_output validation_passes"
)
_LEGACY_LIMITS = f"{_LIMITS} time_multiplier time_safety_margin".split()
_CURRENT_LIMITS = f"{_LIMITS} time_multipliers time_resolution".split()
_KINDS = ("interactive", "multi-pass")
_TYPES = ("pass-fail", "scoring", *_KINDS)
_REFUSED_TYPES = ("submit-answer",)


@dataclass(frozen=True, slots=True)
class Metadata:
    version: Version
    scoring: bool
    custom_validator: bool | None
    """None where the version leaves it to whether the package has one."""
    validator_flags: tuple[str, ...]
    cpu_s: float | None
    timing: TimingRule
    memory_mib: float
    output_mib: float
    code_kib: float | None
    validation: Limits
    languages: tuple[str, ...]
    """The codes of those that submissions may use; empty for all."""
    constants: Mapping[str, str]
    interactive: bool = False
    passes: int | None = None
    """The most, for a multi-pass problem."""


def read_metadata(root: Path) -> Metadata:
    if not (root / METADATA).is_file():
        raise UserError(f"{root}: a package needs a {METADATA}, which may be empty")
    table = read_table(root / METADATA)
    version = _VERSIONS[table.text("problem_format_version", "legacy", _VERSIONS)]
    legacy = version is Version.LEGACY
    types, validation = table.words("type"), table.words("validation")
    _refuse_kinds(table, types, validation)
    table.allow(_LEGACY_KEYS if legacy else _CURRENT_KEYS)
    limits = table.table("limits").allow(_LEGACY_LIMITS if legacy else _CURRENT_LIMITS)
    validation_s = limits.number("validation_time", 60)
    return Metadata(
        version=version,
        scoring="scoring" in types,
        custom_validator=bool({"custom", *_KINDS} & {*types, *validation}) if legacy else None,
        validator_flags=table.words("validator_flags"),
        cpu_s=limits.number("time_limit", 1) if "time_limit" in limits else _noted_limit(root),
        timing=_timing(limits, legacy),
        memory_mib=limits.number("memory", 2048),
        output_mib=limits.number("output", 8),
        code_kib=limits.number("code", 1) if "code" in limits else None,
        validation=Limits(
            cpu_s=validation_s,
            wall_s=2 * validation_s + 5,
            memory_mib=limits.number("validation_memory", 2048),
            output_mib=limits.number("validation_output", 8),
        ),
        languages=tuple(code for code in table.words("languages") if code != "all"),
        constants=_constants(table.table("constants")),
        interactive="interactive" in types + validation,
        passes=_passes(limits) if "multi-pass" in types + validation else None,
    )


def _refuse_kinds(table: Table, types: tuple[str, ...], validation: tuple[str, ...]) -> None:
    for key, words, known in (
        ("type", types, _TYPES),
        ("validation", validation, ("default", "custom", *_KINDS)),
    ):
        for word in words:
            if word in _REFUSED_TYPES:
                raise table.refusal(key, f"{word} problems")
            if word == "score":
                raise table.refusal(key, "scores that come from the output validator")
            if word not in known:
                raise table.error(key, f"'{key}' cannot be '{word}'; choose {' or '.join(known)}")
    for key in ("grading", "scoring"):
        if table.table(key).text("objective", "max", ("min", "max")) == "min":
            raise table.refusal(key, "`objective: min`")


def _passes(limits: Table) -> int:
    passes = limits.number("validation_passes", 2)
    if passes != int(passes):
        raise limits.error("validation_passes", "'validation_passes' must be a whole number")
    return int(passes)


def _timing(limits: Table, legacy: bool) -> TimingRule:
    if legacy:
        return TimingRule(
            limits.number("time_multiplier", 5), limits.number("time_safety_margin", 2), 1
        )
    factors = limits.table("time_multipliers").allow(("ac_to_time_limit", "time_limit_to_tle"))
    return TimingRule(
        factors.number("ac_to_time_limit", 2),
        factors.number("time_limit_to_tle", 1.5),
        limits.number("time_resolution", 1),
    )


def _noted_limit(root: Path) -> float | None:
    """The time limit that DOMjudge and the Kattis tools keep beside problem.yaml."""
    for name, prefix in ((".timelimit", r"\A"), ("domjudge-problem.ini", r"^timelimit\s*=")):
        if not (path := root / name).is_file():
            continue
        text = read_text(path)
        if found := re.search(rf"{prefix}\s*(.*)", text, re.MULTILINE):
            value = found[1].strip().strip("'\"")
            if not re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,20}", value) or not float(value):
                line = text.count("\n", 0, found.start(1)) + 1
                raise UserError(f"{path}: line {line}: expected seconds such as 1.5, not '{value}'")
            return float(value)
    return None


def _constants(table: Table) -> dict[str, str]:
    constants: dict[str, str] = {}
    for name in table:
        if table.is_table(name):
            variants = table.table(name)
            if "value" not in variants:
                raise table.error(name, f"the constant '{name}' needs a `value`")
            constants |= {f"{name}.{key}": _spelling(variants, key) for key in variants}
        else:
            constants[f"{name}.value"] = _spelling(table, name)
        constants[name] = constants[f"{name}.value"]
    return constants


def _spelling(table: Table, key: str) -> str:
    """As written, but for the underscores in a YAML number, which few languages accept."""
    text = table.text(key)
    number = not table.nodes[key].style and re.fullmatch(r"[+-]?[0-9][0-9_]*(\.[0-9_]*)?", text)
    return text.replace("_", "") if number else text
