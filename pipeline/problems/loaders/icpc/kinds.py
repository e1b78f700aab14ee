"""Makes a package's output validator the program that leads an interactive or multi-pass case."""

from dataclasses import replace
from pathlib import Path

from pipeline.model.errors import UserError
from pipeline.problems.external.definition import ExternalDefinition
from pipeline.problems.loaders.icpc.metadata import Metadata
from pipeline.settings.request import ProblemOptions


def of_its_kind(
    parts: ExternalDefinition, metadata: Metadata, options: ProblemOptions, root: Path
) -> ExternalDefinition:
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
