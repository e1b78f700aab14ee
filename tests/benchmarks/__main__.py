"""make bench [PARTS="speed size"]: prints each figure beside its baseline from the same run."""

import argparse
import contextlib
import tempfile

from tests.benchmarks import (
    building,
    copies,
    drawing,
    large,
    nights,
    page,
    scale,
    sequential,
    size,
    speed,
    strength,
    verdicts,
)

PARTS = {
    "speed": speed.measure,
    "drawing": drawing.measure,
    "sequential": sequential.measure,
    "large": large.measure,
    "scale": scale.measure,
    "size": size.measure,
    "page": page.measure,
    "copies": copies.measure,
    "strength": strength.measure,
    "everyday": strength.measure_everyday,
    "build": building.measure,
    "against": strength.measure_against,
    "nights": nights.measure,
    "verdicts": verdicts.measure,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument(
    "parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; speed and drawing by default"
)
for part in parser.parse_args().parts or ["speed", "drawing"]:
    if part not in PARTS:
        parser.error(f"no part is called {part}")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        print(f"\n{part}: {PARTS[part].__doc__}", flush=True)
        PARTS[part]()
