"""Finds the words whose first letter is of another kind than the rest, as in `Anna` or `-salt`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from generators.formats.codec.reading import read_input
from generators.formats.drafting.draft import Draft, letters_text
from generators.formats.drafting.naming import alphabet_of
from generators.formats.drafting.probing import PRINTABLE, Prober, Validate, with_value
from generators.formats.errors import FormatError, Mismatch
from generators.formats.model.values import Values
from generators.formats.model.variables import Word
from generators.formats.syntax.parsing import parse_format

_LONGEST_NAME = 100


def with_initials(draft: Draft, examples: Sequence[bytes], validate: Validate) -> Draft:
    """Makes such a word a token of two parts, unless a condition could not be said of those."""
    with suppress(FormatError, Mismatch):
        loose = parse_format(draft.loose_text())
        valid = [read_input(loose, each) for each in examples]
        prober, parted = Prober(loose, validate, []), draft
        words = [each for each in loose.variables if isinstance(each, Word) and not each.stands_in]
        for word in () if loose.pooling else words:
            if letters := _letters_apart(word, valid, prober):
                parted = _parted(parted, word.name, *letters)
        for each in examples:
            read_input(parse_format(parted.loose_text()), each)
        return parted
    return draft


def _letters_apart(word: Word, valid: Sequence[Values], prober: Prober) -> tuple[str, str] | None:
    """Those that may come first and those that were seen later, if no letter is both."""
    seen = [each for values in valid for each in values[word]]
    if not (seen and all(1 < len(each) <= _LONGEST_NAME for each in seen)):
        return None
    later = "".join({letter for each in seen for letter in each[1:]})
    if any(each[0] in later for each in seen):
        return None
    values = next(each for each in valid if len(each[word]))

    def may_open(letter: str) -> bool:
        return prober.is_valid(with_value(values, word, 0, letter + values[word][0][1:]))

    if any(map(may_open, sorted(later))):
        return None
    return "".join([*filter(may_open, PRINTABLE), *(each[0] for each in seen)]), alphabet_of(later)


def _parted(draft: Draft, name: str, first: str, later: str) -> Draft:
    initial = f"{name}_first"
    mention = re.compile(rf"(?<![\w{{\"']){re.escape(name)}\b")
    restated = {
        f"len({name})": f"(len({name}) + 1)",
        f"distinct({name})": f"distinct({initial}, {name})",
    }
    known = re.compile("|".join(map(re.escape, restated)))
    if any(mention.search(known.sub("", line)) for line in draft.conditions):
        return draft
    conditions = {
        known.sub(lambda found: restated[found[0]], line): is_guess
        for line, is_guess in draft.conditions.items()
    }
    kinds = [f"{initial} in [{letters_text(first)}]", f"{name} in [{letters_text(later)}]"]
    return replace(
        draft,
        layout=[mention.sub(f"{{{initial}}}{{{name}}}", line) for line in draft.layout],
        kinds=[*(each for each in draft.kinds if not each.startswith(f"{name} in ")), *kinds],
        unbounded=list(dict.fromkeys([*draft.unbounded, f"len({name})"])),
        conditions=conditions | {f"len({initial}) == 1": False},
    )
