"""The tree of tests under data/, with the settings that each part of it inherits."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pipeline.model.errors import UserError, suggest
from pipeline.problems.ctd.source import CTD
from pipeline.problems.external.problem import CaseFlags
from pipeline.problems.external.program import ProblemProgram
from pipeline.problems.external.tokens import TokenComparison
from pipeline.problems.loaders.icpc.layout import Layout
from pipeline.problems.loaders.icpc.metadata import Metadata, Version
from pipeline.problems.loaders.icpc.table import Table, read_table

SAMPLE, SECRET = "sample", "secret"
LEGACY_FILE, CURRENT_FILE = "testdata.yaml", "test_group.yaml"

_LEGACY_GRADING = "on_reject grading grader_flags accept_score reject_score range"
_LEGACY_KEYS = f"{_LEGACY_GRADING} input_validator_flags output_validator_flags".split()
_ARGS = (
    "args input_validator_args output_validator_args input_visualizer_args output_visualizer_args"
    " full_feedback"
)
_CURRENT_KEYS = (
    f"{_ARGS} max_score score_aggregation require_pass static_validation_score"
    " static_validator_args"
).split()
_CASE_KEYS = f"{_ARGS} hint description".split()
_TOLERANCES = {
    "float_tolerance": ("absolute", "relative"),
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
}
_SWITCHES = ("case_sensitive", "space_change_sensitive")


@dataclass(frozen=True, slots=True)
class Settings:
    """The tables that apply to a test or folder, the nearest first."""

    tables: tuple[Table, ...]

    def find(self, *keys: str) -> tuple[Table, str]:
        """The nearest table with one of these keys, and that key; or else the nearest of all."""
        found = ((table, key) for table in self.tables for key in keys if key in table.nodes)
        return next(found, (self.tables[0], keys[0]))


@dataclass(frozen=True, slots=True)
class PackageTest:
    name: str
    input: Path
    answer: Path
    settings: Settings


@dataclass(frozen=True, slots=True)
class Node:
    """A folder of tests. Its name is its path below data/."""

    name: str
    settings: Settings
    cases: tuple[PackageTest, ...]
    children: tuple[Node, ...]

    @property
    def own(self) -> Table:
        return self.settings.tables[0]

    def all_nodes(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.all_nodes()

    def all_cases(self) -> list[PackageTest]:
        cases = (case for node in self.all_nodes() for case in node.cases)
        return sorted(cases, key=lambda case: case.name.split("/"))


def read_data(layout: Layout, metadata: Metadata) -> Node:
    """The root, whose children are those of sample and secret that hold tests."""
    folder = layout.root / "data"
    settings = Settings((_group_table(folder, metadata),))
    children = []
    for path in layout.children(folder):
        if path.name in (SAMPLE, SECRET):
            children.append(_read_node(path, path.name, settings, layout, metadata))
        elif path.is_dir() or path.suffix == ".in":
            layout.note(path, "is not run: only data/sample and data/secret are")
    root = Node("", settings, (), tuple(child for child in children if child.all_cases()))
    if not root.children:
        raise UserError(f"{folder / SECRET}: a package needs at least one *.in test here")
    if root.children[-1].name != SECRET:
        layout.note(folder / SECRET, "has no tests, so only the samples are run")
    return root


def flags_of(
    settings: Settings,
    metadata: Metadata,
    validators: Mapping[str, ProblemProgram | None],
    custom: bool,
) -> CaseFlags:
    """The arguments for the input validators that run, and for the custom or default output one."""
    table, key = settings.find("output_validator_args", "output_validator_flags")
    if table.is_table(key):
        raise table.refusal(key, f"`{key}` that name one validator")
    args = metadata.validator_flags + table.words(key)
    given = _input_args(*settings.find("input_validator_args", "input_validator_flags"), validators)
    started = (name for name, each in validators.items() if each and each.source.language != CTD)
    inputs = tuple(given[name] for name in started)
    if custom:
        return CaseFlags(checker_args=args, validator_args=inputs)
    try:
        return CaseFlags(_comparison(args), validator_args=inputs)
    except ValueError as error:
        if key in table:
            raise table.error(key, str(error)) from None
        raise UserError(f"problem.yaml: validator_flags: {error}") from None


def _read_node(
    folder: Path, name: str, above: Settings, layout: Layout, metadata: Metadata
) -> Node:
    settings = Settings((_group_table(folder, metadata), *above.tables))
    cases, children = [], []
    for path in layout.children(folder):
        if path.suffix == ".files" and path.with_suffix(".in").exists():
            raise UserError(f"{path}: hardcase does not support `.files` for submissions")
        if path.is_dir():
            child = _read_node(path, f"{name}/{path.name}", settings, layout, metadata)
            children += [child] if child.all_cases() else []
        elif path.suffix == ".in":
            cases.append(_read_case(path, f"{name}/{path.stem}", settings, metadata))
        elif path.suffix == ".ans" and not path.with_suffix(".in").exists():
            layout.note(path, "is passed over: it has no .in file")
    return Node(name, settings, tuple(cases), tuple(children))


def _read_case(path: Path, name: str, above: Settings, metadata: Metadata) -> PackageTest:
    if not (answer := path.with_suffix(".ans")).exists():
        raise UserError(f"{path}: every test of a package needs an answer, here {answer.name}")
    own = path.with_suffix(".yaml")
    if metadata.version is Version.LEGACY or own.name in (LEGACY_FILE, CURRENT_FILE):
        return PackageTest(name, path, answer, above)
    table = _supported(read_table(own).allow(_CASE_KEYS))
    return PackageTest(name, path, answer, Settings((table, *above.tables)))


def _group_table(folder: Path, metadata: Metadata) -> Table:
    known: Mapping[str, Sequence[str]] = {
        Version.LEGACY: {LEGACY_FILE: _LEGACY_KEYS},
        Version.DRAFT: dict.fromkeys((CURRENT_FILE, LEGACY_FILE), _LEGACY_KEYS + _CURRENT_KEYS),
        Version.CURRENT: {CURRENT_FILE: _CURRENT_KEYS},
    }[metadata.version]
    present = [name for name in (LEGACY_FILE, CURRENT_FILE) if (folder / name).exists()]
    name = present[0] if present else next(iter(known))
    if len(present) > 1 or name not in known:
        raise UserError(
            f"{folder}: {' beside '.join(present)} does not fit the package's"
            f" problem_format_version, which keeps a group's settings in {next(iter(known))}"
        )
    return _supported(read_table(folder / name, metadata.constants).allow(known[name]))


def _supported(table: Table) -> Table:
    if table.words("args"):
        raise table.refusal("args", "`args` for submissions")
    if table.text("grading", "default", ("default", "custom")) == "custom":
        raise table.refusal("grading", "custom graders")
    if "static_validation_score" in table:
        raise table.refusal("static_validation_score", "static validators")
    return table


def _input_args(table: Table, key: str, validators: Collection[str]) -> dict[str, tuple[str, ...]]:
    if not table.is_table(key):
        return dict.fromkeys(validators, table.words(key))
    named = table.table(key)
    if set(named) == {"name", "flags"}:
        args = {named.text("name"): named.words("flags")}
    else:
        args = {name: named.words(name) for name in named}
    names = [(name, Path(name).stem) for name in validators]
    if unknown := sorted(args.keys() - {name for pair in names for name in pair}):
        cause = f"there is no input validator '{unknown[0]}'; {suggest(unknown[0], validators)}"
        raise table.error(key, cause)
    return {name: args.get(name, args.get(stem, ())) for name, stem in names}


def _comparison(args: Sequence[str]) -> TokenComparison:
    """A later tolerance replaces an earlier one, as a group's does the whole problem's."""
    tolerances: dict[str, float] = {}
    words = iter(args)
    for word in words:
        if word in _TOLERANCES:
            text = next(words, "")
            try:
                value = float(text)
            except ValueError:
                value = math.nan
            if not 0 <= value < math.inf:
                raise ValueError(f"{word} needs a number such as 1e-6 after it, not '{text}'")
            tolerances |= dict.fromkeys(_TOLERANCES[word], value)
        elif word not in _SWITCHES:
            hint = suggest(word, [*_SWITCHES, *_TOLERANCES])
            raise ValueError(f"the default output validator has no flag '{word}'; {hint}")
    return TokenComparison(
        ignore_case="case_sensitive" not in args,
        exact_spaces="space_change_sensitive" in args,
        absolute=tolerances.get("absolute"),
        relative=tolerances.get("relative"),
    )
