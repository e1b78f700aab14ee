"""Instances of the built-in problems, as two-dimensional NumPy arrays. Internal."""
