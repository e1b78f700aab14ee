"""Turns a PROBLEM argument into a problem, whatever its form."""

from __future__ import annotations

import shlex
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pipeline.config import ConfigFile, ProblemTable
from pipeline.errors import UserError, suggest
from pipeline.problems import builtin
from pipeline.problems.kit import Kit, Options

if TYPE_CHECKING:
    from pipeline.execution.languages import Language

_PARTS = ("gen", "ref", "checker", "validator")


@dataclass(frozen=True, slots=True)
class Listing:
    """A loaded problem, and how it was named."""

    kit: Kit
    argument: str
    """How a command in the same folder names it again."""
    identity: str
    """The same for every name of one problem: a built-in name, or an absolute path."""
    table: ProblemTable
    options: Options
    package: Path | None = None

    @property
    def has_parts(self) -> bool:
        """Whether the user has replaced a part of it by a program."""
        return any(getattr(self.options, part) for part in _PARTS)


class Catalogue:
    """The problems and languages that one configuration knows."""

    def __init__(self, config: ConfigFile) -> None:
        self.config = config

    @cached_property
    def languages(self) -> dict[str, Language]:
        from pipeline.execution.languages import load_languages

        tables = {
            name: {key: value for key, value in table.items() if key != "time_multiplier"}
            for name, table in self.config.values.languages.items()
        }
        try:
            return load_languages(tables)
        except UserError as error:
            # The message names the language and the key; look for their line.
            words = str(error)
            name = next((name for name in tables if name in words), "")
            key = next((key for key in tables.get(name, ()) if f"'{key}'" in words), "")
            raise self.config.error(["languages", name, key], words) from None

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*builtin.NAMES, *self.config.values.problems]))

    def identify(self, argument: str) -> str:
        """The `Listing.identity` of a problem, which need not load or even exist any more."""
        table = self.config.values.problems.get(argument)
        if table and table.path is not None:
            return str(self.config.locate(table.path).resolve())
        return argument if argument in builtin.NAMES else str(Path(argument).resolve())

    def load(self, argument: str, flags: Options) -> Listing:
        self._check_names()
        table = self.config.values.problems.get(argument, ProblemTable())
        options = self._merge(table, flags)
        if argument in builtin.NAMES and table.path is None:
            kit = self._with_parts(builtin.load_builtin(argument, options), options)
            return Listing(kit, argument, argument, table, options)
        path = Path(argument) if table.path is None else self.config.locate(table.path)
        if not path.exists():
            if table.path is not None:
                raise self.config.error(["problems", argument, "path"], f"{path} does not exist")
            raise UserError(
                f"no problem, file or folder is called '{argument}'; "
                f"{suggest(argument, self.names)}"
            )
        kit, package = self._load_path(path, options)
        if table.path is not None:
            kit = replace(kit, name=argument)
        return Listing(kit, argument, self.identify(argument), table, options, package)

    def _load_path(self, path: Path, options: Options) -> tuple[Kit, Path | None]:
        from pipeline.problems.folder import load_folder
        from pipeline.problems.module import load_module
        from pipeline.problems.package import is_package, load_package

        if path.is_file() and path.suffix == ".py":
            return self._with_parts(load_module(path, options, self.languages), options), None
        if is_package(path):
            return load_package(path, options, self.languages), path
        if path.is_dir():
            return load_folder(path, options, self.languages), None
        raise UserError(
            f"{path} is not a problem. The problem comes first, and is a built-in name, a folder "
            "('.' for this one) or a Python module; the solvers follow it"
        )

    def _with_parts(self, kit: Kit, options: Options) -> Kit:
        if not any(getattr(options, part) for part in _PARTS):
            return kit
        from pipeline.problems.folder import replace_parts

        return replace_parts(kit, options, self.languages)

    def _merge(self, table: ProblemTable, flags: Options) -> Options:
        merged: dict[str, Any] = {}
        for option in fields(Options):
            flag, configured = getattr(flags, option.name), getattr(table, option.name)
            if configured and option.name in _PARTS and self.config.path.parent != Path():
                configured = self._relocate(configured)
            merged[option.name] = configured if flag == option.default else flag
        return Options(**merged)

    def _relocate(self, command: str) -> str:
        if (whole := self.config.locate(command)).exists():
            return str(whole)
        try:
            program, *arguments = shlex.split(command)
        except ValueError:
            return command  # Whoever reads it says what is wrong.
        return shlex.join([str(self.config.locate(program)), *arguments])

    def _check_names(self) -> None:
        """A mistyped name would otherwise leave a table without effect, and nobody would notice."""
        for name, solver in self.config.values.solvers.items():
            problem = solver.problem
            if problem and problem not in self.names and not self.config.locate(problem).exists():
                cause = f"no problem is called '{problem}'; {suggest(problem, self.names)}"
                raise self.config.error(["solvers", name, "problem"], cause)
        for name, table in self.config.values.problems.items():
            if table.path is None and name not in builtin.NAMES:
                raise self.config.error(
                    ["problems", name],
                    f"problem '{name}' has no path and is not built in; "
                    f"{suggest(name, builtin.NAMES)}",
                )
