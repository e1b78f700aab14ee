"""Makes valid inputs of a format: by family, size and seed, or all the tiny ones."""

DRAWING_VERSION = 5
"""Part of a stored recipe's identity. Raise it whenever a recipe comes to give another input."""
