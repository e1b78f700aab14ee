"""How long one input of full size takes to draw, and how much memory, for each kind of rule.

`FORMAT=NAME` keeps to one of the files in formats/, and `FAMILIES=all` tries every family.
"""

import gc
import os
import random
import time
import tracemalloc
from pathlib import Path

from generators.formats.drawing.families import families_of
from pipeline.cli import GC_THRESHOLD
from pipeline.model.format_text import FormatText
from pipeline.problems.definition import Definition
from pipeline.problems.format_parts import roles_of

FORMATS = Path(__file__).with_name("formats")
FAMILIES = 6
PART = 4
BASELINE_ITEMS = 200_000


def measure():
    """drawing, checking and writing one input of full size; the slowest of some families"""
    gc.set_threshold(GC_THRESHOLD)  # As the command does.
    baseline_s = min(plain_generator_s() for _ in range(3))
    print(f"baseline: Python's random prints {BASELINE_ITEMS:,} numbers in {baseline_s:.3f} s")
    print(f"memory: the peak over the input's length, at 1/{PART} of the size and in full")
    print(f"{'format':<20}{'size':>10}{'MB':>6}{'s':>7}{'ratio':>7}{'memory':>14}  family")
    for path in sorted(FORMATS.glob(f"{os.environ.get('FORMAT', '*')}.txt")):
        text = path.read_text()
        problem, top = Definition(format=FormatText(text, path.name)).open(None), largest(text)
        timings = [(*timed(problem, family, top), family) for family in chosen_families(text)]
        seconds, size, length, family = max(timings)
        part, full = (memory(problem, "mixed", each) for each in (top // PART, top))
        print(
            f"{path.stem:<20}{size:>10,}{length / 1e6:>6.1f}{seconds:>7.2f}"
            f"{seconds / baseline_s:>7.1f}{part:>7.0f}{full:>7.0f}  {family}",
            flush=True,
        )


def largest(text):
    return roles_of(text).all_sizes[-1]


def chosen_families(text):
    mixed, *others = families_of(roles_of(text))
    every = os.environ.get("FAMILIES") == "all" or len(others) < FAMILIES
    subtasks = [f"subtask_{each.name}" for each in roles_of(text).format.subtasks]
    return [mixed, *subtasks, *(others if every else random.Random(0).sample(others, FAMILIES - 1))]


def timed(problem, family, size):
    """The CPU seconds, and the input's size and length."""
    start = time.process_time()
    made = problem.generate(family, size, 1)
    return time.process_time() - start, problem.size(made), len(made.data)


def memory(problem, family, size):
    tracemalloc.start()
    length = len(problem.generate(family, size, 1).data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / length


def plain_generator_s():
    start, rng = time.process_time(), random.Random(0)
    " ".join(str(rng.randint(1, 10**9)) for _ in range(BASELINE_ITEMS))
    return time.process_time() - start
