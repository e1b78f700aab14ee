"""What each command wants of a run. The engine asks this, and never the command's name."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Policy:
    suite: bool = False
    """It finds its own solvers, and knows which failures its last run had."""
    graded: bool = False
    """It ranks the solvers, writes a gradebook, and weighs the time limit."""
    paired: bool = False
    """An old and a new solver run side by side, and their comparison decides the exit code."""
    debugs: bool = False
    """It may fork solvers for speed, and it prints its first failure or what it covered."""
    shrinks: bool = False
    drafts: bool = False
    """It drafts a format for a problem that has a validator and no format."""
    heeds_expectations: bool = False
    """Declared verdicts and points count. Otherwise every failure is a find."""
    inherits_flags: bool = False
    """On a saved failure it takes the flags of that run, which may have had other solvers."""


POLICIES = {
    "run": Policy(suite=True, shrinks=True, heeds_expectations=True),
    "grade": Policy(graded=True, heeds_expectations=True),
    "stress": Policy(debugs=True, shrinks=True, drafts=True),
    "build": Policy(drafts=True),
    "audit": Policy(drafts=True),
    "compare": Policy(paired=True),
    "bisect": Policy(paired=True, inherits_flags=True),
}
