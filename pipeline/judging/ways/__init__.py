"""The ways to run one case. A problem names its own in `OpenProblem.way`.

Each is a function that runs a solver on at least the first of some cases, and judges those runs.
"""

from collections.abc import Callable, Iterator, Sequence

from pipeline.judging.trial import Prepared, Trial
from pipeline.judging.ways import batch, files, interactive, invoked, multi_pass
from pipeline.judging.ways.setting import Setting

WAYS: dict[str, Callable[[Setting, Sequence[Prepared]], Iterator[Trial]]] = {
    "batch": batch.run,
    "files": files.run,
    "interactive": interactive.run,
    "invoked": invoked.run,
    "multi-pass": multi_pass.run,
}
