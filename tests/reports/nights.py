"""A quick problem with a suite, for tests that need several real runs."""

import re
from html import unescape
from pathlib import Path

from tests.harness import summary

PROBLEM = """\
from hardcase import Accept, Problem, Reject
problem = Problem(%s)

@problem.check
def check(text, output):
    if output.integer() != 2 * int(text):
        raise Reject("not twice the number")
    return %s

@problem.size
def size(text):
    return int(text)

@problem.family(sizes=range(1, 61))
def one(n, rng):
    return f"{n}\\n"
"""
SUITE = """
shrink_time = "0"
[suites.nightly]
problems = ["twice.py"]
solvers = ["%s"]
cases = 4
size = "1..8"
fail_on = "new"
"""
RIGHT = "#!/bin/sh\nread n\necho $((2 * n))\n"


def crashing(condition):
    return RIGHT.replace("echo", f"[ $n {condition} ] && exit 1\necho")


def night(hc, source, *flags, code=0, name="sol.sh"):
    """Runs the suite, whose core has only sizes up to 8. It hunts if it is given a `--time`."""
    Path("twice.py").write_text(PROBLEM % ("", "Accept()"))
    Path("config.toml").write_text(SUITE % name)
    Path(name).write_text(source)
    return hc("run nightly", *flags, code=code)


def sweep(hc, source, *flags, code=0):
    """Grades versions whose score is the number that they print after the answer."""
    Path("scored.py").write_text(PROBLEM % ('score="max"', "Accept(score=output.integer())"))
    Path("sol.sh").write_text(source)
    said = hc("grade scored.py sol.sh --cases 12 --seed 1", *flags, code=code).out
    return said, summary()["leaderboard"]


def banner(page):
    """The tone of a page's banner, and its text."""
    tone, html = re.search(r'class="banner (\w+)">(.*?)</section>', page.read_text(), re.S).groups()
    return tone, " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())
