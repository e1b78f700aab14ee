"""Small programs from text, and ways to look for their processes."""

import time
from textwrap import dedent

import psutil

from pipeline.model.facts import Limits
from pipeline.programs.languages import load_languages
from pipeline.programs.source import source_from_files

LANGUAGES = load_languages()
LIMITS = Limits(cpu_s=10, wall_s=30, memory_mib=256, output_mib=1)


def program(code, name="sol.py", others=()):
    files = {path: dedent(text).encode() for path, text in {name: code, **dict(others)}.items()}
    return source_from_files(files, LANGUAGES, entry=name)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def marked(mark):
    """The live processes that were given this argument, wherever they have gone in the tree."""
    return [p for p in psutil.process_iter(["cmdline"]) if mark in (p.info["cmdline"] or ())]


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result
