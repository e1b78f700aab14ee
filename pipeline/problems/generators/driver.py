"""Starts a user's Python generator, in the generator's own process. Never imported by hardcase.

Arguments: the seed, "plain" or "record", the script's name, and then the script's arguments.
"""

from __future__ import annotations

import os
import random
import sys
from importlib.machinery import PathFinder
from itertools import count
from types import ModuleType, SimpleNamespace

TYPE_CHECKING = False  # Importing `typing` takes longer than most generators do.
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_NUMPY = "numpy.random"
_KEPT = vars(sys.modules.setdefault("hardcase_kept", ModuleType("hardcase_kept")))
"""What lasts from one run to the next, in a process that is reused."""


def make_repeatable(seed: int) -> None:
    """Seeds whatever the script leaves to the clock. A seed of the script's own is left alone."""
    fresh = _KEPT["fresh"] = count(seed, 1 << 32)
    if "seed" not in _KEPT:  # Once, since a change to a class slows its methods for a while.
        _KEPT["seed"] = random.Random.seed
        type.__setattr__(random.Random, "seed", _seeded)
    vars(random)["seed"] = vars(random)["_inst"].seed
    random.seed()

    def seed_numpy(module: Any) -> None:
        real_rng = _KEPT.setdefault("default_rng", module.default_rng)
        module.seed(seed)
        module.default_rng = lambda seed=None: real_rng(next(fresh) if seed is None else seed)
        # Where RandomState(), PCG64() and SeedSequence() get their entropy.
        module.bit_generator.randbits = lambda bits: next(fresh)

    if _NUMPY in sys.modules:
        seed_numpy(sys.modules[_NUMPY])
    else:
        _on_numpy_import(seed_numpy)


def _seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
    _KEPT["seed"](self, next(_KEPT["fresh"]) if a is None else a, version)


def _on_numpy_import(loaded: Callable[[ModuleType], object]) -> None:
    """Calls back once NumPy's random module is loaded, by whichever file or function."""

    def find_spec(name: str, path: Any, target: Any = None) -> Any:
        if name != _NUMPY:
            return None
        spec: Any = PathFinder.find_spec(name, path)
        if spec:
            load = spec.loader.exec_module
            spec.loader.exec_module = lambda module: load(module) or loaded(module)
        return spec

    sys.meta_path.insert(0, SimpleNamespace(find_spec=find_spec))


def main() -> None:
    _, seed, mode, name, *args = sys.argv
    if "code" not in _KEPT:
        with open(os.path.join(os.path.dirname(os.path.abspath(__file__)), name), "rb") as file:
            _KEPT["code"] = compile(file.read(), file.name, "exec", dont_inherit=True)
    path = _KEPT["code"].co_filename
    make_repeatable(int(seed))
    if mode == "record":
        __import__("hardcase_recorder").install()
    script = sys.modules["__main__"] = ModuleType("__main__")
    script.__file__ = path
    sys.argv = [path, *args]
    exec(_KEPT["code"], vars(script))


if __name__ == "__main__":
    main()
