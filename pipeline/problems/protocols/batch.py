"""The usual case: the solver reads one input and ends, and then its output is checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline.model.facts import IoFiles
from pipeline.problems.input import Input


class Call(NamedTuple):
    """All that one run of a program is given, and the files to bring back from it."""

    stdin: bytes
    args: Sequence[str] = ()
    files: Mapping[str, bytes] = {}
    collect: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class BatchProtocol:
    files: IoFiles = field(default=IoFiles())
    name: str = "batch"

    def is_plain(self, input: Input) -> bool:
        """Whether the standard streams are all that it needs, so that a process can be reused."""
        return not (any(self.files) or any(input.flags.invocation))

    def call(self, input: Input) -> Call:
        """For the solver, its sanitized build and the reference alike."""
        (args, own_files), (given, wanted) = input.flags.invocation, self.files
        files = {**dict(own_files), given: input.data} if given else dict(own_files)
        return Call(b"" if given else input.data, args, files, [wanted] if wanted else [])
