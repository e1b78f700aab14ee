"""`diff`, from the names of two runs and the thresholds of the configuration."""

from pathlib import Path

from pipeline.runs.register import thresholds
from pipeline.settings.config import load_config
from pipeline.workflows.diff import Diff, diff
from pipeline.workflows.results import open_results


def diff_runs(
    old: str,
    new: str,
    threshold: float | None = None,
    gate: tuple[str, ...] = (),
    score: str | None = None,
    out: Path | None = None,
    config: str | None = None,
) -> Diff:
    table = load_config(config, ["suites"]).values.compare
    with open_results(out, config) as store:
        return diff(store, old, new, thresholds(table, threshold, gate), score)
