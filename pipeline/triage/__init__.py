"""Decides whether a failure counts, and how each solver did."""
