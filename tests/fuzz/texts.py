"""Texts that make patterns backtrack: a start, then a piece or two over and over."""

import random
import re
from itertools import product
from re import _parser

MARKS = (*" \t\n\\\"'`()[]{}<>.,:;/*#=0a_A", "é", "1:", ":1", "a.", "\n ", "/*", '"""', "\\u")


def _walk(nodes, rng):
    """The pieces of one text that the parsed pattern would about match."""
    for op, value in nodes:
        match op.name:
            case "LITERAL":
                yield chr(value)
            case "IN":
                yield from _walk([rng.choice(value)], rng) if value[0][0].name != "NEGATE" else "a"
            case "RANGE":
                yield chr(value[0])
            case "CATEGORY":
                yield {"CATEGORY_SPACE": " ", "CATEGORY_DIGIT": "1"}.get(value.name, "a")
            case "ANY" | "NOT_LITERAL":
                yield "a"
            case "BRANCH":
                yield from _walk(rng.choice(value[1]), rng)
            case "SUBPATTERN" | "ASSERT":
                yield from _walk(value[-1], rng)
            case "ATOMIC_GROUP":
                yield from _walk(value, rng)
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                for _ in range(max(value[0], rng.random() < 0.7)):
                    yield from _walk(value[2], rng)


def near_matches(pattern: re.Pattern, count: int):
    """Triples of a start, a piece to repeat, and an end, cut from texts that nearly match."""
    rng = random.Random(0)
    source = pattern.pattern
    parsed = _parser.parse(
        source if isinstance(source, str) else source.decode(), pattern.flags & ~re.U
    )
    found = {("", mark, end): None for mark, end in product(MARKS, ("", "!"))}
    for _ in range(count):
        text = "".join(_walk(parsed, rng))
        first, last = sorted(rng.randint(0, len(text)) for _ in range(2))
        first = rng.choice([first, first, 0, max(last - 1, 0)])
        last = rng.choice([last, last, len(text)])
        piece = text[first:last] + rng.choice(["", "", "", " ", "\n", rng.choice(MARKS)])
        found |= {(text[:first], piece or " ", end): None for end in ("", "!", "\n!")}
    return list(found)


def pumped(triple, size):
    start, piece, end = triple
    return start + piece * (size // len(piece)) + end
