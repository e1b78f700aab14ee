"""The tree of tests under data/, with the settings that each part of it inherits."""

from __future__ import annotations

import math
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pipeline.files.text import read_file
from pipeline.layouts.icpc.layout import DOMJUDGE_INI, SAMPLE, SECRET, Layout
from pipeline.layouts.icpc.metadata import Metadata, Version
from pipeline.layouts.icpc.table import Table, parse_table, read_table
from pipeline.model.errors import UserError, suggest
from pipeline.model.invocation import Invocation
from pipeline.problems.comparison.tokens import Spacing, TokenComparison
from pipeline.problems.input import CaseFlags
from pipeline.problems.program import ProblemProgram
from pipeline.problems.validators.ctd.source import CTD

LEGACY_FILE, CURRENT_FILE = "testdata.yaml", "test_group.yaml"

_LEGACY_GRADING = "on_reject grading grader_flags accept_score reject_score range"
_LEGACY_KEYS = f"{_LEGACY_GRADING} input_validator_flags output_validator_flags".split()
_ARGS = (
    "args input_validator_args output_validator_args input_visualizer_args output_visualizer_args"
    " full_feedback answer_validator_args"
)
_CURRENT_KEYS = (
    f"{_ARGS} max_score score_aggregation require_pass static_validation_score"
    " static_validator_args"
).split()
_CASE_KEYS = f"{_ARGS} hint description".split()
_GROUP_KEYS = (*_LEGACY_KEYS, *_CURRENT_KEYS, "scoring")
_DRAFT_SCORING = {"score": "max_score", "aggregation": "score_aggregation"}
_TOLERANCES = {
    "float_tolerance": ("absolute", "relative"),
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
}
_INPUT_ARGS = ("input_validator_args", "input_validator_flags")
_SWITCHES = ("case_sensitive", "space_change_sensitive")


@dataclass(frozen=True, slots=True)
class Settings:
    """The tables that apply to a test or folder, the nearest first."""

    tables: tuple[Table, ...]

    def find(self, *keys: str) -> tuple[Table, str]:
        """The nearest table with one of these keys, and that key; or else the nearest of all."""
        found = ((table, key) for table in self.tables for key in keys if key in table.nodes)
        return next(found, (self.tables[0], keys[0]))

    def words(self, key: str) -> tuple[str, ...]:
        return self.find(key)[0].words(key)

    @property
    def has_input_args(self) -> bool:
        table, key = self.find(*_INPUT_ARGS)
        return key in table


@dataclass(frozen=True, slots=True)
class PackageTest:
    name: str
    input: Path
    answer: Path | None
    settings: Settings
    files: Mapping[str, bytes]
    """For the working folder of a submission, and of an input validator."""


