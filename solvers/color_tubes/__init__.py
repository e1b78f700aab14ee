"""Solvers for Color Tubes."""
