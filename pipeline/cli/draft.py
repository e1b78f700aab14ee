"""`hardcase init format`."""

import os
import shlex
from pathlib import Path

from generators.formats.drafting.draft import UNREAD, guessed_lines, marks_in
from pipeline.cli.text import say
from pipeline.model.errors import UserError
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.drafts import LONGEST_S
from pipeline.planning.drafts.making import best_guess
from pipeline.planning.drafts.material import material_of
from pipeline.settings.config import load_config
from pipeline.settings.request import FORMAT_FILE, ProblemOptions
from pipeline.workflows.cases import open_machine


def write_draft(problem: Path, statement: Path | None) -> None:
    path = (problem.parent if problem.is_file() else problem) / FORMAT_FILE
    if os.path.lexists(path):
        raise UserError(f"{path}: already there, so nothing was written")
    catalogue = Catalogue(load_config(None, suites=False))
    argument = str(problem) if problem.is_absolute() or not problem.parts else f"./{problem}"
    if statement:
        from pipeline.workflows.statement import draft_from_statement

        text, samples = draft_from_statement(statement, problem, argument, catalogue)
    else:
        text, samples = _from_inputs(problem, argument, catalogue, path), {}
    for file, content in {path: text, **samples}.items():
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("x", encoding="utf-8") as stream:
                stream.write(content)
        except OSError as error:
            raise UserError(f"cannot write {file}: {error.strerror}") from None
    say(text, f"wrote {path}")
    if samples:
        say(f"wrote the statement's samples to {next(iter(samples)).parent}")
    if unread := [line for line in text.split("\n") if line.startswith(UNREAD)]:
        say("could not read:", *(f" {line.removeprefix(UNREAD)}" for line in unread))
        say("Write each of these as a condition, or leave it to a validator.")
    if guessed_lines(text):
        say(f"Check the lines marked {marks_in(text)} against the statement, and delete the marks.")
    say(f"next: hardcase stress {shlex.quote(argument)} SOLVER")


def _from_inputs(problem: Path, argument: str, catalogue: Catalogue, path: Path) -> str:
    loaded = catalogue.load(argument, ProblemOptions())
    with open_machine(catalogue) as machine:
        text = best_guess(material_of(loaded), machine, LONGEST_S)
    if text is None:
        raise UserError(
            f"{problem}: found no layout that fits its inputs. A draft needs a sample such as 1.in,"
            f" tests or a generator; or write {path} yourself, as docs/reference/format.md says"
        )
    return text
