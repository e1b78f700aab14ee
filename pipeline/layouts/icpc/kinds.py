"""Makes a package's output validator the program that leads an interactive or multi-pass case."""

from dataclasses import replace
from pathlib import Path

from pipeline.layouts.icpc.metadata import Metadata
from pipeline.layouts.icpc.programs import Programs
from pipeline.layouts.icpc.validators import special_program
from pipeline.model.errors import UserError
from pipeline.problems.definition import Definition
from pipeline.programs.source import script_source
from pipeline.settings.request import ProblemOptions

_CALL_THE_JURY = b'#!/bin/sh\n"$(dirname "$0")/runjury" "$1" "$2" || exit 3\n'
"""It fails only through a fault of its own, which testlib's exit code 3 stands for."""


def with_run_program(parts: Definition, programs: Programs, path: Path) -> Definition:
    """DOMjudge's run program is an interactor, or it connects `runjury` with the submission.

    The latter is called as `runjury INPUT OUTPUT`, and OUTPUT is then judged as usual.
    """
    program = special_program(programs, path, "the run program")
    files = program.source.files
    lines = files.get("run", b"").splitlines()
    code = b"\n".join(line for line in lines if not line.lstrip().startswith(b"#"))
    if b"runjury" in code:
        source = script_source({**files, "run": _CALL_THE_JURY})
        return replace(parts, interactor=replace(program, source=source), leaves_output=True)
    # What is left of its arguments after INPUT and OUTPUT is the submission's command.
    if parts.checkers or (b"PROGOUT" in code and b"$@" in code):
        raise UserError(
            f"{programs.layout.archive or programs.layout.root}: hardcase does not support a run"
            " program that starts the submission itself, unless it has a `runjury`; name an"
            " interactor with --interactor"
        )
    return replace(parts, interactor=program, passes=1)


def of_its_kind(
    parts: Definition, metadata: Metadata, options: ProblemOptions, root: Path
) -> Definition:
    """Takes the parts as a batch problem would have them, before `options` are applied."""
    if not (metadata.interactive or metadata.passes):
        return parts
    kind = "an interactive" if metadata.interactive else "a multi-pass"
    if metadata.interactive and options.checker and not options.interactor:
        raise UserError(f"{root}: this is {kind} problem; give --interactor, and not --checker")
    if options.interactor or options.checker:
        return replace(parts, passes=metadata.passes)
    if len(parts.checkers) != 1:
        raise UserError(
            f"{root}: {kind} problem needs one output validator, and this has"
            f" {len(parts.checkers) or 'none'}"
        )
    if metadata.interactive:
        return replace(
            parts, interactor=parts.checkers[0], checkers=(), passes=metadata.passes or 1
        )
    return replace(parts, passes=metadata.passes)
