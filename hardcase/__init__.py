"""Runs hardcase from Python, and defines problems in Python. See docs/reference/python-api.md.

Nothing here imports the engine, whose packages may have namesakes in the user's project.
"""

from importlib import import_module

TYPE_CHECKING = False  # `python -m` runs this while the user's typing.py could still be imported.
if TYPE_CHECKING:
    from hardcase.authoring.outcomes import Accept, Reject
    from hardcase.authoring.problem import Problem
    from hardcase.authoring.tokens import Tokens
    from hardcase.commands import compare, grade, stress
    from hardcase.results import Failure, Result, SolverResult

__all__ = [
    "Accept",
    "Failure",
    "Problem",
    "Reject",
    "Result",
    "SolverResult",
    "Tokens",
    "compare",
    "grade",
    "stress",
]

if not TYPE_CHECKING:  # Or a type checker would take any misspelt name.
    _MODULES = {
        "authoring.outcomes": ("Accept", "Reject"),
        "authoring.problem": ("Problem",),
        "authoring.tokens": ("Tokens",),
        "commands": ("compare", "grade", "stress"),
        "results": ("Failure", "Result", "SolverResult"),
    }

    def __getattr__(name: str) -> object:
        """Each name is imported at its first use, since every command starts here."""
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"hardcase.{module}"), name)
        raise AttributeError(f"module 'hardcase' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
