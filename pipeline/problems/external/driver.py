"""Starts a user's Python generator, in the generator's own process. Never imported by hardcase.

Arguments: the seed, "plain" or "record", the script's name, and then the script's arguments.
"""

import os
import random
import sys
from itertools import count
from types import ModuleType
from typing import Any


def make_repeatable(seed: int, uses_numpy: bool) -> None:
    """Seeds whatever the script leaves to the clock. A seed of the script's own is left alone."""
    real_seed, fresh = random.Random.seed, count(seed, 1 << 32)

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        real_seed(self, next(fresh) if a is None else a, version)

    vars(random)["seed"] = seeded.__get__(vars(random)["_inst"])
    type.__setattr__(random.Random, "seed", seeded)
    random.seed()
    if uses_numpy:
        # Not an import statement, which would have NumPy loaded for every generator.
        numpy_random = __import__("numpy.random").random
        real_rng = numpy_random.default_rng
        numpy_random.seed(seed)
        numpy_random.default_rng = lambda seed=None: real_rng(next(fresh) if seed is None else seed)


def main() -> None:
    _, seed, mode, name, *args = sys.argv
    path = os.path.join(os.path.dirname(os.path.abspath(__file__)), name)
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec")
    make_repeatable(int(seed), any(used.split(".")[0] == "numpy" for used in code.co_names))
    if mode == "record":
        __import__("hardcase_recorder").install()
    script = sys.modules["__main__"] = ModuleType("__main__")
    script.__file__ = path
    sys.argv = [path, *args]
    exec(code, vars(script))


if __name__ == "__main__":
    main()
