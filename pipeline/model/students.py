"""What a run keeps for the students' pages."""

from dataclasses import dataclass
from typing import NamedTuple

EVERY_GROUP, NO_GROUP = "all", "none"
_SAMPLES = ("sample", "samples", "example", "examples")


@dataclass(frozen=True, slots=True)
class ShownGroups:
    """The groups whose cases a student may see, and those below them. By default the samples."""

    names: tuple[str, ...] = ()

    def __contains__(self, group: str) -> bool:
        if not self.names:
            return group.partition("/")[0].lower() in _SAMPLES
        named = (name.strip("/") for name in self.names if name != NO_GROUP)
        return EVERY_GROUP in self.names or any(f"{group}/".startswith(f"{n}/") for n in named)


class Explanation(NamedTuple):
    """What there is to say of one failed case. A row of the store."""

    solver: int
    position: int
    mistakes: str = ""
    """The common mistakes that together explain it, with spaces between."""
    excerpts: str = ""
    """As JSON. It and the rest are empty, but for what may be a shown group's first failure."""
    hint: str = ""
    dialogue: str = ""
    input_hash: str = ""
    answer_hash: str = ""
    arguments: str = ""
    """The solver's, as a shell takes them."""
    files: str = "{}"
    """As JSON, the hash of each file that the test puts into the solver's folder, by name."""
