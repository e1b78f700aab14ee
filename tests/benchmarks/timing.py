"""Times whole commands, and builds the baselines' programs."""

import json
import subprocess
import sys
import time
from pathlib import Path

PROGRAMS = Path(__file__).with_name("programs")
HARDCASE = Path(sys.executable).with_name("hardcase")


def timed(*command):
    """The wall seconds that a command takes, and what it prints."""
    start = time.monotonic()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return time.monotonic() - start, done.stdout


def hardcase(words, *more):
    """The wall seconds of the whole command, report included, and its summary."""
    seconds, printed = timed(HARDCASE, *words.split(), *more, "--json")
    return seconds, json.loads(printed)


def build(name, *flags, into=None):
    target = Path(into or name).absolute()
    subprocess.run(["g++", "-O2", *flags, PROGRAMS / f"{name}.cpp", "-o", target], check=True)
    return target
