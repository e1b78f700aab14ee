"""A `.ctd` script as the source of a validator. No process is ever started for it."""

from pathlib import Path

from pipeline.files.text import clean
from pipeline.model.errors import UserError
from pipeline.programs.languages import Language
from pipeline.programs.source import NotAProgram, Source

CTD = Language("checktestdata", (".ctd",))


def ctd_source(path: Path, text: bytes) -> Source:
    """Refuses a script that cannot be parsed."""
    from pipeline.problems.validators.ctd.syntax import parse_ctd

    try:
        parse_ctd(text := clean(text))
    except UserError as error:
        raise NotAProgram(f"{path.name}: {error}") from None
    return Source(CTD, {path.name: text}, path.name)


def ctd_text(source: Source) -> bytes | None:
    """None for any other program."""
    return source.files[source.entry] if source.language == CTD else None
