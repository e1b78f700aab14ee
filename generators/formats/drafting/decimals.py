"""Finds how many decimals a validator allows, where a draft has assumed more."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from generators.formats.codec.reading import read_input
from generators.formats.codec.writing import write_input
from generators.formats.drafting.draft import Draft
from generators.formats.drafting.probing import Validate
from generators.formats.errors import FormatError, Mismatch
from generators.formats.syntax.parsing import parse_format

_DECIMALS = re.compile(r"(decimals\(.*\) <= )(\d+)")


def with_decimals(draft: Draft, examples: Sequence[bytes], validate: Validate) -> Draft:
    """A format writes all the decimals that it has, so the examples are written again with them."""
    assumed = [int(found[2]) for found in map(_DECIMALS.fullmatch, draft.kinds) if found]
    with suppress(FormatError, Mismatch):
        for most in range(max(assumed, default=0), 0, -1):
            fewer = replace(draft, kinds=[_at_most(most, each) for each in draft.kinds])
            loose = parse_format(fewer.loose_text())
            written = [write_input(loose, read_input(loose, each)) for each in examples]
            if all(validate(each) is None for each in written[:1]):
                return fewer
    return draft


def _at_most(most: int, kind: str) -> str:
    found = _DECIMALS.fullmatch(kind)
    return f"{found[1]}{min(most, int(found[2]))}" if found else kind
