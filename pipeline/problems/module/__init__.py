"""A user's Python module as a problem."""

from pipeline.problems.module.loading import load_module

__all__ = ["load_module"]
