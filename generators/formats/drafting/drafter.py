"""From examples and a validator to the text of a format."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from generators.formats.drafting.decimals import with_decimals
from generators.formats.drafting.draft import Draft
from generators.formats.drafting.examples import more_examples
from generators.formats.drafting.findings import Findings
from generators.formats.drafting.initials import with_initials
from generators.formats.drafting.layouts import guess_layouts, tokens_of_layout
from generators.formats.drafting.naming import draft_of
from generators.formats.drafting.picks import with_picks
from generators.formats.drafting.probing import NoMoreQuestions, Validate
from generators.formats.drafting.survey import Survey
from generators.formats.errors import FormatError, Mismatch
from generators.formats.syntax.parsing import parse_format

_STEPS, _FEW_STEPS = 8_000, 2_000
"""The budget of the search for a layout. With many examples, it has few choices to try."""
_SEARCHED = 12
_SEARCHED_BYTES = 20_000


def draft_format(
    examples: Sequence[bytes], validate: Validate | None, known: Draft | None = None
) -> str | None:
    """None if no layout fits all the examples. `known` is what a validator's text says."""
    examples, more = sorted(set(examples), key=lambda each: (len(each), each)), []
    with suppress(NoMoreQuestions):
        more = more_examples(examples, validate) if validate else []
    # A lax validator accepts variants that share no layout. The examples then have the say.
    for drafts in (
        [known],
        layout_drafts([*examples, *more] if more else [], _FEW_STEPS),
        layout_drafts(examples),
    ):
        fitting = []
        for draft in filter(None, drafts):
            with suppress(NoMoreQuestions):
                if validate:
                    for refined in with_decimals, with_picks, with_initials:
                        draft = refined(draft, examples, validate)
            with suppress(FormatError, Mismatch):
                fitting.append(Findings(draft, examples, more, has_validator=bool(validate)))
        if fitting:
            return _finished(max(fitting, key=lambda each: len(each.valid)), validate)
    return None


def _finished(found: Findings, validate: Validate | None) -> str | None:
    if not validate:
        found.draft = found.draft.with_guessed_kinds()
    with suppress(FormatError):
        text = Survey(found, validate).format_text() if validate else found.text(rules=True)
        parse_format(text)
        return text
    return None


def layout_drafts(examples: Sequence[bytes], steps: int = _STEPS) -> Iterator[Draft]:
    """From the examples alone, the likeliest first."""
    split = [
        [line.split() for line in each.decode(errors="replace").split("\n") if line.strip()]
        for each in examples
    ]
    small = [
        lines for data, lines in zip(examples, split, strict=True) if len(data) <= _SEARCHED_BYTES
    ]
    shapes = list({tuple(map(len, lines)): lines for lines in small}.values())
    searched = shapes[:: max(1, len(shapes) // _SEARCHED)]
    searched += small[:: max(1, len(small) // 3)] or split[:2]
    for block in guess_layouts(searched, steps) if split else ():
        if tokens := tokens_of_layout(block, split):
            yield draft_of(block, tokens)
