"""Takes a student's name out of a course site's file names."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from pipeline.files.names import readable
from pipeline.model.errors import UserError


class NamePattern:
    """A template with `{name}` and `*`, or a regular expression with a group."""

    def __init__(self, pattern: str) -> None:
        where = f"--name-pattern {pattern}"
        pattern = readable(pattern)
        if pattern.count("{name}") > 1:
            raise UserError(f"{where}: {{name}} may stand in it only once")
        try:
            self._regex = re.compile(_from_template(pattern) if "{name}" in pattern else pattern)
        except re.error as error:
            raise UserError(
                f"{where}: it has no {{name}}, and is no regular expression either: {error}"
            ) from None
        if not self._regex.groups:
            raise UserError(
                f"{where}: mark the student's name, as in '{{name}}_*_assignsubmission_*'"
                " or '^([a-z]+)_'"
            )

    def student(self, names: Iterable[str]) -> str:
        """From the first name that fits, with or without its suffix; empty if none does."""
        group = "name" if "name" in self._regex.groupindex else 1
        for name in names:
            for text in name.removesuffix(PurePosixPath(name).suffix), name:
                if (match := self._regex.search(text)) and (found := (match[group] or "").strip()):
                    return found
        return ""


def _from_template(template: str) -> str:
    pieces = re.split(r"(\{name\}|\*+)", template)
    regex = re.escape(pieces[0])
    for wildcard, after in zip(pieces[1::2], pieces[2::2], strict=True):
        # A `*` between two separators is one field, so that a name may hold that separator too.
        if wildcard == "{name}":
            regex += "(?P<name>[^/]+?)"
        elif after and regex.endswith(re.escape(after[0])):
            regex += f"[^/{re.escape(after[0])}]*"
        else:
            regex += ".*"
        regex += re.escape(after)
    return rf"(?is)\A{regex}\Z"
