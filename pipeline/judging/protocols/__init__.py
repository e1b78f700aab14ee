"""How a case is run under each protocol, by the protocol's name.

Each function runs a solver on at least the first of some inputs, and judges those runs in turn.
"""

from collections.abc import Callable, Iterator, Sequence

from pipeline.judging.protocols import batch, refereed
from pipeline.judging.protocols.setup import Setup
from pipeline.judging.trial import Trial
from pipeline.problems.input import Input

PROTOCOLS: dict[str, Callable[[Setup, Sequence[Input]], Iterator[Trial]]] = {
    "batch": batch.run,
    "interactive": refereed.run,
    "multi-pass": refereed.run,
}
