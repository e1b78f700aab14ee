"""The names with which a Python module defines a problem. See docs/reference/python-api.md."""

import os
import sys

# `python -m` puts the working folder first on the path, where it would hide our packages.
if __name__ == "__main__" and not sys.flags.safe_path and sys.path[0] != os.path.dirname(__file__):
    del sys.path[0]

from pipeline.problems.authoring.outcomes import Accept, Reject
from pipeline.problems.authoring.problem import Problem
from pipeline.problems.authoring.tokens import Tokens

__all__ = ["Accept", "Problem", "Reject", "Tokens"]

if __name__ == "__main__":
    from pipeline.cli import main

    main()
