"""The table of commands, and the one place where faults become messages and exit codes."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from pipeline import __version__
from pipeline.cli import cases, machine, running, stored
from pipeline.errors import Exit, JudgeError, UserError

COMMANDS: dict[str, Callable[..., None]] = {
    "run": running.run,
    "stress": running.stress,
    "grade": running.grade,
    "compare": running.compare,
    "resume": running.resume,
    "check": cases.check,
    "gen": cases.gen,
    "solve": cases.solve,
    "show": stored.show,
    "replay": stored.replay,
    "export": stored.export,
    "input": stored.print_input,
    "report": stored.report,
    "history": stored.history,
    "diff": stored.diff,
    "label": stored.label,
    "prune": stored.prune,
    "list": machine.list_all,
    "init": machine.init,
    "doctor": machine.doctor,
}


def _print_version(asked: bool) -> None:
    if asked:
        print(f"hardcase {__version__}")
        raise typer.Exit


def _about(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Grades and stress-tests solvers: finds the input that breaks one, and shrinks it.

    PROBLEM is a built-in name, a name from config.toml, a Python module or a folder. SOLVER is a
    source file, an executable, a folder or zip of them, a name from config.toml, a bundled version
    such as `reference`, or FILE@GITREV.
    """


def run_command(arguments: Sequence[str]) -> int:
    app = typer.Typer(
        callback=_about,
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    # Building a command takes time, so only the one that is called for is built.
    called = [name for name in COMMANDS if arguments and name == arguments[0]]
    for name in called or COMMANDS:
        app.command(name)(COMMANDS[name])
    try:
        if sys.platform != "linux" and called and called[0] not in ("check", "gen", "list", "init"):
            raise UserError("running solvers needs Linux; on Windows, use WSL 2")
        app(list(arguments), prog_name="hardcase", obj=list(arguments))
    except SystemExit as leaving:
        return leaving.code if isinstance(leaving.code, int) else Exit.OUR_FAULT
    except UserError as error:
        _complain(str(error))
        return Exit.BAD_INPUT
    except JudgeError as error:
        _complain(f"JE: {error}", error.stderr)
        return Exit.OUR_FAULT
    except OSError as error:
        where = f"{os.fsdecode(error.filename)}: " if isinstance(error.filename, str) else ""
        _complain(f"{where}{error.strerror or error}")
        return Exit.OUR_FAULT
    except Exception:
        import traceback

        _complain("this is a fault in hardcase itself:", traceback.format_exc().encode())
        return Exit.OUR_FAULT
    return Exit.OK


def _complain(message: str, details: bytes = b"") -> None:
    from reports.wording import printable

    print(f"hardcase: {printable(message)}", file=sys.stderr)
    if details.strip():
        print(printable(details).rstrip(), file=sys.stderr)
