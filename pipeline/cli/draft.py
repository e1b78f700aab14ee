"""`hardcase init format`."""

import os
import shlex
from pathlib import Path

from generators.formats.drafting.draft import GUESSED, guessed_lines
from pipeline.cli.text import say
from pipeline.model.errors import UserError
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.drafting import draft_for
from pipeline.settings.config import load_config
from pipeline.settings.request import FORMAT_FILE, ProblemOptions
from pipeline.workflows.cases import open_machine


def write_draft(problem: Path) -> None:
    path = (problem.parent if problem.is_file() else problem) / FORMAT_FILE
    if os.path.lexists(path):
        raise UserError(f"{path}: already there, so nothing was written")
    catalogue = Catalogue(load_config(None, suites=False))
    argument = str(problem) if problem.is_absolute() or not problem.parts else f"./{problem}"
    loaded = catalogue.load(argument, ProblemOptions())
    with open_machine(catalogue) as machine:
        text = draft_for(loaded, machine)
    if text is None:
        raise UserError(
            f"{problem}: found no layout that fits its inputs. A draft needs a sample such as 1.in,"
            f" tests or a generator; or write {path} yourself, as docs/reference/format.md says"
        )
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
    say(text, f"wrote {path}")
    if guessed_lines(text):
        say(f"Check the lines marked `{GUESSED}` against the statement, and delete the marks.")
    say(f"next: hardcase stress {shlex.quote(argument)} SOLVER")
