"""Turns a PROBLEM argument into a problem, whatever its form."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.layouts import load_path
from pipeline.model.errors import UserError, suggest
from pipeline.model.facts import IoFiles
from pipeline.problems import builtin
from pipeline.problems.loaded import LoadedProblem
from pipeline.settings.config import ConfigFile, ProblemTable
from pipeline.settings.request import FORMAT_FILE, Flags, ProblemOptions

if TYPE_CHECKING:
    from pipeline.programs.languages import Language


@dataclass
class Catalogue:
    """The problems and languages that one configuration knows."""

    config: ConfigFile
    strict: bool = True
    """It refuses an option that has no effect. An earlier release may have stored one."""
    holds_format_to_tests: bool = True
    """It refuses a format that the problem's samples break."""

    @cached_property
    def languages(self) -> dict[str, Language]:
        from pipeline.programs.languages import LanguageError, load_languages

        tables = {
            name: {key: value for key, value in table.items() if key != "time_multiplier"}
            for name, table in self.config.values.languages.items()
        }
        try:
            languages = load_languages(tables)
        except LanguageError as error:
            raise self.config.error(error.keys, str(error)) from None
        folders = self.config.python_path()
        return {
            name: replace(each, python_path=folders) if each.syntax == "python" else each
            for name, each in languages.items()
        }

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*builtin.NAMES, *self.config.values.problems]))

    def identify(self, argument: str) -> str:
        """The `LoadedProblem.identity` of a problem, which need not load or even exist any more."""
        table = self.config.values.problems.get(argument)
        if table and table.path is not None:
            return str(self.config.locate(table.path).resolve())
        return argument if argument in builtin.NAMES else str(Path(argument).resolve())

    def load(
        self, argument: str, flags: ProblemOptions, cflags: str | None = None
    ) -> LoadedProblem:
        self._check_names()
        table = self.config.values.problems.get(argument, ProblemTable())
        options = self.config.problem_options(table, flags)
        loaded = self._load(argument, table, options)
        definition, score = loaded.definition, options.score or loaded.score
        cflags = self.config.settings(Flags(cflags=cflags)).cflags
        if definition.runs_programs and (cflags or self.config.values.languages):
            from pipeline.problems.options import with_include_folders

            definition = with_include_folders(definition, cflags)
        files = IoFiles.parse(options.io_files) if options.io_files else definition.io_files
        loaded = replace(
            loaded, definition=replace(definition, score=score, io_files=files), score=score
        )
        identity = self.identify(argument)
        tests = loaded.tests
        held = loaded if self.holds_format_to_tests else replace(loaded, tests=())
        loaded = replace(_with_format(held, Path(identity), options), tests=tests)
        name = loaded.name if table.path is None else argument
        loaded = replace(loaded, name=name, argument=argument, identity=identity)
        if self.strict and options != ProblemOptions():
            self._refuse_no_effect(loaded, flags, options)
        return loaded

    def _refuse_no_effect(
        self, loaded: LoadedProblem, flags: ProblemOptions, in_force: ProblemOptions
    ) -> None:
        from pipeline.planning import no_effect

        no_effect.refuse(no_effect.for_problem(loaded, flags))
        for flag, cause in no_effect.for_problem(loaded, in_force):
            key = flag.removeprefix("--").replace("-", "_")
            raise self.config.error(
                ["problems", loaded.argument, key], f"{key} has no effect, since {cause}"
            )

    def _load(self, argument: str, table: ProblemTable, options: ProblemOptions) -> LoadedProblem:
        if argument in builtin.NAMES and table.path is None:
            loaded = builtin.load_builtin(argument, options)
            if not options.names_programs:
                return loaded
            from pipeline.problems.options import replace_parts

            return replace_parts(loaded, options, self.languages)
        path = Path(argument) if table.path is None else self.config.locate(table.path)
        if path.exists():
            return load_path(path, options, self.languages)
        if table.path is not None:
            raise self.config.error(["problems", argument, "path"], f"{path} does not exist")
        raise UserError(
            f"no problem, file or folder is called '{argument}'; {suggest(argument, self.names)}"
        )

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


def _with_format(loaded: LoadedProblem, place: Path, options: ProblemOptions) -> LoadedProblem:
    """The format that is named, or else that in the problem's folder or beside its file."""
    own = (place if place.is_dir() else place.parent) / FORMAT_FILE
    if not (options.format or (place.is_absolute() and own.is_file())):
        return loaded
    from pipeline.planning.formats import with_format

    path = Path(options.format or os.path.relpath(own))
    return with_format(loaded, path, bool(options.format), options.subtask or "")
