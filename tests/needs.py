"""Marks for tests that need a program which a user's machine may lack."""

import shutil

import pytest

from pipeline.execution.launching.sandbox import choose_isolation


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")


def needs_sandbox():
    """Bubblewrap may be installed and yet not allowed to work."""
    isolation = choose_isolation("auto")
    return pytest.mark.skipif(not isolation.confined, reason=isolation.description)