@dataclass(frozen=True, slots=True)
class Node:
    """A folder of tests. Its name is its path below data/."""

    name: str
    settings: Settings
    cases: tuple[PackageTest, ...]
    children: tuple[Node, ...]
    grading: Table = field(default_factory=lambda: Table(Path()))
    """What problem.yaml says under `grading`. As in problemtools, it outranks the folder's own."""
    awaited: tuple[Settings, ...] = ()
    """In a root with no secret tests: the validators' arguments that these will have, by group."""

    @property
    def own(self) -> Table:
        return self.settings.tables[0]

    @property
    def knows_only_samples(self) -> bool:
        """Whether the only arguments for the validators, in this root, are those of the samples."""
        has_secret = self.children[-1].name == SECRET or self.awaited
        return not has_secret and self.children[0].settings.has_input_args

    def nearest(self, key: str) -> Table:
        """The table whose value of this key applies here."""
        if key in ("accept_score", "reject_score", "range") and key in self.grading:
            return self.grading
        return self.settings.find(key)[0]

    def under(self, grading: Table) -> Node:
        children = tuple(child.under(grading) for child in self.children)
        return replace(self, children=children, grading=grading)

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
    bare = not folder.is_dir()
    folder = layout.root if bare else folder
    table = group_table(folder, layout, metadata)
    if metadata.scoring and not (table.nodes or layout.has_metadata):
        # By the format's defaults, one failed sample would cost a partial solution all its points.
        table = parse_table(table.path, "on_reject: continue\ngrader_flags: ignore_sample")
    settings = Settings((table,))
    children = []
    named = [
        path for path in layout.children(folder, any_name=True) if path.name in (SAMPLE, SECRET)
    ]
    if not named and (not bare or (folder / DOMJUDGE_INI).exists()):
        loose = _loose_inputs(folder, layout)
        cases = [_read_case(p, f"{SECRET}/{p.stem}", settings, layout, metadata) for p in loose]
        children.append(Node(SECRET, settings, tuple(cases), ()))
    for path in layout.children(folder) if named else ():
        if path in named:
            children.append(_read_node(path, path.name, settings, layout, metadata))
        elif (path.is_dir() and not bare) or path.suffix == ".in":
            layout.note(path, "is not run: only data/sample and data/secret are")
    secret = next(
        (each for each in children if each.name == SECRET), Node(SECRET, settings, (), ())
    )
    groups = tuple(each.settings for each in secret.all_nodes() if not each.children)
    # A validator may well need arguments, so that none are stated tells only of a group.
    is_known = secret.children or secret.settings.has_input_args
    awaited = groups if is_known and not secret.all_cases() else ()
    return _without_empty(Node("", settings, (), tuple(children), awaited=awaited))


def _without_empty(node: Node) -> Node:
    children = (_without_empty(child) for child in node.children if child.all_cases())
    return replace(node, children=tuple(children))


def check_tests(root: Node, layout: Layout) -> None:
    """Refuses a package with no tests, and notes one with no secret tests."""
    data = layout.root / "data"
    scripts = (layout.name(path) for path in sorted(data.glob("gen*.sh")))
    advice = next((f"; {script} may make them" for script in scripts), "")
    if not root.children:
        raise UserError(f"{data / SECRET}: a package needs at least one *.in test here{advice}")
    if root.children[-1].name != SECRET:
        is_narrow = root.knows_only_samples
        limit = ", and the validators allow only what they allow of a sample" if is_narrow else ""
        layout.note(data / SECRET, f"has no tests, so only the samples are run{limit}{advice}")


def flags_of(
    settings: Settings,
    files: Mapping[str, bytes],
    layout: Layout,
    metadata: Metadata,
    validators: Mapping[str, ProblemProgram | None],
    checkers: int,
) -> CaseFlags:
    """The arguments for the submission, the input validators, and the output validators."""
    own = settings.words("args")
    table, key = settings.find(*_INPUT_ARGS)
    given = _input_args(table, key, validators, layout)
    started = (name for name, each in validators.items() if each and each.source.language != CTD)
    flags = CaseFlags(
        validator_args=tuple(given[name] + own for name in started),
        invocation=Invocation(own, tuple(files.items())),
    )
    table, key = settings.find("output_validator_args", "output_validator_flags")
    if table.is_table(key) and (checkers != 1 or "flags" not in table.table(key)):
        raise table.refusal(key, f"`{key}` that name one validator among several")
    words = table.table(key).words("flags") if table.is_table(key) else table.words(key)
    args = metadata.validator_flags + words
    if checkers:
        return replace(flags, checker_args=args)
    try:
        return replace(flags, comparison=_comparison(args))
    except ValueError as error:
        if key in table:
            raise table.error(key, str(error)) from None
        raise UserError(f"problem.yaml: validator_flags: {error}") from None


def _loose_inputs(folder: Path, layout: Layout) -> list[Path]:
    """The inputs in no group. In DOMjudge's own layout, one with no answer is no test."""
    inputs = [path for path in _test_files(folder, layout) if path.suffix == ".in"]
    answered = [path for path in inputs if _answer(path)]
    if not (answered and (folder / DOMJUDGE_INI).exists()):
        return inputs
    for path in sorted(set(inputs) - set(answered)):
        layout.note(path, "is passed over: it has no answer")
    return answered


