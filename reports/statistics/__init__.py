"""Figures and decisions drawn from a run's results."""
