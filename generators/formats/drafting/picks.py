"""Finds the words that name items of an earlier list, as the pairs after a list of people do."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from generators.formats.codec.reading import read_input
from generators.formats.drafting.draft import Draft
from generators.formats.drafting.probing import Prober, Validate, with_value
from generators.formats.errors import FormatError, Mismatch
from generators.formats.model.values import Values
from generators.formats.model.variables import Word
from generators.formats.syntax.parsing import parse_format

_LONGEST_NAME = 100


def with_picks(draft: Draft, examples: Sequence[bytes], validate: Validate) -> Draft:
    """Puts such a list into a pool. What is picked from it needs no survey of its own."""
    with suppress(FormatError, Mismatch):
        loose = parse_format(draft.loose_text())
        valid = [read_input(loose, each) for each in examples]
        prober = Prober(loose, validate, [])
        words = [each for each in loose.variables if isinstance(each, Word) and not each.stands_in]
        listed: dict[Word, Word] = {}
        for at, word in enumerate(words):
            lists = (each for each in words[:at] if each not in listed)
            if source := next((e for e in lists if _is_picked(word, e, valid, prober)), None):
                listed[word] = source
        if listed and not loose.pooling:
            pooled = _pooled(draft, listed)
            for each in examples:
                read_input(parse_format(pooled.loose_text()), each)
            return pooled
    return draft


def _is_picked(word: Word, source: Word, valid: Sequence[Values], prober: Prober) -> bool:
    """Whether it is always on the list, and the validator minds if it has a word that is not."""
    if not source.table.parent or source.table is word.table:
        return False
    used = [each for each in valid if len(each[word])]
    if not used or not all({*each[word]} <= {*each[source]} for each in used):
        return False
    values, name = used[0], used[0][word][0]
    others = (name[:-1] + letter for letter in "".join(values[source]))
    unlisted = next((each for each in others if each not in values[source]), None)
    return bool(unlisted) and not prober.is_valid(with_value(values, word, 0, unlisted))


def _pooled(draft: Draft, listed: dict[Word, Word]) -> Draft:
    steps = {source: f"put {source.name} in {source.name}_list" for source in listed.values()}
    steps |= {word: f"pick {word.name} from {source.name}_list" for word, source in listed.items()}
    first_line = draft.text().split("\n").index(draft.layout[0]) + 1
    layout = []
    for number, line in enumerate(draft.layout, first_line):
        indent = line.removesuffix(line.lstrip())
        layout += [line, *(indent + step for w, step in steps.items() if w.place.line == number)]
    names = [each.name for each in listed]
    lengths = [f"len({name})" for name in names]
    own = tuple(f"{name} in " for name in names)
    return replace(
        draft,
        layout=layout,
        kinds=[each for each in draft.kinds if not each.startswith(own)]
        + [f"{each}[!-~]" for each in own],
        unbounded=[each for each in draft.unbounded if each not in lengths],
        conditions=draft.conditions | {f"1 <= {', '.join(lengths)} <= {_LONGEST_NAME}": False},
    )
