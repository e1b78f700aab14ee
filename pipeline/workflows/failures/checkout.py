"""Finds the files that a saved failure names, though its run was on another machine.

A failure's folder is data from elsewhere. It may choose among the programs of the user's checkout,
and may bring no program or command of its own.
"""

import os
import re
import shlex
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pipeline.files.commits import Repository
from pipeline.model.errors import UserError
from pipeline.settings.cflags import split_flags, with_search_folders
from pipeline.settings.config import FILE_NAME, ConfigFile, folders_of_the_project
from pipeline.settings.request import Flags, ProblemOptions
from pipeline.settings.schema import declarations
from pipeline.store.failure_folder import Circumstances, SavedFailure

_Move = Callable[[str], str]

_HARMLESS_FLAG = re.compile(
    r"-(?:[DU]\w+(?:=[\w.+-]*)?|[OgWml][\w.=+-]*|std=[\w+]+|f(?!plugin)[\w=,+-]+"
    r"|pthread|static|pedantic|pipe|w)"
)
"""Build flags that hold no code, and name no program to run and no place to write to."""
_HARMLESS_PARAMETERS = re.compile(r"[^\[]*(?:\[[\w.,=+-]*\])?")


def in_this_checkout(saved: SavedFailure, flags: Flags) -> SavedFailure:
    """With the folder that stands for its run's here, and under any `--config` that is given."""
    then = saved.then
    if not (saved.row and os.path.isdir(then.folder)):
        home, old = _home_of(saved), then.folder

        def move(path: str) -> str:
            moved = _relative(path, old)
            return moved if os.path.exists(home / _file_of(moved)) else path

        then = replace(_moved(then, move), folder=str(home))
        saved = saved._replace(then=then)
    if saved.row is None:
        # How programs are confined, and where they run, is for this machine's user to say.
        own = replace(then.flags, sandbox=None, scheduler=None, jobs=None)
        if flags.cflags is None:
            _check_build_flags(saved)
        else:
            own = replace(own, cflags=cflags_from(Path.cwd(), flags.cflags))
        then = replace(then, flags=replace(own, config=None) if flags.config else own)
        require_own(saved, [".", *_problem_paths(then)])
    if flags.config:
        then = replace(then, flags=replace(then.flags, config=os.path.abspath(flags.config)))
    return saved._replace(then=then)


def solver_arguments(saved: SavedFailure, config: ConfigFile) -> tuple[str, list[str]]:
    """Its solver's name as an argument, and the folders and zips in which it may have been found.

    Call it in the run's folder.
    """
    then, name = saved.then, re.sub(r" \((?:old|new)\)$", "", saved.failure.solver)
    if saved.row is None and not (_HARMLESS_PARAMETERS.fullmatch(name) or os.path.exists(name)):
        raise UserError(f"{saved.place} would set variables for {name}; name a SOLVER yourself")
    given, tables = list(then.solvers), config.values.solvers
    if os.path.isabs(name):  # `in_this_checkout` has made the run's arguments relative.
        name = max((a for a in given if name.endswith(f"/{a.lstrip('./')}")), key=len, default=name)
    if name in given and not then.in_suite:
        given = []
    elif then.in_suite:
        given = [str(config.locate(each)) for each in given]
        if _file_of(name) not in tables and os.path.exists(config.home / _file_of(name)):
            name = str(config.home / name)
    many = [a for a in given if os.path.isdir(a) or (a.endswith(".zip") and os.path.exists(a))]
    require_own(saved, [name, *many])
    return name, [*many, *(each for each in tables if name.startswith(f"{each}/"))]


def require_own(saved: SavedFailure, paths: Iterable[str]) -> None:
    """Refuses a path from a folder that leads into what came with it, or out of the project."""
    if saved.row:
        return
    here, home = Path.cwd(), Path(saved.then.folder)
    for path in paths:
        # The programs of a problem are sought in its folder too.
        for folder in (home, home / saved.then.problem):
            for name in {path, _file_of(path)}:
                real = Path(os.path.realpath(folder / os.path.expanduser(name)))
                if os.path.exists(real) and (_came_along(saved, real) or _is_far(real, here)):
                    raise UserError(
                        f"{saved.place} names {path}, which is no part of this checkout, so "
                        "hardcase will not use it"
                    )


def seen_from_here(then: Circumstances) -> Circumstances:
    """With paths that hold in any working folder."""
    return _moved(then, _from_folder(Path(then.folder)))


def cflags_from(folder: Path, cflags: str) -> str:
    """With include folders that hold anywhere, where they were relative to `folder`."""
    return _moved_cflags(cflags, _from_folder(folder))


def _from_folder(folder: Path) -> _Move:
    return lambda path: str(folder / path) if os.path.exists(folder / path) else path


