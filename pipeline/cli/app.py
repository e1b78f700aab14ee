"""The table of commands, and the one place where faults become messages and exit codes."""

import functools
import logging
import sys
import traceback
from collections.abc import Sequence

import click

from pipeline import __version__
from pipeline.cli import cases, machine, running, setting, stored
from pipeline.cli.text import complain, stop_printing
from pipeline.model.errors import Exit, JudgeError, UserError
from pipeline.model.notices import notices

_END_IN_A_RUN = (running.run, running.stress, running.grade, running.compare)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> object:
        name, *words = ctx.obj
        if name not in [command.name for command in _END_IN_A_RUN]:
            return super().invoke(ctx)
        from pipeline.cli.stale_latest import awaiting_run

        with awaiting_run(self.commands[name], words):
            return super().invoke(ctx)


@click.group(
    cls=_Commands,
    commands=[
        *_END_IN_A_RUN,
        *(running.bisect, running.resume),
        *(setting.build, setting.audit),
        *(cases.check, cases.validate, cases.gen, cases.solve),
        *(stored.show, stored.replay, stored.debug, stored.export, stored.print_input),
        *(stored.report, stored.history, stored.diff, stored.label, stored.prune),
        *(machine.list_all, machine.init, machine.doctor),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="hardcase %(version)s")
def hardcase() -> None:
    """Grades and stress-tests solvers: finds the input that breaks one, and shrinks it.

    PROBLEM is a built-in name, a name from config.toml, a Python module or a folder. SOLVER is a
    source file, an executable, a folder or zip of them, a name from config.toml, a bundled version
    such as `reference`, or FILE@GITREV.
    """


class _NoticePrinter(logging.Handler):
    """Prints each notice once, although a bisection plans many runs."""

    def __init__(self) -> None:
        super().__init__()
        self._complain = functools.cache(complain)

    def emit(self, record: logging.LogRecord) -> None:
        self._complain(record.getMessage())


def run_command(arguments: Sequence[str]) -> int:
    notices.handlers, notices.propagate = [_NoticePrinter()], False
    try:
        code = hardcase.main(arguments, "hardcase", standalone_mode=False, obj=list(arguments))
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        return Exit.BAD_INPUT
    except click.Abort:
        return Exit.INTERRUPTED
    except UserError as error:
        complain(str(error))
        return Exit.BAD_INPUT
    except JudgeError as error:
        complain(f"JE: {error}", error.stderr, error.input)
        return Exit.OUR_FAULT
    except BrokenPipeError:
        stop_printing()
        return Exit.SOLVER_FAILED  # As Click exits when a command's own write meets a closed pipe.
    except OSError as error:
        where = f"{error.filename}: " if isinstance(error.filename, str) else ""
        complain(f"{where}{error.strerror or error}")
        return Exit.OUR_FAULT
    except Exception:
        complain("a fault in hardcase itself:", traceback.format_exc().encode(errors="replace"))
        return Exit.OUR_FAULT
    return int(code or Exit.OK)
