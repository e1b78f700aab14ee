"""Sees that a command which asks for a run leaves no earlier run as `latest`, however it ends."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from pipeline.files.text import read_text
from pipeline.model.errors import UserError
from pipeline.settings.config import FILE_NAME, Config, ConfigFile, config_folder, line_of
from pipeline.store.latest import await_run

_THROUGH_LATEST = re.compile(r"/latest$|latest/")


@contextmanager
def awaiting_run(command: click.Command, words: Sequence[str]) -> Iterator[None]:
    """Comes before the command's `words` are checked, since they may be what is wrong."""
    parent = click.get_current_context(silent=True)  # It has the spellings of `--help`.
    lenient = command.make_context(
        command.name, list(words), parent, resilient_parsing=True, ignore_unknown_options=True
    )
    if lenient.params.get("dry_run") or {"-h", "--help"} & {*words}:
        yield
        return
    out = lenient.params.get("out") or _configured_out(lenient.params.get("config"))
    if not any(map(_THROUGH_LATEST.search, words)):
        await_run(out)
        yield
        return
    # The run reads a file of the latest one, as with `--input`, so it needs the link.
    try:
        yield
    except BaseException:
        await_run(out)
        raise


def _configured_out(config: str | None) -> Path:
    """Reads the line of `out` alone, since the rest of the file may be what is wrong."""
    home = Path() if config else config_folder()
    path = home / (config or FILE_NAME)
    with suppress(UserError, ValueError):
        text = read_text(path) if path.is_file() else ""
        if number := line_of(text, ["out"]):
            out = tomllib.loads(text.split("\n")[number - 1]).get("out")
            if isinstance(out, str):
                return ConfigFile(Config(out=out), path).out_folder()
    return ConfigFile(home=home).out_folder()
