"""Solvers for Tanks."""
