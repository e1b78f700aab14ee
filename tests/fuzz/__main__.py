"""Exits with 1 if four times the text takes some reader over ten times as long, or over a bound."""

import sys
import time
from functools import partial

from pipeline.execution.observers.crash import explain_crash
from pipeline.model.facts import Execution, Usage
from pipeline.programs import java
from pipeline.programs.syntax import SYNTAXES
from tests.fuzz.patterns import all_patterns
from tests.fuzz.texts import near_matches, pumped

SIZES = (2_000, 8_000, 32_000, 128_000)
LINEAR_S_A_CHARACTER = 1.5e-7
"""A reader as quick as this on one size is not tried on the next."""
BOUND_S = 2.0
TEXTS_A_PATTERN = 300


def seconds(read, text):
    started = time.process_time()
    read(text)
    return time.process_time() - started


def is_slow(read, triple):
    before = None
    for size in SIZES:
        text = pumped(triple, size)
        if (now := seconds(read, text)) < size * LINEAR_S_A_CHARACTER:
            return False
        if now > BOUND_S or (before and now > 0.02 and min(now, seconds(read, text)) > 10 * before):
            return True
        if before and now < 6 * before:
            return False
        before = now
    return False


def apply(pattern, anchored, text):
    text = text if isinstance(pattern.pattern, str) else text.encode()
    return (pattern.match(text), pattern.fullmatch(text)) if anchored else pattern.findall(text)


def read_source(syntax, text):
    data = text.encode()
    return syntax.starts(data), list(syntax.wanted_paths("a", data, "a"))


def read_stderr(status, text):
    return explain_crash(Execution(status, None, Usage(0, 0, 0), b"", text.encode()))


def trials():
    texts = {}
    for name, pattern, anchored in all_patterns():
        triples = near_matches(pattern, TEXTS_A_PATTERN)
        texts.setdefault(name.rpartition(".")[0], []).extend(triples[::16])
        yield name, partial(apply, pattern, anchored), triples
    for name, syntax in SYNTAXES.items():
        yield f"a source in {name}", partial(read_source, syntax), texts[name]
    nested = [("", "class A {", ""), ("", "class A { void main() {} ", ""), ("", "import a ", "")]
    yield "java.outline", lambda text: java.outline(text.encode()), texts[java.__name__] + nested
    for status in (1, -6):
        stderr = (
            texts["pipeline.execution.observers.crash"]
            + texts["pipeline.execution.observers.runtime_errors"]
        )
        yield "stderr", partial(read_stderr, status), stderr


def main():
    slow = readers = tried = 0
    for name, read, triples in trials():
        readers, tried = readers + 1, tried + len(triples)
        if triple := next((triple for triple in triples if is_slow(read, triple)), None):
            print(
                f"{name} is slow on {triple[0]!r} + {triple[1]!r} * n + {triple[2]!r}", flush=True
            )
            slow += 1
    print(f"{readers} patterns and readers, {tried} texts, {slow} slow")
    return bool(slow)


if __name__ == "__main__":
    sys.exit(main())
