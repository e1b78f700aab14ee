"""Starts the engine, in a process in which its packages win over any namesakes."""

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder

_ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


class _OwnPackages:
    """Users have a pipeline/ or a solvers/ too, and PYTHONPATH may point at them."""

    @staticmethod
    def find_spec(name: str, *_: object, **__: object) -> ModuleSpec | None:
        is_ours = name in ("generators", "pipeline", "reports", "solvers")
        return PathFinder.find_spec(name, [_ROOT]) if is_ours else None


def main(for_python: bool = False) -> None:
    sys.meta_path.insert(0, _OwnPackages())
    from pipeline import cli

    cli.main(for_python)


if __name__ == "__main__":
    # `python -m` puts the working folder first on the path, where it would hide our libraries.
    if not sys.flags.safe_path and sys.path[0] != _ROOT:
        del sys.path[0]
    main()
