"""Applies `--compare` to a comparison."""

from dataclasses import replace

from pipeline.problems.checkers.tokens import Spacing, TokenComparison


def compared_by(comparison: TokenComparison, mode: str) -> TokenComparison:
    """With the same tolerances, by "tokens", by "lines" or "exact"."""
    return replace(comparison, spacing=Spacing(mode))
