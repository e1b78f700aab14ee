"""Times whole commands, and builds the baselines' programs."""

import json
import subprocess
import sys
import time
from pathlib import Path

JOBS = 2
SECONDS = 20
PROGRAMS = Path(__file__).with_name("programs")
HARDCASE = Path(sys.executable).with_name("hardcase")


def timed(*command):
    """The wall seconds that a command takes, and what it prints."""
    start = time.monotonic()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return time.monotonic() - start, done.stdout


def hardcase(words, *more, command=HARDCASE):
    """The wall seconds of the whole command, report included, and its summary."""
    seconds, printed = timed(command, *words.split(), *more, "--json")
    return seconds, json.loads(printed)


def build(name, *flags, into=None):
    target = Path(into or name).absolute()
    subprocess.run(["g++", "-O2", *flags, PROGRAMS / f"{name}.cpp", "-o", target], check=True)
    return target


def side_by_side(commands):
    """The sum of the counts that they print, and the seconds until the last has ended."""
    start = time.monotonic()
    jobs = [subprocess.Popen(list(map(str, each)), stdout=subprocess.PIPE) for each in commands]
    return sum(int(job.communicate()[0]) for job in jobs), time.monotonic() - start


def rate(commands):
    count, seconds = side_by_side(commands)
    return count / seconds


def shell(script, *arguments):
    return [["bash", "-c", script, "-", job, *arguments] for job in range(JOBS)]