def _test_files(folder: Path, layout: Layout) -> list[Path]:
    """The format's rule for names does not bind a package that never claimed to follow it."""
    return layout.children(folder, any_name=not layout.has_metadata)


def _answer(path: Path) -> Path | None:
    answers = (path.with_suffix(suffix) for suffix in (".ans", ".out"))
    return next((each for each in answers if os.path.lexists(each)), None)


def _read_node(
    folder: Path, name: str, above: Settings, layout: Layout, metadata: Metadata
) -> Node:
    settings = Settings((group_table(folder, layout, metadata), *above.tables))
    cases, children = [], []
    for path in _test_files(folder, layout):
        if path.suffix == ".files" and path.with_suffix(".in").exists():
            continue
        if path.is_dir():
            children.append(_read_node(path, f"{name}/{path.name}", settings, layout, metadata))
        elif path.suffix == ".in":
            cases.append(_read_case(path, f"{name}/{path.stem}", settings, layout, metadata))
        elif path.suffix == ".ans" and not path.with_suffix(".in").exists():
            layout.note(path, "is passed over: it has no .in file")
    return Node(name, settings, tuple(cases), tuple(children))


def _read_case(
    path: Path, name: str, settings: Settings, layout: Layout, metadata: Metadata
) -> PackageTest:
    answer = _answer(path)
    if answer is None or answer.suffix == ".out":
        instead = ".out files are the answers" if answer else "the reference answers"
        layout.note(path.parent, f"has tests with no .ans file, for which {instead}")
    own, beside = path.with_suffix(".yaml"), path.with_suffix(".files")
    if metadata.version is not Version.LEGACY and own.name not in (LEGACY_FILE, CURRENT_FILE):
        table = layout.known(read_table(own, metadata.constants), _CASE_KEYS, _GROUP_KEYS)
        settings = Settings((table, *settings.tables))
    files = {each.relative_to(beside).as_posix(): read_file(each) for each in layout.files(beside)}
    return PackageTest(name, path, answer, settings, files)


def group_table(
    folder: Path, layout: Layout, metadata: Metadata, given: Table | None = None
) -> Table:
    """The settings of a folder of tests: those `given` elsewhere, or else its own file's."""
    legacy = metadata.version is Version.LEGACY
    names = [LEGACY_FILE, CURRENT_FILE] if legacy else [CURRENT_FILE, LEGACY_FILE]
    name, *ignored = [name for name in names if (folder / name).exists()] or names[:1]
    if ignored:
        layout.note(folder / ignored[0], f"is ignored, since {name} lies beside it")
    elif name != names[0] and metadata.version is not Version.DRAFT:
        layout.note(folder / name, f"is read as {names[0]}, its name in this version of the format")
    table = layout.known(
        given or read_table(folder / name, metadata.constants), _GROUP_KEYS, _GROUP_KEYS
    )
    if "static_validation_score" in table:
        raise table.refusal("static_validation_score", "tests by a static validator")
    return table.with_keys_of(table.table("scoring"), _DRAFT_SCORING)


def _input_args(
    table: Table, key: str, validators: Collection[str], layout: Layout
) -> dict[str, tuple[str, ...]]:
    if not table.is_table(key):
        return dict.fromkeys(validators, table.words(key))
    named = table.table(key)
    if set(named) == {"name", "flags"}:
        args = {named.text("name"): named.words("flags")}
    else:
        args = {name: named.words(name) for name in named}
    names = [(name, Path(name).stem) for name in validators]
    for unknown in sorted(args.keys() - {name for pair in names for name in pair}):
        layout.note(table.path, f"has arguments for '{unknown}', which is no input validator")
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
        spacing=Spacing.BYTES if "space_change_sensitive" in args else Spacing.TOKENS,
        absolute=tolerances.get("absolute"),
        relative=tolerances.get("relative"),
        decodes=False,
    )
