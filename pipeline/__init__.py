"""The engine: plans cases, runs solvers on them, and stores the results. Internal."""

__version__ = "0.1.0"
