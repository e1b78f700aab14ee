"""Makes a version of a solver for each combination of `--param` values."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from pipeline.model.errors import UserError
from pipeline.programs.submission import Submission

MOST_VERSIONS = 1000

_SETTING = r"[A-Za-z_][A-Za-z0-9_]*=[^,]+"
_NAMED = re.compile(rf"(.+)\[({_SETTING}(?:,{_SETTING})*)\]")


def sweep(submissions: Sequence[Submission], params: Sequence[str]) -> list[Submission]:
    """`params` read NAME=V1,V2. The last one varies fastest."""
    choices: dict[str, list[str]] = {}
    for param in params:
        name, _, values = param.partition("=")
        settings = [f"{name.strip()}={value.strip()}" for value in values.split(",")]
        if not all(re.fullmatch(_SETTING, each) and each.isprintable() for each in settings):
            raise UserError(
                f"--param {param}: give the name of an environment variable and its values, "
                "as in TEMP=10,100,1000"
            )
        choices[name.strip()] = list(dict.fromkeys(choices.get(name.strip(), []) + settings))
    if (count := len(submissions) * math.prod(map(len, choices.values()))) > MOST_VERSIONS:
        raise UserError(f"--param makes {count:,} versions, and the limit is {MOST_VERSIONS:,}")
    return [version(each, chosen) for each in submissions for chosen in product(*choices.values())]


def version(submission: Submission, settings: Sequence[str]) -> Submission:
    """The solver with each NAME=VALUE in its environment, and in its name."""
    source = submission.source
    return replace(
        submission,
        name=f"{submission.name}[{','.join(settings)}]",
        source=source and replace(source, env=(*source.env, *settings)),
    )


def split_version(argument: str) -> tuple[str, list[str]] | None:
    """The solver and the settings in a name such as `sol.py[T=10,K=3]`."""
    found = _NAMED.fullmatch(argument)
    return (found[1], found[2].split(",")) if found else None
