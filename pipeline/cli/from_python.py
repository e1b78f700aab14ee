"""The engine's end of `hardcase.stress` and its kin: keywords in, a pickled `Result` out."""

import io
import json
import pickle
import shlex
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from hardcase import results
from pipeline.cli.app import hardcase, run_command
from pipeline.cli.failure_text import print_failure
from pipeline.cli.stale_latest import awaiting_run
from pipeline.cli.text import LINES, complain, say
from pipeline.model.errors import Exit, UserError, suggest
from pipeline.pools.worker import end_with
from pipeline.store.failure_files import FailureFiles
from pipeline.store.frames import load_run
from pipeline.store.runs import run_folder
from pipeline.workflows.results import open_results
from reports.model import FailureLabel, Run
from reports.wording import counted

_ONLY_IN_A_TERMINAL = ("json", "dry_run")
_EXPLAINED_FAILURES = 3

_Flags = Mapping[str, bool | list[str]]


def answer_call(arguments: Sequence[str]) -> int:
    """Its one argument is the JSON of `hardcase.commands`."""
    call = json.loads(arguments[0])
    end_with(call["caller"])
    command = hardcase.commands[call["command"]]
    try:
        words = [*_flag_words(command, call["flags"]), "--", *call["arguments"]]
        flags = command.make_context(command.name, list(words)).params
    except (UserError, click.UsageError) as error:
        complain(error.format_message() if isinstance(error, click.UsageError) else str(error))
        places = {name: call["flags"].get(name) for name in ("out", "config")}
        given = [f"--{name}={v[0]}" for name, v in places.items() if v and isinstance(v, list)]
        with awaiting_run(command, given):
            return Exit.BAD_INPUT
    with redirect_stdout(io.StringIO()) as printed:
        code = run_command([call["command"], "--json", *words])
    if printed.getvalue() and code != Exit.BAD_INPUT:
        summary = json.loads(printed.getvalue())
        with open_results(flags["out"], flags["config"]) as store:
            run = load_run(store, summary["run"], results=False)
            result = _result(run, summary, run_folder(store, run.id).absolute())
        with open(call["reply"], "wb") as reply:
            pickle.dump(result, reply)
    return code


def _flag_words(command: click.Command, flags: _Flags) -> list[str]:
    options = {
        spelling.lstrip("-").replace("-", "_"): option
        for option in command.params
        if isinstance(option, click.Option) and option.name not in _ONLY_IN_A_TERMINAL
        for spelling in option.opts
    }
    words = []
    for name, value in flags.items():
        if name not in options:
            raise UserError(f"{command.name} has no flag '{name}'; {suggest(name, options)}")
        option = options[name]
        if option.is_flag:
            if value and value is not True:
                raise UserError(f"{name} must be True or False")
            words += option.opts[:1] if value else []
        else:
            words += [f"{option.opts[0]}={each}" for each in _values(name, option, value)]
    return words


def _values(name: str, option: click.Option, value: bool | list[str]) -> list[str]:
    """One for each time that the flag is to be given."""
    if isinstance(value, bool):
        choices = option.type.choices if isinstance(option.type, click.Choice) else ()
        if "off" not in choices:
            raise UserError(f"{name} takes a value, and not {value}")
        return ["off" if not value else "on" if "on" in choices else "auto"]
    if option.multiple or len(value) < 2:
        return value
    joined = {"size": "..".join(value), "io_files": ",".join(value), "cflags": shlex.join(value)}
    if name not in joined:
        raise UserError(f"{name} takes one value, and not {len(value)}")
    return [joined[name]]


def _result(run: Run, summary: dict[str, Any], folder: Path) -> results.Result:
    texts: dict[str, str] = {}  # By hash, since a whole class may fail one large test.

    def text_of(files: Mapping[str, bytes], name: str) -> str:
        assert isinstance(files, FailureFiles)
        if (digest := files.hashes[name]) not in texts:
            texts[digest] = files[name].decode(errors="replace")
        return texts[digest]

    failures = [
        results.Failure(
            id=each.id,
            problem=each.problem,
            solver=each.solver,
            verdict=each.verdict,
            reason=each.reason,
            message=each.message,
            label=each.label,
            count=each.count,
            input=text_of(each.files, "input"),
            expected=text_of(each.files, "answer") if "answer" in list(each.files) else None,
            output=text_of(each.files, "output"),
            stderr=text_of(each.files, "stderr"),
            hint=each.hint,
            sanitizer=each.sanitizer,
            folder=folder / "failures" / each.id,
        )
        for each in run.failures
        if not each.disputed
    ]
    columns = [each.name for each in fields(results.SolverResult)]
    solvers = [results.SolverResult(*(row[name] for name in columns)) for row in summary["solvers"]]
    with redirect_stdout(io.StringIO()) as explanation:
        _explain(run, summary, folder)
    said = explanation.getvalue().strip()
    return results.Result(
        summary["exit_code"], summary["headline"], failures, solvers, folder, summary, said
    )


def _explain(run: Run, summary: dict[str, Any], folder: Path) -> None:
    conclusion = summary.get("comparison", {}).get("conclusion", "")
    say(*filter(None, dict.fromkeys([summary["headline"], conclusion, *run.errors])))
    blamed = (FailureLabel.NEW, FailureLabel.KNOWN)
    failures = [each for each in run.failures if each.label in blamed]
    for failure in failures[:_EXPLAINED_FAILURES]:
        print()
        print_failure(failure)
    if more := failures[_EXPLAINED_FAILURES:]:
        say("", f"and {counted(len(more), 'more failure')}")
    failed = {(each.problem, each.solver) for each in failures}
    for solver in run.solvers:
        words = solver.detail or solver.complaint
        if words and (solver.problem, solver.name) not in failed:
            say("", f"{solver.name}:", *(f"  {line}" for line in words.splitlines()[:LINES]))
    say("", *run.caveats, f"report: {folder / 'report.html'}")
