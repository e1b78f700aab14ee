"""Solvers for Corrupted Order."""