def _home_of(saved: SavedFailure) -> Path:
    """The working folder, or one near it, that has the most of the files that the run named.

    If the run was in ci/lib/graphs, the graphs/ and lib/graphs/ of each folder above are near.
    Outside git those may be other copies, such as the run's own, so the nearest is preferred.
    """
    then, here = saved.then, Path.cwd()
    old, in_git = Path(os.path.abspath(then.folder)), bool(Repository.holding(here))
    parts = {_relative(path, then.folder) for path in _problem_paths(then)}
    solvers = {
        _file_of(_relative(path, then.folder)) for path in (*then.solvers, saved.failure.solver)
    }
    tails = [Path(*old.parts[start:]) for start in range(len(old.parts), 0, -1)]
    near = {above / tail: tail for above in folders_of_the_project(here) for tail in tails}

    def rank(home: Path) -> tuple[int, ...]:
        return (
            sum(os.path.exists(home / path) for path in parts),
            in_git or home != old or here.is_relative_to(old),
            (home / then.problem).resolve().name == saved.failure.problem,
            any((folder / FILE_NAME).exists() for folder in folders_of_the_project(home)),
            sum(os.path.exists(home / path) for path in solvers),
            len(near[home].parts) if in_git else 0,
        )

    usable = (home for home in near if os.path.isdir(home) and not _came_along(saved, home))
    return max(usable, key=rank, default=here)


def _came_along(saved: SavedFailure, path: Path) -> bool:
    """Whether it lies in the failure's folder, or in the report that this is part of."""
    copied = saved.place.resolve()
    if copied.parent.name == "failures":
        report, copied = copied.parents[1], copied.parent
        # It may have been unpacked into the checkout itself.
        if (report / "summary.json").exists() and not Path.cwd().is_relative_to(report):
            copied = report
    return saved.row is None and path.is_relative_to(copied)


def _is_far(path: Path, here: Path) -> bool:
    """Whether it is a tool of the machine's, which would take its arguments or input for code."""
    on_path = path.is_file() and str(path.parent) in map(os.path.realpath, os.get_exec_path())
    return path.parts[1:2] != here.parts[1:2] != () or (on_path and path.parent != here)


def _check_build_flags(saved: SavedFailure) -> None:
    cflags, home = saved.then.flags.cflags or "", Path(saved.then.folder)

    def if_brought(folder: str) -> list[str]:
        return [folder] if _came_along(saved, (home / folder).resolve()) else []

    if not all(map(_HARMLESS_FLAG.fullmatch, with_search_folders(split_flags(cflags), if_brought))):
        raise UserError(
            f"{saved.place} has build flags that could run code or write files. If you trust "
            f"them, add {shlex.quote(f'--cflags={cflags}')}"
        )


def _problem_paths(then: Circumstances) -> Iterator[str]:
    """All that may be the path of a part of the problem."""
    yield from filter(None, [then.problem, then.tests, then.flags.config])
    for commands in _path_options(then.options).values():
        for command in [commands] if isinstance(commands, str) else commands:
            yield command
            with suppress(ValueError):
                yield from shlex.split(command)[:1]


def _path_options(options: ProblemOptions) -> dict[str, str | tuple[str, ...]]:
    names = (name for name, each in declarations(ProblemOptions).items() if each.option.path)
    return {name: getattr(options, name) for name in names if getattr(options, name)}


def _moved(then: Circumstances, move: _Move) -> Circumstances:
    def command(text: str) -> str:
        with suppress(ValueError):
            program, *arguments = shlex.split(text)
            if move(text) == text and move(program) != program:
                return shlex.join([move(program), *arguments])
        return move(text)

    options: dict[str, Any] = {
        name: command(value) if isinstance(value, str) else tuple(map(command, value))
        for name, value in _path_options(then.options).items()
    }
    config, cflags = then.flags.config, then.flags.cflags
    flags = replace(
        then.flags, config=config and move(config), cflags=cflags and _moved_cflags(cflags, move)
    )
    return replace(
        then,
        problem=move(then.problem),
        solvers=tuple(map(move, then.solvers)),
        tests=then.tests and move(then.tests),
        options=replace(then.options, **options),
        flags=flags,
    )


def _moved_cflags(cflags: str, move: _Move) -> str:
    return shlex.join(with_search_folders(split_flags(cflags), lambda folder: [move(folder)]))


def _relative(path: str, folder: str) -> str:
    return os.path.relpath(path, folder or ".") if os.path.isabs(path) else path


def _file_of(argument: str) -> str:
    """Without a revision or parameters."""
    return re.split(r" \((?:old|new)\)$|[\[@]", argument, maxsplit=1)[0] or argument
