"""Marks for tests that need a program which a user's machine may lack."""

import shutil

import pytest


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")
