"""The commands that need no solver: `list`, `init` and `doctor`."""

import textwrap
from dataclasses import asdict
from pathlib import Path
from typing import Literal, get_args

from click import Choice, argument, command, option

from pipeline.cli import flags as f
from pipeline.cli.text import print_json, say, table
from pipeline.model.errors import Exit, UserError
from pipeline.settings.request import Flags
from reports.wording import mebibytes, percent, seconds

_Starter = Literal["config", "folder", "module", "checker", "format"]


@command("list")
@argument("problem", required=False)
@f.config
@f.json
def list_all(problem: str | None, config: str | None, json: bool) -> None:
    """List problems, families, solvers, suites and languages."""
    from pipeline.workflows.listing import list_known

    listing = list_known(problem, config)
    if json:
        print_json(asdict(listing))
        return
    if not problem:
        say(f"suites: {', '.join(listing.suites)}", "")
    for each in listing.problems:
        time = f"{each['cpu_s']:g} s" if each["cpu_s"] else "time limit from its submissions"
        path = f" ({each['argument']})" if each["argument"] not in (each["name"], problem) else ""
        say(f"{each['name']}{path}: {time}, {each['memory_mib']:g} MiB")
        if problem:
            rows = [list(family.values()) for family in each["families"]]
            say("", *table(["family", "sizes", "what it attacks"], rows), "")
            say(_wrap(f"symmetries: {', '.join(each['forms'])}", ""))
        else:
            names = ", ".join(family["name"] for family in each["families"])
            say(_wrap(f"families: {names}", "  "))
        if subtasks := [f"{one['name']} ({one['points']:g} points)" for one in each["subtasks"]]:
            say(_wrap(f"subtasks: {', '.join(subtasks)}", "" if problem else "  "))
        say(_wrap(f"solvers: {', '.join(each['solvers']) or 'none'}", "" if problem else "  "), "")
    if not problem:
        say(f"languages: {', '.join(listing.languages)}")
        say("`hardcase list PROBLEM` says what each family attacks.")


def _wrap(text: str, indent: str) -> str:
    return textwrap.fill(text, 100, initial_indent=indent, subsequent_indent=indent + "  ")


@command
@argument("kind", type=Choice(get_args(_Starter)), default="config")
@argument("folder", type=f.PATH, default=".", metavar="[DIR]")
@option("--statement", type=f.PATH, metavar="FILE", help="Read the format from this statement.")
def init(kind: _Starter, folder: Path, statement: Path | None) -> None:
    """Write a starter: config.toml, a problem of either form, a checker, or format.txt."""
    if statement and kind != "format":
        raise UserError(f"--statement has no effect on `init {kind}`; use `init format`")
    if kind == "config":
        _write_config(folder)
    elif kind == "format":
        from pipeline.cli.draft import write_draft

        write_draft(folder, statement)
    else:
        from pipeline.cli.starters import write_starter

        starter = write_starter(kind, folder)
        say(*(f"wrote {path}" for path in starter.files), f"next: {starter.command}")


def _write_config(folder: Path) -> None:
    from pipeline.settings.config import FILE_NAME, default_config_path

    path = folder / FILE_NAME
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(default_config_path().read_bytes())
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}, so nothing was written") from None
    say(f"wrote {path}", "next: hardcase run")
    say("For a problem of your own, try `hardcase init folder` or `hardcase init module`.")


@command
@f.bundle("flags", Flags, "sandbox", "config")
@f.json
def doctor(flags: Flags, json: bool) -> int:
    """Try each language, the limits and the sandbox on this machine."""
    from pipeline.workflows.doctor import examine_machine

    checkup = examine_machine(flags)
    isolation = checkup.isolation
    if json:
        found = {"confined": isolation.confined, "description": isolation.description}
        print_json(asdict(checkup) | {"isolation": found})
    else:
        rows = [
            [
                each.name,
                each.health,
                each.usage and seconds(each.usage.cpu_s),
                each.usage and mebibytes(each.usage.memory_mib),
                each.detail or each.version,
            ]
            for each in checkup.languages
        ]
        say(*table(["language", "state", "start-up", "memory", "version"], rows), "")
        limits = (
            f"{stop} {'enforced' if ok else 'NOT ENFORCED'}"
            for stop, ok in checkup.enforced.items()
        )
        say(f"limits: {', '.join(limits)}", f"isolation: {isolation.description}")
        say(f"timing noise: the CPU time of a fixed loop varies by {percent(checkup.timing_noise)}")
    return Exit.OK if checkup.healthy else Exit.OUR_FAULT
